// ipywidgets and bqplot install their scripts as modules for the classic notebook. This is as much of
// that notebook, and of its loader, as they ask for while they load.
const modules = { module: { uri: "" } };
const ignore = () => {};
const notebook = { container: { on: ignore }, keyboard_manager: { actions: { register: ignore } } };
const Jupyter = (modules["base/js/namespace"] = { version: "6.5.0", notebook });
modules["base/js/events"] = { on: ignore };
modules["notebook/js/outputarea"] = { OutputArea: { prototype: { register_mime_type: ignore } } };
const requirejs = (names, use) => use(...names.map((name) => modules[name]));
window.requirejs = Object.assign(requirejs, { config: ignore });
const provide = (names, run) =>
  run((needs, make) => {
    const made = requirejs(needs, make);
    for (const name of names) modules[name] = made;
  });
