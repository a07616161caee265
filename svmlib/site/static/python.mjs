// A Python in a worker, which takes one call at a time.

import { language, tr } from "./language.mjs";

const START_LIMIT_MS = 180_000;
const CALL_LIMIT_MS = 30_000;

class Python {
  #worker = null;
  #started = null;
  #queue = Promise.resolve();
  #abandon = null;

  /** Resolves when Python can take calls, and rejects if it cannot be loaded. */
  start() {
    this.#started ??= (async () => {
      this.#worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module", name: language });
      this.#report({ share: 0 });
      await this.#reply(START_LIMIT_MS, ({ share }) => this.#report({ share }));
      this.#report({ isUp: true });
    })().catch((error) => {
      this.#stop();
      this.#report({ isUp: false });
      throw Object.assign(new Error(error.message), { name: "StartError" });
    });
    return this.#started;
  }

  /**
   * Call "module:function" with one JSON value. A call that outlasts `timeout` milliseconds
   * rejects with a TimeoutError, and later calls get a new interpreter. `printed` hears the text
   * that a cell prints, as it comes.
   */
  call(name, argument, { timeout = CALL_LIMIT_MS, printed = (_text) => {} } = {}) {
    const result = this.#queue.then(async () => {
      await this.start();
      this.#worker.postMessage({ name, argument: JSON.stringify(argument) });
      try {
        return JSON.parse(await this.#reply(timeout, ({ news }) => printed(news)));
      } catch (error) {
        if (error.fatal) {
          this.#stop();
          this.start().catch(() => {}); // The next call reports a failure to restart.
        }
        throw error;
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Later calls get a new interpreter. */
  renew() {
    this.#queue = this.#queue.then(() => {
      this.#stop();
      this.start().catch(() => {});
    });
  }

  /** Ends the call, or the start, that is under way. Later calls get a new interpreter. */
  interrupt() {
    this.#abandon?.();
  }

  /** For loading.mjs and offline.mjs. */
  #report(news) {
    dispatchEvent(new CustomEvent("svm-python", { detail: { python: this, ...news } }));
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = this.#started = null;
  }

  #reply(limit, hear) {
    let timer;
    return new Promise((resolve, reject) => {
      const fail = (message, details) => reject(Object.assign(new Error(message), details));
      const late = tr("Python did not answer within {seconds} seconds", { seconds: limit / 1000 });
      timer = setTimeout(() => fail(late, { name: "TimeoutError", fatal: true }), limit);
      this.#abandon = () => fail(tr("it was stopped"), { name: "AbortError", fatal: true });
      this.#worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message ?? tr("its script could not be fetched"), { fatal: true });
      };
      this.#worker.onmessage = ({ data, data: { news, result, error, fatal } }) =>
        news ? hear(data) : error === undefined ? resolve(result) : fail(error, { fatal });
    }).finally(() => clearTimeout(timer));
  }
}

/** Runs only the book's code: figures, and the checks of numbers and letters. */
export const python = new Python();
/** Runs the reader's code, which may loop or break it. It starts when first needed. */
export const readersPython = new Python();
/** Runs the chapter's cells, and keeps their variables. It starts when first needed. */
export const cellsPython = new Python();
