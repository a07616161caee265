const CLICK_SLIP_PX = 4;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Buttons over the first panel, one per point. They outlive frames, and so keep the focus. */
class PointEditor {
  #tool = "move";
  /** Only one point is a tab stop, so that the keyboard can get past a hundred of them. */
  #current = 0;
  #dragged = false;

  constructor(figure, plot) {
    this.figure = figure;
    this.control = figure.controls.find((control) => control.kind === "points");
    if (!this.control) return;
    this.layer = Object.assign(document.createElement("div"), { className: "svm-handles" });
    ["left", "top", "width", "height"].forEach(
      (side, k) => (this.layer.style[side] = `${100 * plot[k]}%`),
    );
    figure.root.querySelector(".svm-panel").append(this.layer);
    for (const button of figure.all('button[name="tool"]')) {
      button.addEventListener("click", (event) => {
        this.#choose(button.value);
        // A keyboard cannot point, so its new point starts in the middle.
        if (event.detail === 0 && this.#adding) {
          const [left, right, bottom, top] = this.control.view;
          this.#add([(left + right) / 2, (bottom + top) / 2]);
          this.layer.lastChild.focus();
        }
      });
    }
    this.layer.addEventListener("click", (event) => {
      const onPoint = event.target !== this.layer;
      if (this.#adding && event.detail && !(onPoint && this.#dragged)) {
        this.#add(this.#pointed(event));
      }
    });
    // The browser would focus the topmost handle, which need not be the nearest.
    this.layer.addEventListener("mousedown", (event) => event.preventDefault());
    this.layer.addEventListener("pointermove", (event) => {
      if (event.buttons) return;
      const nearest = this.#closest(event);
      [...this.layer.children].forEach((handle, k) => (handle.style.zIndex = k === nearest ? 1 : ""));
    });
  }

  reset() {
    if (this.control) this.#choose("move");
  }

  #choose(tool) {
    this.#tool = this.layer.dataset.tool = tool;
    this.layer.classList.toggle("svm-adding", this.#adding);
    this.figure.press("tool", tool);
  }

  get hint() {
    if (!this.control) return "";
    return this.figure.tr("Drag a point, or move it with the arrow keys; Enter picks the next.");
  }

  get #adding() {
    return this.control.classes.includes(Number(this.#tool));
  }

  /** What an arrow key moves by along each axis: the power of ten nearest 1/75 of the view. */
  get #nudges() {
    const [left, right, bottom, top] = this.control.view;
    return [right - left, top - bottom].map((span) => 10 ** Math.round(Math.log10(span / 75)));
  }

  get #rows() {
    return this.figure.state[this.control.name];
  }

  refresh() {
    if (!this.control) return;
    const live = this.figure.root.dataset.state === "live";
    this.layer.hidden = !live;
    for (const button of this.figure.all('button[name="tool"]')) button.disabled = !live;
    const { children } = this.layer;
    while (children.length > this.#rows.length) this.layer.lastChild.remove();
    while (children.length < this.#rows.length) this.layer.append(this.#handle(children.length));
    const [left, right, bottom, top] = this.control.view;
    this.#rows.forEach(([x, y, label], index) => {
      const handle = children[index];
      handle.tabIndex = index === Math.min(this.#current, this.#rows.length - 1) ? 0 : -1;
      handle.style.left = `${(100 * (x - left)) / (right - left)}%`;
      handle.style.top = `${(100 * (top - y)) / (top - bottom)}%`;
      const number = this.#rows.length > 1 ? ` ${index + 1}` : "";
      const values = { name: this.control.label + number, label: label > 0 ? "+1" : "−1", x, y };
      const description = label
        ? this.figure.tr("{name}, class {label}, at {x}, {y}", values)
        : this.figure.tr("{name}, at {x}, {y}", values);
      handle.setAttribute("aria-label", description);
    });
  }

  #handle(index) {
    const handle = Object.assign(document.createElement("button"), { type: "button" });
    Object.assign(handle.dataset, { link: index, lmSuppressShortcuts: "true" });
    handle.addEventListener("focus", () => {
      this.#current = index;
      this.figure.highlight(String(index));
      this.refresh();
    });
    handle.addEventListener("blur", () => this.figure.highlight());
    handle.addEventListener("pointerdown", (event) => this.#grab(handle, event));
    handle.addEventListener("click", (event) => {
      if (this.#tool === "delete") this.#remove(event.detail ? this.#closest(event) : index);
    });
    handle.addEventListener("keydown", (event) => this.#key(index, event));
    return handle;
  }

  #grab(handle, press) {
    if (this.#tool === "delete" || press.button !== 0) return;
    const index = this.#closest(press);
    const [x, y] = this.#rows[index];
    const [fromX, fromY] = this.#pointed(press);
    this.layer.children[index].focus({ preventScroll: true });
    this.#dragged = false;
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = (event) => {
      const travelled = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      this.#dragged ||= !this.#adding || travelled > CLICK_SLIP_PX;
      if (!this.#dragged) return;
      const [toX, toY] = this.#pointed(event);
      this.#move(index, x + toX - fromX, y + toY - fromY);
    };
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  }

  #key(index, event) {
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
    if (event.key in arrows) {
      const [across, up] = this.#nudges.map((nudge) => nudge * (event.shiftKey ? 5 : 1));
      const [x, y] = this.#rows[index];
      this.#move(index, x + across * arrows[event.key][0], y + up * arrows[event.key][1]);
    } else if (event.key === "Enter") {
      [...this.layer.children].at((index + (event.shiftKey ? -1 : 1)) % this.#rows.length).focus();
    } else if (this.control.editable && ["Delete", "Backspace"].includes(event.key)) {
      this.#remove(index);
      this.layer.children[Math.min(index, this.#rows.length - 1)]?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Handles are big enough for a finger and so overlap: the nearest point is the one meant. */
  #closest(event) {
    const [x, y] = this.#pointed(event);
    const [left, right, bottom, top] = this.control.view;
    const distances = this.#rows.map((row) =>
      Math.hypot((row[0] - x) / (right - left), (row[1] - y) / (top - bottom)),
    );
    return distances.indexOf(Math.min(...distances));
  }

  #pointed({ clientX, clientY }) {
    const box = this.layer.getBoundingClientRect();
    const [left, right, bottom, top] = this.control.view;
    return [
      left + ((clientX - box.left) / box.width) * (right - left),
      top - ((clientY - box.top) / box.height) * (top - bottom),
    ];
  }

  #placed(x, y, label) {
    const [left, right, bottom, top] = this.control.view;
    const [across, up] = this.#nudges.map((nudge) => nudge / 10);
    const round = (value, unit) => Number((Math.round(value / unit) * unit).toPrecision(12));
    return [clamp(round(x, across), left, right), clamp(round(y, up), bottom, top), label];
  }

  #set(rows) {
    this.figure.change({ [this.control.name]: rows });
  }

  #move(index, x, y) {
    const before = this.#rows[index];
    const after = this.#placed(x, y, before[2]);
    if (this.control.moves === "up") after[0] = before[0];
    if (this.control.moves === "across") after[1] = before[1];
    this.#set(this.#rows.map((row, k) => (k === index ? after : row)));
  }

  #remove(index) {
    this.#set(this.#rows.filter((_, k) => k !== index));
  }

  #add([x, y]) {
    if (this.#rows.length < this.control.most) {
      this.#set([...this.#rows, this.#placed(x, y, Number(this.#tool))]);
    } else {
      this.figure.warn(
        this.figure.tr("This figure holds {most} points. Delete one to add another.", this.control),
      );
    }
  }
}
