// Draws recorded widgets, and stands where the kernel would: it sends them states, and hears what
// the user does, by the messages of the widget protocol.
const decoded = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const withBytes = (value) => {
  if (value === null || typeof value != "object") return value;
  if ("$bytes" in value) return new DataView(decoded(value.$bytes).buffer);
  if (Array.isArray(value)) return value.map(withBytes);
  return Object.fromEntries(Object.entries(value).map(([key, x]) => [key, withBytes(x)]));
};

class Stage {
  constructor(states, hear) {
    Object.assign(this, { states, hear, models: new Map(), made: new Map(), inboxes: new Map() });
  }

  // Set some traits of a model, which need not have been made yet.
  update(id, traits) {
    Object.assign(this.states[id], traits);
    const data = { method: "update", state: withBytes(traits), buffer_paths: [] };
    return this.models.get(id)?.then(() => this.inboxes.get(id)({ content: { data }, buffers: [] }));
  }

  traitsOf(id) {
    return this.made.get(id).attributes;
  }

  async show(id, place) {
    const { luminoWidget } = await this.create_view(await this.get_model(id));
    luminoWidget.constructor.attach(luminoWidget, place);
  }

  async #make(id) {
    const state = withBytes(this.states[id]);
    const Model = modules[state._model_module][state._model_name];
    for (const [key, value] of Object.entries(state))
      state[key] = await (Model.serializers?.[key]?.deserialize?.(value, this) ?? value);
    const comm = {
      on_close: ignore,
      on_msg: (inbox) => this.inboxes.set(id, inbox),
      send: (data, callbacks) => {
        // A widget holds back its next message until it hears that the kernel is idle.
        queueMicrotask(() => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } }));
        this.hear(id, data);
      },
    };
    this.made.set(id, new Model(state, { widget_manager: this, model_id: `${id}`, comm }));
    return this.made.get(id);
  }

  // The rest is what a widget expects of its manager.
  get_model(id) {
    if (!this.models.has(+id)) this.models.set(+id, this.#make(+id));
    return this.models.get(+id);
  }

  create_view(model, options = {}) {
    const View = modules[model.get("_view_module")][model.get("_view_name")];
    const name = Math.random();
    return (model.views[name] = model.state_change = model.state_change.then(async () => {
      const view = new View({ model, options });
      await view.render();
      view.once("remove", () => delete model.views[name]);
      return view;
    }));
  }

  callbacks = () => ({});
  inline_sanitize = (html) => html;
  resolveUrl = async (url) => url;
}
