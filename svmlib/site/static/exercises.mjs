// The exercises of a chapter. Every verdict comes from svmlib, in a Python worker.

import { Feedback, Steps } from "./exercise-feedback.mjs";
import { indentTextarea } from "./exercise-indent.mjs";
import { judge, prepareForCode } from "./exercise-judge.mjs";
import { afterCheck, download, swapped } from "./exercise-record.mjs";
import { store, watch } from "./exercise-store.mjs";
import { tr } from "./language.mjs";

class ExerciseForm {
  #editor = null;
  #checking = null;
  #wasStored = false;

  constructor(root) {
    this.root = root;
    this.id = root.dataset.exercise;
    this.form = root.querySelector("form");
    this.field = this.form.elements.answer;
    this.isCode = this.field.tagName === "TEXTAREA";
    this.feedback = new Feedback(root);
    this.steps = new Steps(root);
    this.form.addEventListener("input", ({ target }) => target.name === "answer" && this.#edited());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    if (this.isCode) this.form.addEventListener("focusin", prepareForCode, { once: true });
    const actions = {
      reset: () => this.#reset(),
      step: () => this.steps.next(),
      indent: () => this.#indent(true),
      outdent: () => this.#indent(false),
      swap: () => store.update(this.id, (entry) => swapped(entry, this.field.defaultValue)),
      download: () => download(store.exportReadable()),
    };
    for (const button of this.form.querySelectorAll("button")) {
      button.disabled = false;
      if (button.dataset.action) button.addEventListener("click", actions[button.dataset.action]);
    }
    // A phone would put its keyboard away if these took the focus.
    this.form.querySelector(".svm-indent")?.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** Shows what is stored: after a reload, or when another tab has changed it. */
  restore() {
    const saved = store.get(this.id);
    const text = saved?.answer || (this.field.defaultValue ?? "");
    if (saved ? ![saved.answer, text].includes(this.field.value) : this.#wasStored) {
      this.#write(text);
      this.#forgetCheck();
    }
    this.#wasStored = Boolean(saved);
    this.feedback.showStored(saved, store.isUnsaved(this.id) ? store.problem : "");
  }

  async useEditor() {
    const { attachEditor } = await import("./exercise-editor.mjs");
    this.#editor = attachEditor(this.field, () => this.check());
  }

  async check() {
    const answer = this.field.value;
    if (this.#checking?.answer === answer) return;
    const request = { id: this.id, answer, others: this.#parts() };
    this.#checking = request;
    const show = (result) => this.#checking === request && this.feedback.show(result, answer, this.field.value);
    const result = await judge(request, this.isCode, show);
    show(result);
    if (this.#checking === request) {
      this.#checking = null;
      if (result.steps?.length) this.steps.begin();
      if (result.line && answer === this.field.value) this.#editor?.goToLine(result.line);
    }
    const changes = afterCheck(store.get(this.id), answer, result);
    if (changes) store.update(this.id, { answer: this.#own(), ...changes });
  }

  #parts() {
    const ids = this.root.dataset.parts?.split(" ") ?? [];
    const parts = forms.filter((form) => ids.includes(form.id));
    return Object.fromEntries(parts.map((form) => [form.id, form.field.value]));
  }

  #edited() {
    this.feedback.follow(this.field.value);
    store.update(this.id, { answer: this.#own() });
  }

  /** The starter code is stored as no answer, so that each language shows its own. */
  #own() {
    return this.isCode && this.field.value === this.field.defaultValue ? "" : this.field.value;
  }

  #write(text) {
    if (!text) this.form.reset(); // Radio buttons cannot be cleared by their value.
    this.field.value = text;
    this.#editor?.write(text);
  }

  #forgetCheck() {
    this.#checking = null;
    this.feedback.clear();
  }

  #indent(more) {
    if (this.#editor) this.#editor.indent(more);
    else indentTextarea(this.field, more);
  }

  #reset() {
    const starter = this.field.defaultValue;
    if (this.field.value === starter || !confirm(tr("Replace your code with the starter code?"))) return;
    this.#write(starter);
    this.#edited();
    this.#forgetCheck();
  }
}

const forms = [...document.querySelectorAll("[data-exercise]")].map((root) => new ExerciseForm(root));
watch(() => forms.forEach((form) => form.restore()));

// The editor is fetched when the reader gets near. If it cannot be, the text boxes stay.
if (document.querySelector("script[data-editor]")) {
  const nearby = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearby.disconnect();
      const withCode = forms.filter((form) => form.isCode);
      for (const form of withCode) form.useEditor().catch(console.warn);
    },
    { rootMargin: "1500px" },
  );
  for (const form of forms) nearby.observe(form.root);
}
