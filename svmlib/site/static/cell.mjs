// @ts-check
// One cell: its code, its buttons, and the saved edit.

import { Output } from "./cell-output.mjs";
import { indentTextarea } from "./exercise-indent.mjs";
import { store } from "./exercise-store.mjs";
import { isComposing, joined, tr } from "./language.mjs";

/**
 * @typedef {object} Actions What a cell asks of its chapter.
 * @property {(cell: Cell) => void} run
 * @property {() => void} stop
 * @property {() => void} prepare
 *
 * @typedef {"idle" | "waiting" | "running" | "done" | "failed"} State
 */

export class Cell {
  /** @type {HTMLTextAreaElement | null} */
  #box = null;
  /** @type {ReturnType<typeof import("./exercise-editor.mjs").attachEditor> | null} */
  #editor = null;
  /** @type {Promise<void> | undefined} */
  #opened;
  /** The code of all cells when the output was made, or null for the book's. @type {string[] | null} */
  #basis = null;
  /** An edit that the book's version has just replaced. */
  #undone = "";
  #status = Object.assign(document.createElement("span"), { className: "svm-cell-status", role: "status" });

  /**
   * @param {HTMLElement} root
   * @param {Actions} actions
   */
  constructor(root, actions) {
    this.root = root;
    this.actions = actions;
    this.place = Number(root.dataset.place);
    this.needs = new Set(root.dataset.needs?.split(" ").filter(Boolean).map(Number));
    this.key = root.dataset.cell && `cell:${root.dataset.cell}`;
    this.listing = /** @type {HTMLElement} */ (root.querySelector(".cell_input"));
    const shown = this.listing?.querySelector("pre")?.textContent?.replace(/\n$/, "");
    this.original = root.dataset.source ?? shown ?? "";
    this.source = this.original;
    this.output = new Output(root);
    this.stopButton = button(tr("Stop"), "stop", actions.stop);
    this.backButton = button("", "reset", () => this.#swap());
    if (this.key) root.querySelector("[data-edit]")?.after(this.stopButton, this.backButton, this.#status);
    this.show("idle", "");
  }

  get isBusy() {
    return ["waiting", "running"].includes(this.root.dataset.state ?? "");
  }

  /** Shows what is saved: after a reload, or when another tab has changed it. */
  restore() {
    if (!this.key) return;
    const saved = store.get(this.key)?.answer || this.original;
    if (saved !== this.source && (saved.trim() || this.source.trim())) {
      this.source = saved;
      this.#open();
      this.#write(saved);
    }
    const isEdited = this.source !== this.original;
    this.root.toggleAttribute("data-edited", isEdited);
    this.backButton.textContent = isEdited ? tr("Book's version") : tr("Bring back my edit");
    this.backButton.hidden = !isEdited && !this.#undone;
    if (store.isUnsaved(this.key)) this.#status.textContent = store.problem;
  }

  /** @param {number} place Where the caret goes. */
  async edit(place) {
    this.actions.prepare();
    await this.#open();
    if (this.#editor) return this.#editor.focus(place);
    this.#box?.focus();
    this.#box?.setSelectionRange(place, place);
  }

  /**
   * @param {State} state
   * @param {string} text
   */
  show(state, text) {
    if (!this.key) return;
    this.root.dataset.state = state;
    this.#status.textContent = text;
    if (!this.isBusy && document.activeElement === this.stopButton) this.#find("[data-run]").focus();
    this.stopButton.hidden = !this.isBusy;
  }

  /**
   * @param {string[]} sources
   * @returns {(text: string) => void} Takes what the cell prints while it runs.
   */
  begin(sources) {
    this.show("running", tr("Running…"));
    let isFirst = true;
    return (text) => {
      if (!this.key || !this.isBusy) return;
      if (isFirst) this.output.clear();
      [isFirst, this.#basis] = [false, sources];
      this.output.print(text);
    };
  }

  /**
   * @param {import("./cell-output.mjs").Reply} reply
   * @param {string[]} sources
   */
  finish(reply, sources) {
    if (!this.key) return;
    this.#basis = sources;
    this.output.show(reply);
    const done = reply.output.length ? tr("Done.") : tr("Done. It prints nothing.");
    this.show(reply.error ? "failed" : "done", reply.error ? tr("Failed.") : done);
    if (reply.line && sources[this.place] === this.source) this.#editor?.goToLine(reply.line);
  }

  /**
   * @param {Cell} need
   * @param {string} error
   * @param {string[]} sources
   */
  failFor(need, error, sources) {
    this.finish({ output: [], error: `${tr("An earlier cell that this one needs failed.")}\n${error}` }, sources);
    if (need.key) this.output.offer(button(tr("Go to that cell"), "go", () => need.edit(0)));
  }

  /** An edit can add a need, but the output may still rest on an old one. @param {number[]} places */
  learnNeeds(places) {
    for (const place of places) this.needs.add(place);
  }

  /** @param {Cell[]} cells */
  compareWith(cells) {
    const related = [this, ...[...this.needs].map((place) => cells[place])];
    const isBooks = related.every((cell) => cell.source === cell.original);
    let isStale = related.some((cell) => cell.source !== (this.#basis?.[cell.place] ?? cell.original));
    if (isStale && isBooks && !this.isBusy) {
      this.output.showBooks();
      this.show("idle", "");
      [isStale, this.#basis] = [false, null];
    }
    this.root.toggleAttribute("data-stale", isStale);
    const remedy = this.key ? tr("Run the cell to renew it.") : tr("It shows what the book's code gives.");
    this.output.warn(isStale ? joined(tr("This output is from before your edit."), remedy) : "");
    if (isBooks) this.output.describeAsBooks();
  }

  #open() {
    return (this.#opened ??= this.#makeEditor());
  }

  async #makeEditor() {
    const box = Object.assign(document.createElement("textarea"), {
      value: this.source,
      rows: this.source.split("\n").length + 1,
      wrap: "off",
      spellcheck: false,
      autocapitalize: "off",
      ariaLabel: tr("The cell's code"),
    });
    this.#box = box;
    box.addEventListener("input", () => this.#save(box.value));
    box.addEventListener("keydown", (event) => {
      event.stopPropagation(); // The theme turns the page on the arrow keys.
      if (event.key !== "Enter" || isComposing(event) || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.actions.run(this);
    });
    const indenters = Object.assign(document.createElement("span"), { className: "svm-indent" });
    indenters.append(this.#indenter("⇤", tr("Outdent"), false), this.#indenter("⇥", tr("Indent"), true));
    // A phone would put its keyboard away if these took the focus.
    indenters.addEventListener("mousedown", (event) => event.preventDefault());
    // If the editor cannot be fetched, the text box stays.
    const hasEditor = document.querySelector("script[data-editor]");
    const editor = hasEditor && (await import("./exercise-editor.mjs").catch(console.warn));
    this.listing.closest("details")?.setAttribute("open", "");
    this.listing.append(box);
    this.#find("[data-edit]").replaceWith(indenters);
    const run = () => (this.actions.run(this), true);
    if (editor) this.#editor = editor.attachEditor(box, run, "runs");
  }

  /**
   * @param {string} sign
   * @param {string} ariaLabel
   * @param {boolean} more
   */
  #indenter(sign, ariaLabel, more) {
    const indent = () => (this.#editor ? this.#editor.indent(more) : this.#box && indentTextarea(this.#box, more));
    return Object.assign(button(sign, "indent", indent), { ariaLabel });
  }

  /** Goes back to the book's version, or undoes that. */
  #swap() {
    const isEdited = this.source !== this.original;
    const text = isEdited ? this.original : this.#undone;
    this.#undone = isEdited ? this.source : "";
    this.#write(text);
    this.#save(text);
  }

  /** @param {string} text */
  #write(text) {
    if (this.#box) this.#box.value = text;
    this.#editor?.write(text);
  }

  /** An empty answer stands for the book's version, so an emptied cell is a space. @param {string} text */
  #save(text) {
    this.source = text;
    if (!this.isBusy) this.#status.textContent = "";
    store.update(this.key, { answer: text === this.original ? "" : text || " " });
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }
}

/**
 * @param {string} textContent
 * @param {string} name
 * @param {() => unknown} action
 */
function button(textContent, name, action) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent });
  made.dataset[name] = "";
  made.addEventListener("click", action);
  return made;
}
