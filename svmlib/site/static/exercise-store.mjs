// The reader's answers, kept in localStorage. docs/exercises.md describes the format.

import { KEY, merged, parse, serialise } from "./exercise-record.mjs";
import { tr } from "./language.mjs";

class Store extends EventTarget {
  #answers = new Map();
  #unsaved = new Map();
  #unreadable = null;
  /** Why answers are not being saved, or "" if they are. */
  problem = "";

  constructor() {
    super();
    this.#load();
    const refresh = () => {
      this.#load();
      this.dispatchEvent(new Event("change"));
    };
    addEventListener("storage", refresh); // another tab has saved
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  }

  get(id) {
    return this.#answers.get(id);
  }

  isUnsaved(id) {
    return this.#unsaved.has(id);
  }

  /** `changes` may be a function of the entry as it is stored now, by any tab. */
  update(id, changes) {
    this.#load();
    const entry = { answer: "", solved: false, ...this.get(id) };
    this.#set(id, { ...entry, ...(typeof changes === "function" ? changes(entry) : changes) });
    this.#save();
  }

  /** What cannot be read is exported as it is, so that erasing it need not lose it. */
  export() {
    return this.#unreadable ?? this.exportReadable();
  }

  exportReadable() {
    return serialise(this.#answers);
  }

  /** Adds a file's answers, and returns how many. Only a solved one replaces an unsolved one. */
  import(text) {
    const incoming = parse(text);
    this.#load();
    let added = 0;
    for (const [id, theirs] of incoming) {
      const entry = merged(this.get(id), theirs);
      if (entry === this.get(id)) continue;
      this.#set(id, entry);
      added += 1;
    }
    this.#save();
    return { added, kept: incoming.size - added };
  }

  erase() {
    this.#answers.clear();
    this.#unsaved.clear();
    this.#unreadable = null;
    try {
      localStorage.removeItem(KEY); // This works even when the storage is full.
    } catch {
      // The storage is off, and holds nothing.
    }
    this.#save();
  }

  #set(id, entry) {
    this.#answers.set(id, entry);
    this.#unsaved.set(id, entry);
  }

  #load() {
    let text = null;
    try {
      text = localStorage.getItem(KEY);
      this.#answers = new Map([...(text === null ? [] : parse(text)), ...this.#unsaved]);
      this.#unreadable = null;
      if (!this.#unsaved.size) this.problem = "";
    } catch (error) {
      this.#unreadable = text;
      this.problem =
        text === null
          ? tr("This browser does not let the page save your answers.")
          : tr(
              "Your saved progress cannot be read: {cause}. It is left as it is, and new " +
                "answers are not saved. On the progress page you can export it, and then erase it.",
              { cause: error.message },
            );
    }
  }

  #save() {
    if (this.#unreadable === null) {
      try {
        localStorage.setItem(KEY, serialise(this.#answers));
        this.#unsaved.clear();
        this.problem = "";
      } catch {
        this.problem = tr("Your answers are not being saved: the browser's storage is full or off.");
      }
    }
    this.dispatchEvent(new Event("change"));
  }
}

export const store = new Store();

/** Calls `show` now and after every change, and keeps the page's notice up to date. */
export function watch(show) {
  const notice = document.querySelector(".svm-exercise-notice");
  const refresh = () => {
    if (notice.textContent !== store.problem) notice.textContent = store.problem;
    show();
  };
  store.addEventListener("change", refresh);
  refresh();
}
