// @ts-check
// One question on the page: its prompt, the field for its answer, and what Python says of it.

import { attempt, paragraphs, python, siteModule } from "./attempt.mjs";
import { element, find, isComposing, tr } from "./page-data.mjs";
import { keep, recall } from "./saved.mjs";
import { preview, shrink } from "./writing.mjs";

/** @typedef {import("./page-data.mjs").Answer} Answer */
/** @typedef {import("./page-data.mjs").Question} Question */

const VERBATIM = /** @type {const} */ ({ name: "answer", autocomplete: "off", autocapitalize: "off", spellcheck: false });

export class Card {
  /** @type {{ write(text: string): void } | undefined} */
  #editor;
  #attempts = 0;

  /**
   * @param {Question} question
   * @param {string} heading
   * @param {string} prompt HTML.
   * @param {{ tag: string, seed?: number, textOf(id: string): string, changed(): void }} sheet
   */
  constructor(question, heading, prompt, sheet) {
    this.question = question;
    this.sheet = sheet;
    this.key = `${sheet.tag}/${question.id}`;
    /** @type {HTMLElement} */
    this.root = find("#card").content.firstElementChild.cloneNode(true);
    this.root.dataset.exercise = question.id;
    find("h2", this.root).textContent = heading;
    find(".worth", this.root).textContent = question.worth;
    find(".prompt", this.root).innerHTML = prompt;
    this.form = find("form", this.root);
    this.form.addEventListener("input", (/** @type {any} */ { target }) => {
      if (target.name === "answer" && this.field.value !== this.answer.text) this.save({ ...this.answer, text: this.field.value });
    });
    this.form.addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#attempt();
    });
    /** @type {Record<Question["kind"], () => HTMLElement[]>} */
    const build = { numbers: this.#numbers, choice: this.#choice, code: this.#code, written: this.#written };
    find(".field", this.root).append(...build[question.kind].call(this));
    this.field = this.form.elements.answer;
    this.#addButtons();
    this.show();
  }

  /** @returns {Answer} */
  get answer() {
    return recall(this.key) ?? { text: this.question.starter ?? "" };
  }

  /** @param {Answer} answer */
  save(answer) {
    keep(this.key, answer);
    this.show();
    this.sheet.changed();
    // A verdict stands only for the text that was checked. Its advice may still be in use.
    this.#attempts++;
    if (["correct", "waiting", "ran"].includes(this.root.dataset.status ?? "")) find(".feedback", this.root).replaceChildren();
    find(".feedback strong", this.root)?.replaceChildren(tr("Before your change:"));
    delete this.root.dataset.status;
  }

  /** Shows what is kept, which another tab may have changed. */
  show() {
    const { text, photos = [] } = this.answer;
    if (this.field.value !== text) {
      if (!text) this.form.reset(); // Radio buttons cannot be cleared by their value.
      this.field.value = text;
      this.#editor?.write(text);
    }
    if (this.question.kind !== "written") return;
    preview(find(".preview", this.root), text);
    const shown = photos.map((photo, n) => {
      const remove = () => this.save({ ...this.answer, photos: photos.toSpliced(n, 1) });
      const image = element("img", { src: `data:image/jpeg;base64,${photo}`, alt: tr("Photo {number}", { number: n + 1 }) });
      return element("div", {}, image, button(tr("Remove photo {number}", { number: n + 1 }), remove, "link"));
    });
    find(".photos", this.root).replaceChildren(...shown);
  }

  async useEditor() {
    if (this.question.kind !== "code") return;
    const { attachEditor } = await siteModule("exercise-editor.mjs");
    this.#editor = attachEditor(this.field, () => this.#attempt());
  }

  #numbers() {
    const label = tr("Your answer ({wanted})", { wanted: this.question.wanted });
    return [element("label", {}, label, element("input", { ...VERBATIM, type: "text" }))];
  }

  #choice() {
    const list = find(".prompt > ul:last-child", this.root);
    const options = [...list.children].map((item, place) => {
      const radio = element("input", { type: "radio", name: "answer", value: String.fromCharCode(65 + place) });
      return element("label", { className: "option" }, radio, element("span", {}, ...item.childNodes));
    });
    list.remove();
    return [element("div", { role: "radiogroup", ariaLabel: this.question.title }, ...options)];
  }

  #code() {
    const ariaLabel = tr("Your code for {title}", { title: this.question.title });
    const box = element("textarea", { ...VERBATIM, ariaLabel, className: "code", rows: 9, wrap: "off" });
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || isComposing(event)) return;
      event.preventDefault();
      const line = box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";
      const indent = line.replace(/\S.*/, "") + (line.trimEnd().endsWith(":") ? "    " : "");
      // Unlike setting the value, this leaves the box's undo history whole.
      document.execCommand("insertText", false, `\n${indent}`);
    });
    return [box];
  }

  #written() {
    const help = tr("Put mathematics between dollar signs, as in $\\|w\\|^2$. Or write on paper and add a photo.");
    const picker = element("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
    picker.addEventListener("change", async () => {
      const feedback = find(".feedback", this.root);
      feedback.replaceChildren();
      for (const file of [...(picker.files ?? [])]) {
        const refusal = tr("{file} is not a picture that this browser reads. Use a JPEG or a PNG.", { file: file.name });
        const photo = await shrink(file).catch(() => feedback.append(refusal, " "));
        if (photo) this.save({ ...this.answer, photos: [...(this.answer.photos ?? []), photo] });
      }
      picker.value = "";
    });
    return [
      element("label", {}, tr("Your answer"), element("textarea", { name: "answer", rows: 8 })),
      element("p", { className: "help" }, help),
      element("div", { className: "preview" }),
      element("div", { className: "photos" }),
      picker,
    ];
  }

  #addButtons() {
    const { kind, checked, steps, starter } = this.question;
    const [buttons, main] = [find(".buttons", this.root), find(".main", this.root)];
    const unchecked = { numbers: tr("See how it reads"), code: tr("Run"), choice: "", written: "" }[kind];
    main.textContent = checked ? tr("Check") : unchecked;
    if (!main.textContent) main.remove();
    if (kind === "written") buttons.append(button(tr("Add a photo"), () => find("[type=file]", this.root).click()));
    if (starter) {
      const reset = () => confirm(tr("Replace your code with the starter code?")) && this.save({ text: starter });
      buttons.append(button(tr("Start again"), reset));
    }
    if (!steps.length) return;
    const list = find(".steps", this.root);
    const offer = button(tr("Show a first step"), () => {
      list.append(element("li", {}, steps[list.children.length]));
      offer.textContent = tr("Show the next step");
      offer.hidden = list.children.length === steps.length;
    }, "link");
    list.after(offer);
  }

  async #attempt() {
    if (!(await python)) return;
    const { id, checked, form, parts = [] } = this.question;
    const others = Object.fromEntries(parts.map((part) => [part, this.sheet.textOf(part)]));
    const request = { id, answer: this.answer.text, others, form, ...(checked ? { seed: this.sheet.seed } : {}) };
    const number = ++this.#attempts;
    const say = (/** @type {import("./attempt.mjs").Result} */ result) => {
      if (number !== this.#attempts) return;
      find(".feedback", this.root).replaceChildren(...paragraphs(result));
      this.root.dataset.status = result.status;
    };
    say({ status: "waiting", detail: tr("The first time, Python takes a few seconds to start.") });
    say(await attempt(request));
  }
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick, className = "") => element("button", { type: "button", className, onclick }, label);
