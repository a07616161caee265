// @ts-check
// Wakes the cells of a chapter. The code that edits and runs them is fetched when it is needed.

import { store } from "./exercise-store.mjs";
import { tr } from "./language.mjs";

const roots = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-cell]")]);

/** @type {Promise<import("./cell-chapter.mjs").Chapter> | undefined} */
let loading;
const chapter = () => (loading ??= import("./cell-chapter.mjs").then(({ Chapter }) => new Chapter()));

/**
 * @param {HTMLElement} root
 * @param {(found: import("./cell-chapter.mjs").Chapter) => void} action
 */
function withChapter(root, action) {
  chapter().then(action, () => {
    const textContent = tr("The cell's script could not be fetched. Check the connection, and reload the page.");
    root.querySelector(".svm-cell-bar")?.replaceChildren(textContent);
  });
}

/** How many letters of the code come before the caret that a click has left. @param {Element} code */
function placeClicked(code) {
  const selection = getSelection();
  if (!selection?.anchorNode || !code.contains(selection.anchorNode)) return 0;
  const before = new Range();
  before.setStart(code, 0);
  before.setEnd(selection.anchorNode, selection.anchorOffset);
  return before.toString().length;
}

for (const root of roots) {
  root.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    // A click that ends a selection is for copying.
    const code = getSelection()?.isCollapsed === false ? null : target.closest(".cell_input pre");
    const place = code ? placeClicked(code) : 0;
    if (target.closest("[data-run]")) withChapter(root, (found) => found.run(root));
    else if (code || target.closest("[data-edit]")) withChapter(root, (found) => found.edit(root, place));
  });
  for (const button of root.querySelectorAll(".svm-cell-bar button")) button.removeAttribute("disabled");
}

function showSavedEdits() {
  const edited = roots.find((root) => store.get(`cell:${root.dataset.cell}`)?.answer);
  if (edited) withChapter(edited, () => {});
}
store.addEventListener("change", showSavedEdits);
showSavedEdits();
