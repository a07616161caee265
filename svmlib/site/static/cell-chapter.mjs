// @ts-check
// The cells of a page together: the order in which they run, and which outputs are out of date.

import { Cell } from "./cell.mjs";
import { store } from "./exercise-store.mjs";
import { tr } from "./language.mjs";
import { cellsPython } from "./python.mjs";

/** @typedef {import("./cell-output.mjs").Reply} Reply */

const SESSION = "svmlib.site.browser.cells.session";
const TIME_LIMIT_MINUTES = 10;

export class Chapter {
  /** @type {Cell[]} */
  #cells;
  /** The cells that the reader has asked for. The first is being worked on. @type {Cell[]} */
  #asked = [];
  /** Edits that have run, and may have changed this Python for good. @type {Set<string>} */
  #spoilers = new Set();
  #stops = 0;

  constructor() {
    const roots = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".svm-cell")]);
    roots.sort((a, b) => Number(a.dataset.place) - Number(b.dataset.place));
    const actions = {
      run: (/** @type {Cell} */ cell) => this.run(cell.root),
      stop: () => this.#stop(),
      prepare: () => void Promise.allSettled([cellsPython.start()]), // A run will report a failure.
    };
    this.#cells = roots.map((root) => new Cell(root, actions));
    const restore = () => {
      for (const cell of this.#cells) cell.restore();
      this.#markStale();
    };
    store.addEventListener("change", restore);
    restore();
  }

  /**
   * @param {HTMLElement} root
   * @param {number} place Where the caret goes.
   */
  edit(root, place) {
    this.#cells[Number(root.dataset.place)].edit(place);
  }

  /** @param {HTMLElement} root */
  async run(root) {
    const wanted = this.#cells[Number(root.dataset.place)];
    if (this.#asked.includes(wanted)) return;
    wanted.show("waiting", tr("Waiting for another cell…"));
    if (this.#asked.push(wanted) > 1) return;
    const stops = this.#stops;
    while (stops === this.#stops && this.#asked.length) {
      await this.#runWithNeeds(this.#asked[0], () => stops !== this.#stops);
      if (stops === this.#stops) this.#asked.shift();
      this.#markStale();
    }
  }

  #stop() {
    this.#stops += 1;
    this.#asked = [];
    for (const cell of this.#cells) if (cell.isBusy) cell.show("idle", tr("Stopped."));
    cellsPython.interrupt();
  }

  /**
   * @param {Cell} wanted
   * @param {() => boolean} isStopped
   */
  async #runWithNeeds(wanted, isStopped) {
    const sources = this.#cells.map((cell) => cell.source);
    const request = { sources, originals: this.#cells.map((cell) => cell.original) };
    if ([...this.#spoilers].some((source) => !sources.includes(source))) {
      this.#spoilers.clear();
      cellsPython.renew();
    }
    let current = wanted;
    try {
      wanted.show("waiting", tr("Starting Python…"));
      const plan = await cellsPython.call(`${SESSION}:plan`, { ...request, cell: wanted.place });
      this.#cells.forEach((cell, place) => cell.learnNeeds(plan.needs[place]));
      for (const place of plan.run) {
        if (isStopped()) return;
        current = this.#cells[place];
        wanted.show("waiting", tr("Running the cells that this one needs…"));
        if (plan.spoiling.includes(place)) this.#spoilers.add(sources[place]);
        const reply = await this.#runOne(current, request);
        if (isStopped()) return;
        current.finish(reply, sources);
        if (reply.error && current !== wanted) return wanted.failFor(current, reply.error, sources);
      }
    } catch (thrown) {
      if (isStopped()) return;
      const reply = { output: [], error: explain(/** @type {Error} */ (thrown)) };
      if (!/** @type {{ fatal?: boolean }} */ (thrown).fatal) cellsPython.renew();
      for (const cell of new Set([current, wanted])) cell.finish(reply, sources);
    }
  }

  /**
   * @param {Cell} cell
   * @param {{ sources: string[] }} request
   * @returns {Promise<Reply>}
   */
  #runOne(cell, request) {
    const options = { timeout: TIME_LIMIT_MINUTES * 60_000, printed: cell.begin(request.sources) };
    return cellsPython.call(`${SESSION}:run`, { ...request, cell: cell.place }, options);
  }

  #markStale() {
    for (const cell of this.#cells) cell.compareWith(this.#cells);
  }
}

/** @param {Error} error A failure of Python itself, not of the cell's code. */
function explain({ name, message }) {
  if (name === "TimeoutError") return tr("It was stopped after {minutes} minutes.", { minutes: TIME_LIMIT_MINUTES });
  if (name !== "StartError") return tr("Python failed ({cause}). The next run gets a new one.", { cause: message });
  return tr("Python could not start ({cause}). Check the connection, and try again.", { cause: message });
}
