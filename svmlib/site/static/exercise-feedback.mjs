// @ts-check
// What stands under an answer: the verdict, what is stored of it, and the steps towards a solution.

import { joined, tr } from "./language.mjs";

/** @typedef {import("./exercise-judge.mjs").Result} Result */

const VERDICTS = {
  correct: tr("✓ Correct."),
  wrong: tr("✗ Not yet."),
  unreadable: tr("? Not understood."),
  unanswered: tr("○ Not answered yet."),
  waiting: tr("Checking…"),
  failed: tr("Not checked."),
};

/**
 * Everything goes in as text, because feedback quotes what the reader typed and printed.
 * @param {string} tag
 * @param {...(string | Node)} content
 */
function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  if (tag === "pre") made.tabIndex = 0; // It may scroll.
  return made;
}

/**
 * @param {Element} root
 * @param {string} selector
 */
const part = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/**
 * Writing the same words again would make a screen reader repeat them.
 * @param {HTMLElement} target
 * @param {string} text
 */
function say(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {Result} result
 * @param {boolean} isStale The box no longer holds the text that was checked.
 */
function paragraphs({ status, detail = "", hint, printed }, isStale) {
  const [summary, ...lines] = detail.split("\n");
  const verdict = element("strong", isStale ? tr("Changed since the last check.") : VERDICTS[status]);
  if (isStale && (status === "correct" || !summary)) return [element("p", verdict)];
  // The advice stays, since the reader may be following it.
  const parts = [element("p", verdict, " ", joined(isStale ? tr("That check said:") : "", summary))];
  if (lines.length) parts.push(element("pre", lines.join("\n")));
  if (hint) parts.push(Object.assign(element("p", tr("Hint: {hint}", { hint })), { className: "svm-hint" }));
  if (printed) parts.push(element("p", tr("Your code printed:")), element("pre", printed));
  return parts;
}

export class Feedback {
  /** @type {{ result: Result, checked: string } | undefined} */
  #last;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.box = part(root, ".svm-feedback");
  }

  /**
   * @param {Result} result
   * @param {string} checked The text that the result is about.
   * @param {string} current The text in the box.
   */
  show(result, checked, current) {
    this.#last = { result, checked };
    const isStale = checked !== current && result.status !== "waiting";
    this.box.replaceChildren(...paragraphs(result, isStale));
    this.box.toggleAttribute("data-stale", isStale);
    this.root.dataset.status = isStale ? "stale" : result.status;
  }

  /**
   * A verdict stands only while the box holds the text that was checked.
   * @param {string} current
   */
  follow(current) {
    if (!this.#last) return;
    const { result, checked } = this.#last;
    if ((checked !== current) !== this.box.hasAttribute("data-stale")) this.show(result, checked, current);
  }

  clear() {
    this.#last = undefined;
    this.box.replaceChildren();
    delete this.root.dataset.status;
  }

  /**
   * @param {import("./exercise-record.mjs").Entry | undefined} entry
   * @param {string} problem Why this entry is not saved, if it is not.
   */
  showStored(entry, problem) {
    const { answer, solved = false, passed, draft } = entry ?? {};
    this.root.toggleAttribute("data-solved", solved);
    say(part(this.root, ".svm-solved"), answer === passed ? tr("✓ Solved") : tr("✓ Solved earlier"));

    const kept = part(this.root, ".svm-kept");
    const isAway = passed !== undefined && passed !== answer;
    const whereabouts = this.root.querySelector("textarea")
      ? tr("The answer that passed is kept.")
      : tr("The answer that passed is {answer}.", { answer: passed });
    kept.hidden = !isAway && (passed === undefined || draft === undefined || draft === answer);
    say(part(kept, "span"), isAway ? whereabouts : "");
    say(part(kept, "button"), isAway ? tr("Bring it back") : tr("Return to your draft"));

    part(this.root, ".svm-unsaved").hidden = !problem;
    say(part(this.root, ".svm-unsaved span"), problem);
  }
}

export class Steps {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.list = part(root, ".svm-steps");
    this.offer = part(root, ".svm-step-offer");
    /** @type {string[]} */
    this.texts = JSON.parse(this.list.dataset.steps ?? "[]");
    this.#offer();
  }

  begin() {
    if (!this.list.children.length) this.next();
  }

  next() {
    const shown = this.list.children.length;
    if (shown === this.texts.length) return;
    const heading = tr("Step {number} of {count}.", { number: shown + 1, count: this.texts.length });
    const step = element("li", element("strong", heading), " ", this.texts[shown]);
    this.list.append(step);
    if (shown + 1 === this.texts.length && this.offer.contains(document.activeElement)) {
      step.tabIndex = -1; // The button is about to go, and the focus would be lost with it.
      step.focus();
    }
    this.#offer();
  }

  #offer() {
    const shown = this.list.children.length;
    this.offer.hidden = shown === this.texts.length;
    say(part(this.offer, "button"), shown ? tr("Show the next step") : tr("Show a first step"));
  }
}
