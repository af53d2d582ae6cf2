// JupyterLab takes a focused menu's arrow keys to move between cells, and its letters to cut them.
// An attribute on the focused element turns the shortcuts off, so it is set one key at a time.
window.perfwidgetsKeys ??= !window.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.closest?.(".pw")) return;
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const moves = /^(Arrow|Home|End|Page)/.test(key);
  const enters = key == "Enter" && !event.shiftKey;
  const erases = key == "Backspace" || key == "Delete";
  let used;
  if (target.isContentEditable || target.matches("input[type=text], input[type=number], textarea"))
    used = moves || erases || (chord ? /^[acvxyz]$/i.test(key) : key.length == 1 || enters);
  else if (target.matches("select")) used = !chord && (moves || enters || key.length == 1);
  else if (target.matches(".noUi-handle")) used = !chord && moves;
  else if (target.matches("input")) used = !chord && (moves || key == " ");
  else used = !chord && (enters || key == " ");
  target.toggleAttribute("data-lm-suppress-shortcuts", used);
  // A text box of ipywidgets lets no key out, so a shortcut such as Ctrl+S is passed on for it.
  if (chord && !used && target.matches("input[type=text], textarea"))
    if (!target.parentElement.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  if (key == "Escape") {
    target.blur();
    target.closest(".jp-Cell")?.focus();
  }
}, true);

// Pressing a button applies the text that was being typed, and a message may then come or go and
// move the button before it is released. Holding on to the pointer keeps the click.
window.perfwidgetsClicks ??= !window.addEventListener("pointerdown", ({ target, pointerId }) => {
  if (document.activeElement?.matches(".pw input"))
    target.closest?.(".pw button")?.setPointerCapture(pointerId);
}, true);

// ipywidgets names neither a slider's handle nor a play button, and bqplot's handles are too small
// for a finger. They are all mended as they appear.
window.perfwidgetsWatch ??= (() => {
  const name = (element, words) => {
    if (words && element.ariaLabel != words) element.setAttribute("aria-label", words);
  };
  const each = (selector, act) => document.querySelectorAll(`.pw ${selector}`).forEach(act);
  const mend = () => {
    each(".noUi-handle", (handle) => {
      const slider = handle.closest(".widget-slider");
      const label = slider.querySelector(".widget-label");
      const words = label.textContent.trim() || label.title || slider.title;
      name(handle, words);
      const number = slider.closest(".pw-slider")?.querySelector("input");
      name(number ?? slider.querySelector(".widget-readout"), `${words}, as a number`);
    });
    each(".widget-readout:not([role])", (box) => box.setAttribute("role", "textbox"));
    each(".widget-play button", (button) =>
      name(button, button.querySelector(".fa-stop") ? "Back to the start" : "Play or pause"));
    each(".widget-htmlmath-content:not([tabindex])", (formula) => {
      if (formula.scrollWidth > formula.clientWidth) formula.tabIndex = 0;
    });
    each(".pw-sentence:not([aria-live])", (words) => words.setAttribute("aria-live", "polite"));
    each(".object_grp[style*=touch-action]:not(:has(circle))", (handle) =>
      handle.insertAdjacentHTML("afterbegin", '<circle r="22" fill="transparent"/>'));
  };
  let waiting = 0;
  const soon = () => (waiting ||= setTimeout(() => ((waiting = 0), mend()), 250));
  const watch = new MutationObserver(soon);
  watch.observe(document.body, { childList: true, subtree: true });
  soon();
  return watch;
})();
