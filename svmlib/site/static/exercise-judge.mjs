// @ts-check
// Asks Python for a verdict. Code runs in a Python of its own, so that it cannot harm the figures.

import { tr } from "./language.mjs";
import { python, readersPython } from "./python.mjs";

/**
 * @typedef {{ id: string, answer: string, others: Record<string, string> }} Request
 *
 * @typedef {object} Result
 * @property {"correct" | "wrong" | "unreadable" | "unanswered" | "waiting" | "failed"} status
 * @property {string} [detail]
 * @property {string} [hint]
 * @property {string} [printed]
 * @property {string[]} [steps] Present if no known mistake explains a wrong answer.
 * @property {boolean} [spoilt] The code may have changed its Python for good.
 * @property {boolean} [stopped] It ran out of time.
 */

const CHECK = "svmlib.grading.practice.page:check_typed";
const TIME_LIMIT_SECONDS = 8;
const PATIENCE_MS = 700;

/** Checks of code go one by one, so that a spoilt Python is replaced before the next begins. */
let lastCodeCheck = /** @type {Promise<unknown>} */ (Promise.resolve());

/** Starts Python while the reader types. If it cannot start, the check will say so. */
export const prepareForCode = () => Promise.allSettled([readersPython.start()]);

/**
 * Never rejects. `report` hears how the wait is going.
 * @param {Request} request
 * @param {boolean} isCode
 * @param {(progress: Result) => void} report
 * @returns {Promise<Result>}
 */
export function judge(request, isCode, report) {
  report({ status: "waiting" });
  if (!isCode) return ask(python, request, report);
  const result = lastCodeCheck.then(async () => {
    const first = await ask(readersPython, request, report);
    // The endless loop may be in an earlier answer that this one calls. The book can lend those.
    const mayBorrow = first.stopped && Object.keys(request.others).length > 0;
    return mayBorrow ? ask(readersPython, { ...request, others: {} }, report) : first;
  });
  lastCodeCheck = result;
  return result;
}

/**
 * @param {typeof python} interpreter
 * @param {Request} request
 * @param {(progress: Result) => void} report
 * @returns {Promise<Result>}
 */
async function ask(interpreter, request, report) {
  const starting = tr("Python is starting, which takes a few seconds.");
  const slow = setTimeout(() => report({ status: "waiting", detail: starting }), PATIENCE_MS);
  let isTimed = false;
  try {
    // An empty answer goes first, so that loading the exercises is not timed.
    await interpreter.call(CHECK, { id: request.id, answer: "" }).finally(() => clearTimeout(slow));
    report({ status: "waiting" });
    isTimed = interpreter === readersPython;
    const result = await interpreter.call(CHECK, request, isTimed ? { timeout: TIME_LIMIT_SECONDS * 1000 } : {});
    if (result.spoilt) interpreter.renew();
    return result;
  } catch (thrown) {
    const error = /** @type {Error} */ (thrown);
    if (isTimed && error.name === "TimeoutError") {
      const detail = tr("Your code was stopped after {seconds} seconds.", { seconds: TIME_LIMIT_SECONDS });
      return { status: "wrong", detail, hint: tr("Look for a loop that never ends."), stopped: true };
    }
    if (isTimed) interpreter.renew(); // The reader's code has broken the checker itself.
    const detail =
      error.name === "StartError"
        ? tr("Python could not start ({cause}). Try again.", { cause: error.message })
        : tr("Python failed ({cause}). Try again.", { cause: error.message });
    return { status: "failed", detail };
  }
}
