// @ts-check

/** @typedef {{ name: string, kind: string, most: number, longest: number }} WordsControl */

/**
 * The words in a typed line. `Words.check` in controls.py splits in the same way.
 * @param {string} text
 */
export function splitWords(text) {
  return text.normalize("NFC").split(/[\s,，、\p{Cc}\p{Cs}]+/u).filter(Boolean);
}

/**
 * Why the figure cannot take these words, or "" if it can.
 * @param {WordsControl} control
 * @param {string[]} words
 * @param {(text: string, values: object) => string} tr Needed only if the reason will be shown.
 */
export function wordsProblem({ most, longest }, words, tr = String) {
  const extra = words.length - most;
  if (extra > 0) return tr("This figure holds {most} words. Remove {extra}.", { most, extra });
  const number = 1 + words.findIndex((word) => [...word].length > longest);
  return number ? tr("Word {number} has more than {longest} letters. Shorten it.", { number, longest }) : "";
}

/** A line of words that the reader edits. Each keystroke redraws the figure. */
export class WordEditor {
  /** @type {string | null} The words that the box last stood for, joined by spaces. */
  #accepted = null;

  /**
   * @param {import("./figure.mjs").Figure} figure
   * @param {WordsControl} control
   */
  constructor(figure, control) {
    this.figure = figure;
    this.name = control.name;
    /** @type {HTMLInputElement} */
    this.box = figure.root.querySelector(`input[name="${control.name}"]`);
    const read = () => {
      const words = splitWords(this.box.value);
      const problem = wordsProblem(control, words, figure.tr.bind(figure));
      this.#complain(problem);
      if (problem) return;
      this.#accepted = words.join(" ");
      figure.change({ [control.name]: words });
    };
    // What an input method is still composing, such as pinyin, is not yet a word.
    this.box.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || read());
    this.box.addEventListener("compositionend", read);
  }

  /** What is being typed stays, unless the words were changed from elsewhere. */
  refresh() {
    this.box.disabled = this.figure.root.dataset.state !== "live";
    const text = this.figure.state[this.name].join(" ");
    if (text === this.#accepted) return;
    this.box.value = this.#accepted = text;
    this.#complain("");
  }

  reset() {
    this.#accepted = null;
  }

  /** @param {string} problem */
  #complain(problem) {
    this.box.setAttribute("aria-invalid", String(Boolean(problem)));
    this.box.closest(".svm-words")?.querySelector("p")?.replaceChildren(problem);
  }
}
