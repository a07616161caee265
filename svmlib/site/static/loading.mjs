// @ts-check
// Shows how far Python has loaded. python.mjs says so, for each of the page's interpreters.

import { tr } from "./language.mjs";

/** The share of its files that each starting Python has. @type {Map<unknown, number>} */
const starting = new Map();
const note = Object.assign(document.createElement("label"), { className: "svm-loading" });
const words = note.appendChild(document.createElement("span"));
const bar = note.appendChild(document.createElement("progress"));

addEventListener("svm-python", (event) => {
  const { python, share } = /** @type {CustomEvent} */ (event).detail;
  if (share === undefined) starting.delete(python);
  else starting.set(python, share);
  if (!starting.size) return note.remove();
  const least = Math.min(...starting.values());
  const percent = Math.round(100 * least);
  words.textContent = least < 1 ? tr("Loading Python… {percent}%", { percent }) : tr("Starting Python…");
  if (least < 1) bar.value = least;
  else bar.removeAttribute("value");
  if (!note.isConnected) document.body.append(note);
});
