// @ts-check
// What the two forms of the fitting page share: a file, options, and a line of status.

import { StoppablePython } from "./fit-python.mjs";
import { tr } from "./language.mjs";

/** @typedef {{name: string, content: string}} Loaded A file, with its bytes in base 64. */

const python = new StoppablePython();

/**
 * @param {Element} root
 * @param {string} name
 */
export const part = (root, name) =>
  /** @type {HTMLElement} */ (root.querySelector(`[data-part="${name}"]`));

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
const inBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

export class FileForm {
  /** @type {Loaded | null} */
  file = null;
  #clock = 0;
  #turn = 0;

  /**
   * @param {HTMLElement} root
   * @param {number} megabytes
   * @param {() => void} onFile Called when `file` has changed.
   */
  constructor(root, megabytes, onFile) {
    this.root = /** @type {HTMLFormElement} */ (root);
    this.megabytes = megabytes;
    this.onFile = onFile;
    const input = /** @type {HTMLInputElement} */ (root.querySelector("[type=file]"));
    input.onchange = () => {
      if (input.files?.[0]) this.take(input.files[0]);
      input.value = ""; // So that the same file, once mended, can be chosen again.
    };
    part(root, "stop").onclick = () => python.stop();
  }

  /** @param {File} file */
  async take(file) {
    const content = file.size <= this.megabytes * 1e6 && (await inBase64(file).catch(() => null));
    if (content === false) {
      const refusal = tr(
        "{file} holds {size} MB, and this page takes up to {most} MB. " +
          "Save fewer rows or columns, or use the commands below.",
        { file: file.name, size: Math.ceil(file.size / 1e5) / 10, most: this.megabytes },
      );
      return this.say(refusal, true);
    }
    if (content === null) return this.say(tr("{file} could not be read. Choose a file.", { file: file.name }), true);
    this.file = { name: file.name, content };
    part(this.root, "file").textContent = file.name;
    this.onFile();
  }

  get isBusy() {
    return !part(this.root, "busy").hidden;
  }

  /** The named controls that are filled in. */
  options() {
    const filled = [...new FormData(this.root)].filter(([, value]) => value !== "");
    return Object.fromEntries(
      filled.map(([name, value]) => [name, name === "header_row" ? Number(value) : value]),
    );
  }

  /**
   * @param {string} text
   * @param {boolean} [isProblem]
   */
  say(text, isProblem = false) {
    const status = part(this.root, "status");
    status.textContent = text;
    status.classList.toggle("svm-fit-problem", isProblem);
  }

  /**
   * Python's reply about this form's file, or null if there is none. The status then says why.
   * @param {string} name
   * @param {object} request
   */
  async ask(name, request) {
    const turn = ++this.#turn;
    this.#showBusy(true);
    try {
      const progress = (/** @type {string} */ news) =>
        this.say(`${news[0].toUpperCase()}${news.slice(1)}…`);
      return await python.call(name, { file: this.file, ...request }, progress);
    } catch (error) {
      if (turn === this.#turn) this.#explain(/** @type {Error} */ (error));
      return null;
    } finally {
      if (turn === this.#turn) this.#showBusy(false);
    }
  }

  /** @param {Error} error */
  #explain({ name, message }) {
    if (name === "AbortError") return this.say(message);
    const failure = tr("Python failed ({cause}). Check the connection and try again, or use the commands below.", { cause: message });
    this.say(name === "Refusal" ? message : failure, true);
    // Advice that names the fold opens it.
    const fold = /** @type {HTMLDetailsElement} */ (this.root.querySelector("details"));
    fold.open ||= message.includes(String(fold.querySelector("summary")?.textContent));
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    const started = Date.now();
    const tick = () => {
      part(this.root, "clock").textContent = tr("{seconds} s", { seconds: Math.round((Date.now() - started) / 1000) });
    };
    clearInterval(this.#clock);
    tick();
    if (isBusy) this.#clock = setInterval(tick, 1000);
    part(this.root, "busy").hidden = !isBusy;
  }
}
