// @ts-check
// Running and checking answers with the website's Python, if the page is served beside it.

import { element, tr } from "./page-data.mjs";

/** @typedef {{ status: string, detail?: string, hint?: string, printed?: string, spoilt?: boolean }} Result */

const ATTEMPT = "svmlib.grading.homework.in_browser:attempt";
const TIME_LIMIT_SECONDS = 8;
/** @type {Record<string, string>} */
const VERDICTS = {
  correct: tr("✓ Correct."),
  wrong: tr("✗ Not yet."),
  unreadable: tr("? Not understood."),
  unanswered: tr("○ Not answered yet."),
  waiting: tr("Working…"),
  failed: tr("Not checked."),
};

/** @param {string} name */
export const siteModule = (name) => import(new URL(`_static/svmlib/${name}`, location.href).href);

/**
 * Null on a page that was opened from a file, or that has no Python beside it.
 * @type {Promise<typeof import("../../../site/static/python.mjs").readersPython | null>}
 */
export const python = location.protocol.startsWith("http")
  ? sitePython().catch(() => null)
  : Promise.resolve(null);

async function sitePython() {
  const [language] = document.documentElement.lang.split("-");
  // The words of the website's scripts. Beside an earlier website, English will do for them.
  if (language !== "en") await siteModule(`${language}/messages.js`).catch(() => {});
  return (await siteModule("python.mjs")).readersPython;
}

/** Attempts go one by one, so that a spoilt Python is replaced before the next begins. */
let last = /** @type {Promise<unknown>} */ (Promise.resolve());

/**
 * Never rejects.
 * @param {object} request
 * @returns {Promise<Result>}
 */
export function attempt(request) {
  const result = last.then(() => ask(request));
  last = result;
  return result;
}

/** @param {object} request */
async function ask(request) {
  const interpreter = await python;
  if (!interpreter) return { status: "failed" };
  let isTimed = false;
  try {
    // An empty answer goes first, so that loading the exercises is not timed.
    await interpreter.call(ATTEMPT, { ...request, answer: "", others: {} });
    isTimed = true;
    const result = await interpreter.call(ATTEMPT, request, { timeout: TIME_LIMIT_SECONDS * 1000 });
    if (result.spoilt) interpreter.renew();
    return result;
  } catch (thrown) {
    const error = /** @type {Error} */ (thrown);
    if (isTimed && error.name === "TimeoutError") {
      const detail = tr("Your code was stopped after {seconds} seconds.", { seconds: TIME_LIMIT_SECONDS });
      return { status: "wrong", detail, hint: tr("Look for a loop that never ends.") };
    }
    if (isTimed) interpreter.renew();
    const detail = tr("Python failed ({error}). Your answer is kept, and you can hand it in.", { error: error.message });
    return { status: "failed", detail };
  }
}

/** @param {Result} result */
export function paragraphs({ status, detail = "", hint, printed }) {
  const [summary, ...lines] = detail.split("\n");
  const parts = /** @type {HTMLElement[]} */ ([element("p", {}, element("strong", {}, VERDICTS[status] ?? ""), " ", summary)]);
  if (lines.length) parts.push(element("pre", { tabIndex: 0 }, lines.join("\n")));
  if (hint) parts.push(element("p", {}, tr("Hint: {hint}", { hint })));
  if (printed) parts.push(element("pre", { tabIndex: 0, className: "printed" }, printed));
  return parts;
}
