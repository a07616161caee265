// @ts-check
// The file to hand in: the student's worksheet with its answer cells filled, and no verdict.

import { data, tr } from "./page-data.mjs";

/** @typedef {import("./page-data.mjs").Answer} Answer */
/** @typedef {import("./page-data.mjs").Cell} Cell */
/** @typedef {import("./page-data.mjs").Question} Question */
/** @typedef {import("./page-data.mjs").Sheet} Sheet */

const PHOTO_LINK = /\n\n!\[Photo \d+\]\(attachment:photo-\d+\.jpg\)/g;

/** @param {Cell} cell */
const questionOf = (cell) => data.questions.find(({ id }) => id === cell.metadata.svmlib?.exercise);

/**
 * @param {Question} question
 * @param {Answer} answer
 */
export const isAnswered = (question, { text, photos = [] }) =>
  photos.length > 0 || !["", question.starter].includes(text.trim());

/**
 * @param {Sheet} sheet
 * @param {(question: Question) => Answer} answerTo
 */
export function fill(sheet, answerTo) {
  const cells = sheet.cells.map((place) => {
    const cell = data.cells[place];
    const question = questionOf(cell);
    if (!question || !isAnswered(question, answerTo(question))) return cell;
    const { text, photos = [] } = answerTo(question);
    if (question.kind === "code") return { ...cell, source: text };
    // Typed numbers travel as a string, which the grader reads as the page does, and never runs.
    if (question.kind !== "written") return { ...cell, source: `${question.name} = ${JSON.stringify(text)}` };
    const links = photos.map((_, n) => `\n\n![Photo ${n + 1}](attachment:photo-${n + 1}.jpg)`);
    const files = photos.map((photo, n) => [`photo-${n + 1}.jpg`, { "image/jpeg": photo }]);
    return { ...cell, source: text + links.join(""), attachments: Object.fromEntries(files) };
  });
  return JSON.stringify({ ...sheet.notebook, cells }, null, 1);
}

/**
 * The answers in a file that `fill` made, by id. Throws, with words for the student, on any other.
 * @param {Sheet} sheet
 * @param {string} file
 * @returns {Map<string, Answer>}
 */
export function answersIn(sheet, file) {
  let notebook;
  try {
    notebook = JSON.parse(file);
    notebook.cells.forEach((/** @type {Cell} */ cell) => (cell.source = [cell.source].flat().join("")));
  } catch {
    throw new Error(tr("That is not a notebook. Choose the .ipynb file that this page gave you."));
  }
  const [theirs, ours] = [notebook.metadata?.svmlib, sheet.notebook.metadata.svmlib];
  if (theirs?.sheet !== ours.sheet || theirs?.seed !== ours.seed) {
    throw new Error(tr("That is another worksheet: a classmate's, or that of another assignment."));
  }
  const changed = new Error(tr("That notebook has been changed in ways that this page cannot show. Carry on in Jupyter."));
  if (notebook.cells.length !== sheet.cells.length) throw changed;
  const answers = new Map();
  sheet.cells.forEach((place, n) => {
    const [blank, cell] = [data.cells[place], notebook.cells[n]];
    const question = questionOf(blank);
    if (cell.id !== blank.id) throw changed;
    if (!question || cell.source === blank.source) return;
    const answer = answerIn(cell, question);
    if (!answer) throw changed;
    answers.set(question.id, answer);
  });
  return answers;
}

/**
 * @param {Cell} cell
 * @param {Question} question
 * @returns {Answer | undefined}
 */
function answerIn(cell, question) {
  const source = String(cell.source);
  if (question.kind === "code") return { text: source };
  if (question.kind === "written") {
    const photos = Object.values(cell.attachments ?? {}).map((forms) => forms["image/jpeg"]);
    return photos.every(Boolean) ? { text: source.replace(PHOTO_LINK, ""), photos } : undefined;
  }
  const [, name, quoted] = source.match(/^(\w+) = ("(?:[^"\\\n]|\\["\\t])*")$/) ?? [];
  return name === question.name ? { text: JSON.parse(quoted) } : undefined;
}
