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
  if (key == "Escape") {
    target.blur();
    target.closest(".jp-Cell")?.focus();
  }
}, true);
