// @ts-check
// The record of a reader's answers, as it is stored and exported. docs/exercises.md describes it.

import { tr } from "./language.mjs";

/**
 * @typedef {object} Entry
 * @property {string} answer What the box holds.
 * @property {boolean} solved Whether any answer has passed.
 * @property {string} [passed] The last answer that passed.
 * @property {string} [draft] What the box held before that answer was brought back.
 */

export const KEY = "svmlib-exercises";
const VERSION = 2;

/** @param {any} entry */
const isSound = (entry) =>
  typeof entry?.answer === "string" &&
  typeof entry.solved === "boolean" &&
  [entry.passed, entry.draft].every((text) => text === undefined || typeof text === "string");

/**
 * Version 1 kept only the last text. If it is not the one that passed, checking it puts that right.
 * @param {Entry} entry
 * @returns {Entry}
 */
const fromVersion1 = ({ answer, solved }) => ({ answer, solved, passed: solved ? answer : undefined });

/**
 * The answers in a stored or exported text, by id.
 * @param {string} text
 * @returns {Map<string, Entry>}
 */
export function parse(text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Error(tr("it is not JSON"));
  }
  if (record?.format !== KEY) throw new Error(tr("it is not a record of this book's exercises"));
  if (![1, VERSION].includes(record.version)) throw new Error(tr("it comes from another version of the book"));
  const entries = Object.entries(record.answers ?? {});
  if (!entries.every(([, entry]) => isSound(entry))) throw new Error(tr("it is damaged"));
  return new Map(entries.map(([id, entry]) => [id, record.version === 1 ? fromVersion1(entry) : entry]));
}

/** @param {Map<string, Entry>} answers */
export const serialise = (answers) =>
  JSON.stringify({ format: KEY, version: VERSION, answers: Object.fromEntries(answers) }, null, 1);

/** @param {string} text */
export function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "svm-progress.json" }).click();
}

/**
 * What a verdict on `text` changes, if anything. The box may hold something else by now.
 * @param {Entry | undefined} entry
 * @param {string} text
 * @param {import("./exercise-judge.mjs").Result} result
 * @returns {Partial<Entry> | undefined}
 */
export function afterCheck(entry, text, { status, stopped }) {
  if (status === "correct") return { solved: true, passed: text };
  const isRefuted = entry?.passed === text && entry.answer === text && status !== "failed" && !stopped;
  return isRefuted ? { passed: undefined } : undefined;
}

/**
 * Exchanges the draft and the answer that passed.
 * @param {Entry} entry
 * @param {string} [starter] Not worth keeping as a draft.
 * @returns {Partial<Entry>}
 */
export function swapped({ answer, passed, draft }, starter) {
  if (answer === passed) return { answer: draft ?? answer, draft: undefined };
  return { answer: passed ?? answer, draft: answer && answer !== starter ? answer : draft };
}

/**
 * An imported entry joined with the one here, which is returned itself if it is to stay.
 * @param {Entry | undefined} mine
 * @param {Entry} theirs
 * @returns {Entry}
 */
export function merged(mine, theirs) {
  if (!mine) return theirs;
  if (!mine.answer) return { ...mine, ...theirs, solved: mine.solved || theirs.solved, passed: mine.passed ?? theirs.passed };
  if (!theirs.solved || mine.passed !== undefined || (mine.solved && theirs.passed === undefined)) return mine;
  const answer = theirs.passed ?? mine.answer;
  return { ...theirs, answer, draft: mine.answer === answer ? theirs.draft : mine.answer };
}
