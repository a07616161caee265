// The progress page: what is solved in each chapter, and export, import and erase.

import { download } from "./exercise-record.mjs";
import { store, watch } from "./exercise-store.mjs";
import { joined, tr } from "./language.mjs";

const MAX_FILE_BYTES = 5_000_000;
const find = (selector) => document.querySelector(selector);
const itemsIn = (parent) => [...parent.querySelectorAll("[data-progress-of]")];
const isSolved = (item) => Boolean(store.get(item.dataset.progressOf)?.solved);
const points = (items) => items.reduce((sum, item) => sum + Number(item.dataset.points), 0);

watch(() => {
  const all = itemsIn(document);
  for (const item of all) {
    const started = store.get(item.dataset.progressOf)?.answer;
    item.toggleAttribute("data-solved", isSolved(item));
    item.querySelector("span").textContent = isSolved(item) ? tr("✓ solved") : started ? tr("started") : "";
  }
  for (const chapter of document.querySelectorAll(".svm-progress")) {
    const items = itemsIn(chapter);
    const count = items.filter(isSolved).length;
    chapter.querySelector("progress").value = count;
    chapter.querySelector("summary span").textContent = tr("{count} of {total}", { count, total: items.length });
  }
  const solved = all.filter(isSolved);
  find(".svm-progress-total").textContent = tr(
    "You have solved {count} of {total} exercises, for {points} of {most} points.",
    { count: solved.length, total: all.length, points: points(solved), most: points(all) },
  );
});

const report = (text) => (find(".svm-progress-report").textContent = text);
const picker = find(".svm-progress-file");

const actions = {
  export() {
    download(store.export());
    report(tr("Exported as svm-progress.json."));
  },
  import: () => picker.click(),
  erase() {
    if (!confirm(tr("Erase all your answers from this browser?"))) return;
    store.erase();
    report(tr("Erased."));
  },
};
for (const [name, action] of Object.entries(actions)) {
  const button = find(`[data-action=${name}]`);
  button.addEventListener("click", action);
  button.disabled = false;
}

picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (!file) return;
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error(tr("it is too large to be a progress file"));
    const { added, kept } = store.import(await file.text());
    const unchanged = kept ? tr("Kept {kept} that this browser already had.", { kept }) : "";
    report(joined(tr("Imported {added} answer(s).", { added }), unchanged, store.problem));
  } catch (error) {
    report(tr("Nothing was imported from {file}: {cause}. Choose a file made by Export.", { file: file.name, cause: error.message }));
  }
  picker.value = "";
});
