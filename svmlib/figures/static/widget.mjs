const KERNEL_PATIENCE_MS = 3000;

/** The anywidget entry point: frames come from the notebook's kernel. */
function render({ model, el }) {
  el.innerHTML = model.get("_html");
  const figure = new Figure(el.firstElementChild);
  const pending = new Map();
  const ask = (task, request) =>
    new Promise((resolve, reject) => {
      const id = Math.random();
      const timer = setTimeout(
        () => figure.say(figure.tr("Waiting for the kernel. If it was restarted, run this cell again.")),
        KERNEL_PATIENCE_MS,
      );
      pending.set(id, { resolve, reject, timer });
      model.send({ id, task, request });
    });
  model.on("msg:custom", ({ id, result, error }) => {
    if (!pending.has(id)) return; // Another view of this widget asked.
    const { resolve, reject, timer } = pending.get(id);
    pending.delete(id);
    clearTimeout(timer);
    figure.say(figure.hint);
    if (result) resolve(result);
    else reject(new Error(error));
  });
  model.on("change:_frame", () => figure.show(model.get("_frame")));
  figure.readFile = (request) => ask("read", request);
  figure.connect("live", (state) => ask("draw", state));
  figure.show(model.get("_frame"));
  figure.say(figure.hint);
}

export default { render };
