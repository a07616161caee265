// @ts-check
// The homework page: whose worksheet it shows, and the file that leaves it.

import { python } from "./attempt.mjs";
import { Card } from "./card.mjs";
import { answersIn, fill, isAnswered } from "./notebook.mjs";
import { data, element, find, isComposing, tr } from "./page-data.mjs";
import { isAllSaved, keep, recall } from "./saved.mjs";
import { checksum, sheetOf } from "./sign-in.mjs";
import { typeset } from "./writing.mjs";

/** @typedef {import("./page-data.mjs").Sheet} Sheet */

const WHO = `${data.salt}/who`;
/** @type {import("./page-data.mjs").Question} */
const SCRATCH = { id: "scratch", name: "", title: tr("scratch work"), worth: tr("Not handed in"), kind: "code", checked: false, steps: [] };

class Worksheet {
  /**
   * @param {Sheet} sheet
   * @param {string} who What the student typed to open it.
   */
  constructor(sheet, who) {
    this.sheet = sheet;
    this.filename = `${data.title} ${who}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "") + ".ipynb";
    const context = {
      tag: sheet.tag,
      seed: sheet.notebook.metadata.svmlib.seed,
      textOf: (/** @type {string} */ id) => this.#answerTo(id).text,
      changed: () => this.report(),
    };
    /** @type {Card[]} */
    this.cards = data.questions.map(
      (question, n) => new Card(question, tr("Exercise {number}: {title}", { number: n + 1, title: question.title }), data.prompts[sheet.prompts[n]], context),
    );
    this.scratch = new Card(SCRATCH, tr("Scratch work"), tr("<p>Work things out in Python here, and <code>print</code> them.</p>"), context);
    this.scratch.root.classList.add("needs-python");
    find("#questions").replaceChildren(...[...this.cards, this.scratch].map((card) => card.root));
    typeset(find("#questions"));
    // If the editor cannot be fetched, the text boxes stay.
    python.then((found) => found && Promise.allSettled([...this.cards, this.scratch].map((card) => card.useEditor())));
    this.report();
  }

  /** @param {string} id */
  #answerTo(id) {
    return this.cards.find((card) => card.question.id === id)?.answer ?? { text: "" };
  }

  get #file() {
    return fill(this.sheet, ({ id }) => this.#answerTo(id));
  }

  get isDownloaded() {
    return recall(`${this.sheet.tag}/downloaded`) === this.#summary;
  }

  get #summary() {
    // A photo's length stands for it, since this is asked at every key.
    return checksum(JSON.stringify(this.cards.map(({ answer }) => [answer.text, answer.photos?.map((photo) => photo.length)])));
  }

  report() {
    const answered = this.cards.filter((card) => isAnswered(card.question, card.answer)).length;
    let state = recall(`${this.sheet.tag}/downloaded`) === null ? "" : tr("Changed since you downloaded it.");
    if (!isAllSaved()) state = tr("This browser cannot keep your work. Download it before you leave.");
    if (this.isDownloaded) state = tr("Downloaded. Now hand in {file}.", { file: this.filename });
    const status = find("footer p");
    const text = tr("{answered} of {count} answered. {state}", { answered, count: this.cards.length, state });
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("problem", !isAllSaved() && !this.isDownloaded);
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.#file], { type: "application/x-ipynb+json" }));
    element("a", { href, download: this.filename }).click();
    keep(`${this.sheet.tag}/downloaded`, this.#summary);
    this.report();
  }

  /**
   * An answer that the file lacks stays as it is. Returns what to tell the student.
   * @param {string} file
   */
  open(file) {
    const answers = answersIn(this.sheet, file);
    const contents = (/** @type {import("./page-data.mjs").Answer} */ { text, photos = [] }) => JSON.stringify([text, photos]);
    const replaced = this.cards.filter(({ question, answer }) => {
      const theirs = answers.get(question.id);
      return theirs && isAnswered(question, answer) && contents(theirs) !== contents(answer);
    });
    const question = tr("Replace {count} answer(s) on this page with those in the file?", { count: replaced.length });
    if (replaced.length && !confirm(question)) return "";
    for (const card of this.cards) card.save(answers.get(card.question.id) ?? card.answer);
    return tr("{count} answer(s) were read from the file.", { count: answers.size });
  }
}

/** @type {Worksheet | undefined} */
let current;

/**
 * @param {Sheet | undefined} sheet
 * @param {string} who
 */
function show(sheet, who = "") {
  find("#sign-in").hidden = Boolean(sheet);
  find("#sheet").hidden = find("footer").hidden = !sheet;
  find("#owner").hidden = !data.directory;
  find("#owner strong").textContent = tr("{who} (initials {initials})", { who, initials: sheet?.initials });
  current = sheet && new Worksheet(sheet, who);
}

/** @param {string} who */
function signIn(who) {
  try {
    show(sheetOf(who), who.trim());
    keep(WHO, who);
    find("#sign-in .problem").textContent = "";
  } catch (error) {
    show(undefined);
    find("#sign-in .problem").textContent = /** @type {Error} */ (error).message;
  }
}

// The Enter that picks an input method's characters submits no form.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && isComposing(event) && event.target instanceof HTMLInputElement) event.preventDefault();
});
find("#sign-in").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  signIn(find("[name=who]").value);
});
find("#owner button").addEventListener("click", () => {
  keep(WHO, null);
  show(undefined);
  find("[name=who]").select();
});
find("footer button").addEventListener("click", () => current?.download());

const picker = find("#elsewhere input");
find("[data-action=open]").addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  const said = find("#elsewhere [role=alert]");
  try {
    said.textContent = current?.open(await picker.files[0].text());
    said.className = "";
  } catch (error) {
    said.textContent = /** @type {Error} */ (error).message;
    said.className = "problem";
  }
  picker.value = "";
});

addEventListener("storage", () => {
  if (current) for (const card of [...current.cards, current.scratch]) card.show();
  current?.report();
});
addEventListener("beforeunload", (event) => current && !isAllSaved() && !current.isDownloaded && event.preventDefault());

python.then((found) => {
  document.body.toggleAttribute("data-python", Boolean(found));
  find("#no-python").hidden = Boolean(found);
  // Python starts while the student types. If it cannot, the first check will say so.
  find("#questions").addEventListener("focusin", () => Promise.allSettled([found?.start()]), { once: true });
});

find("#needs-script").remove();
if (!data.directory) show(data.sheets[0]);
else if (recall(WHO)) signIn(recall(WHO));
else show(undefined);
