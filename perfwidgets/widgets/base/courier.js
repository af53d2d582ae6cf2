// Hands each update in a parcel to its widget's model, as if it had come by itself.
export default {
  initialize({ model }) {
    model.get("layout").on("msg:custom", (letters, buffers) => {
      let used = 0;
      for (const [address, data] of letters) {
        const own = buffers.slice(used, (used += data.buffer_paths?.length ?? 0));
        model.widget_manager.get_model(address).then(
          (target) => target._handle_comm_msg({ content: { data }, buffers: own }),
          () => {}, // it has been closed
        );
      }
    });
    model.send({ ready: true });
  },
};
