// The controls of a figure, in JupyterLab and on the website. Python makes every frame; this
// module only asks for frames and shows them. Both hosts load it from a string, where imports do
// not resolve, so assets.py joins the files of this folder into one module.

const PLAY_STEP_MS = 800;
const asNumber = (value) => (value === "inf" ? Infinity : value);

/** The position of the step that is closest to `value`. */
export function nearestStep(steps, value) {
  if (value === "inf") return steps.length - 1;
  const distances = steps.map((step) =>
    step === value ? 0 : Math.abs(asNumber(step) - asNumber(value)),
  );
  return distances.indexOf(Math.min(...distances));
}

export class Figure {
  /** An async function from a state to a frame. It may draw a nearby state instead. */
  #source = null;
  /** The steps that the source can draw, by slider. Null when it can draw anything. */
  #stops = null;
  /** Set by the host: an async function that has Python read a file. */
  readFile = null;
  #busy = false;
  #waiting = false;
  #sliding = null;
  #boxes = {};
  /** What a link or the reader asked for exactly, which stored frames may only come near. */
  wished = {};

  constructor(root) {
    this.root = root;
    const { start, controls, plot, messages = {} } = JSON.parse(root.dataset.setup);
    this.messages = messages;
    this.start = start;
    this.state = start;
    this.controls = controls;
    this.points = new PointEditor(this, plot);
    this.file = root.querySelector(".svm-file") && new FileLoader(this);
    this.words = controls.filter(({ kind }) => kind === "words").map((c) => new WordEditor(this, c));
    for (const control of controls) {
      if (control.play) this.#wirePlayer(control);
      if (control.kind === "slider") this.#wireSlider(control);
      if (control.kind === "choice") this.#wireChoice(control);
    }
    this.addButton(this.tr("Reset"), () => {
      for (const editor of [this.points, ...this.words]) editor.reset();
      this.change(this.start);
      root.dispatchEvent(new Event("reset"));
    });
    root.addEventListener("click", ({ target }) => {
      if (target.dataset.set) this.change(JSON.parse(target.dataset.set));
    });
    root.addEventListener("pointerover", (event) => this.highlight(event.target.dataset.link));
    root.addEventListener("pointerleave", () => this.highlight());
  }

  get hint() {
    const editing = this.words.length ? this.tr("Edit the words, with spaces between them.") : "";
    return [editing, this.points.hint].join(" ").trim();
  }

  /** `text` in the figure's language, with `values` in its {fields}. */
  tr(text, values = {}) {
    return (this.messages[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  all(selector) {
    return [...this.root.querySelectorAll(selector)];
  }

  /** Take frames from `source`. The mode is "static", "live" or "failed". */
  connect(mode, source, stops = null) {
    this.#source = source;
    this.#stops = stops;
    this.root.dataset.state = mode;
    this.root.querySelector("fieldset").disabled = !source;
    for (const input of this.all(".svm-file :is(input, button)")) input.disabled = mode !== "live";
    for (const editor of [this.points, ...this.words]) editor.refresh();
  }

  say(text, urgent = false) {
    const status = this.root.querySelector(".svm-status");
    status.textContent = text;
    status.classList.toggle("svm-problem", urgent);
  }

  warn(text) {
    this.say(text, true);
  }

  addButton(text, action) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.textContent = text;
    button.dataset.lmSuppressShortcuts = "true";
    button.addEventListener("click", action);
    this.root.querySelector(".svm-footer").append(button);
  }

  highlight(index) {
    for (const mark of this.all("circle[data-link]")) {
      mark.classList.toggle("lit", mark.dataset.link === index);
    }
    this.lit = index;
  }

  /** One request is under way at a time, and only the newest input waits behind it. */
  async change(changes) {
    for (const name of Object.keys(changes)) delete this.wished[name];
    this.state = { ...this.state, ...changes };
    this.points.refresh();
    this.#waiting = true;
    if (this.#busy || !this.#source) return;
    this.#busy = true;
    while (this.#waiting) {
      this.#waiting = false;
      try {
        this.#paint(await this.#source(this.state));
      } catch (error) {
        this.warn(this.tr("This state could not be drawn: {cause}", { cause: error.message }));
      }
    }
    this.#busy = false;
    if (this.frame) this.#settle();
  }

  /** Like `change`, but what stored frames cannot show is kept for when Python can. */
  async wish(changes) {
    const drawing = this.change(changes);
    if (this.root.dataset.state === "live") return drawing;
    Object.assign(this.wished, changes);
    await drawing;
    this.root.dispatchEvent(new Event("wish"));
  }

  /** Show a frame that this view did not ask for. */
  show(frame) {
    if (this.#busy) return;
    this.#paint(frame);
    this.#settle();
  }

  #paint(frame) {
    this.frame = this.root.svmFrame = frame;
    this.all(".svm-drawing").forEach((panel, k) => (panel.innerHTML = frame.panels[k].join("")));
    const readout = this.root.querySelector(".svm-readout");
    readout.innerHTML = frame.readout;
    for (const [name, text] of Object.entries(frame.labels)) {
      const input = this.#input(name);
      input.disabled = text === null;
      const { steps } = this.controls.find((control) => control.name === name);
      input.max = nearestStep(steps, frame.ends[name] ?? steps.at(-1));
      this.#boxes[name].show(text);
      input.setAttribute("aria-valuetext", text ?? this.tr("unused"));
    }
    this.highlight(this.lit);
    this.root.dataset.frame = Number(this.root.dataset.frame) + 1;
  }

  /** With no input waiting, the controls come to rest on what is really drawn. */
  #settle() {
    this.state = this.frame.state;
    for (const { name, kind, steps } of this.controls) {
      if (kind === "slider" && name !== this.#sliding) {
        this.#input(name).value = nearestStep(steps, this.state[name]);
      }
      if (kind === "choice") this.press(name, this.state[name]);
    }
    for (const editor of [this.points, ...this.words]) editor.refresh();
    this.file?.refresh();
  }

  press(name, value) {
    for (const button of this.all(`button[name="${name}"]`)) {
      button.setAttribute("aria-pressed", button.value === value);
    }
  }

  #input(name) {
    return this.root.querySelector(`input[name="${name}"]`);
  }

  #wireSlider(control) {
    const { name, steps } = control;
    const input = this.#input(name);
    this.#boxes[name] = new ValueBox(this, control, input.nextElementSibling);
    input.addEventListener("pointerdown", () => {
      this.#sliding = name;
      const release = new AbortController();
      const finish = () => {
        release.abort();
        this.#sliding = null;
        if (this.frame && !this.#busy) this.#settle();
      };
      for (const type of ["pointerup", "pointercancel"]) {
        window.addEventListener(type, finish, { signal: release.signal });
      }
    });
    input.addEventListener("input", () => {
      let value = steps[input.valueAsNumber];
      const stops = this.#stops?.[name];
      const before = this.state[name];
      // A key press is one small step. It must reach the next stored frame, not round back.
      if (stops && !this.#sliding && stops[nearestStep(stops, value)] === before) {
        const direction = Math.sign(asNumber(value) - asNumber(before));
        value = stops[stops.indexOf(before) + direction] ?? before;
      }
      this.change({ [name]: value });
    });
  }

  #wirePlayer({ name, steps }) {
    const [rewind, back, play, forward] = this.all(".svm-player button");
    let timer = null;
    const pause = () => {
      clearInterval(timer);
      timer = null;
      play.textContent = this.tr("play");
    };
    const last = () => this.frame?.ends[name] ?? steps.at(-1);
    const move = (by) => {
      const stops = this.#stops?.[name] ?? steps;
      const next = stops[nearestStep(stops, this.state[name]) + by];
      if (next <= last()) this.change({ [name]: next });
      if (!(next < last()) || !this.root.isConnected) pause();
    };
    play.onclick = () => {
      if (timer) return pause();
      if (this.state[name] === last()) this.change({ [name]: steps[0] });
      play.textContent = this.tr("pause");
      timer = setInterval(() => move(1), PLAY_STEP_MS);
    };
    rewind.onclick = () => this.change({ [name]: steps[0] });
    back.onclick = () => move(-1);
    forward.onclick = () => move(1);
    this.root.addEventListener("click", ({ target }) => target !== play && pause());
    this.root.addEventListener("input", pause);
  }

  #wireChoice({ name }) {
    for (const button of this.all(`button[name="${name}"]`)) {
      button.addEventListener("click", () => this.change({ [name]: button.value }));
    }
  }
}
