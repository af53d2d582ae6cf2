// A server drops its connection on one large message, so a file goes in pieces, each awaited.
const PIECE = 2_000_000;

export default {
  render({ model, el }) {
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-button widget-button",
      textContent: model.get("description"),
    });
    const chooser = Object.assign(document.createElement("input"), {
      type: "file",
      accept: model.get("accept"),
      hidden: true,
    });
    let [turn, received] = [0, () => {}];
    const acknowledge = () => received();
    model.get("layout").on("msg:custom", acknowledge);
    button.onclick = () => chooser.click();
    chooser.onchange = async () => {
      const [file] = chooser.files;
      if (!file) return;
      const [mine, { name, size }] = [++turn, file];
      const wanted = size > model.get("limit") ? 0 : size; // the kernel words the refusal
      try {
        for (let start = 0; start === 0 || start < wanted; start += PIECE) {
          const piece = await file.slice(start, Math.min(start + PIECE, wanted)).arrayBuffer();
          if (mine !== turn) return;
          button.textContent = `Sending, ${Math.round((100 * start) / (size || 1))}%`;
          await new Promise((resolve) => {
            received = resolve;
            model.send({ name, size, start }, undefined, [piece]);
          });
        }
      } catch {
        model.send({ name, unreadable: true });
      }
      chooser.value = ""; // or choosing the same file again would be no change
      button.textContent = model.get("description");
    };
    el.append(button, chooser);
    return () => model.get("layout").off("msg:custom", acknowledge);
  },
};
