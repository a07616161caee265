// @ts-check
// A Python for the reader's own file. Its calls have no time limit, report progress, and can be stopped.

import { language, tr } from "./language.mjs";

/** @typedef {(news: string) => void} Say */

export class StoppablePython {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {((error: Error) => void) | null} */
  #abandon = null;

  /**
   * Call a function of svmlib.study.page. A call that is still running is stopped first.
   * @param {string} name
   * @param {object} request
   * @param {Say} say
   * @returns {Promise<any>}
   */
  async call(name, request, say) {
    this.stop();
    if (!this.#worker) {
      say(tr("Loading Python"));
      this.#worker = new Worker(new URL("fit-worker.mjs", import.meta.url), { type: "module", name: language });
      await this.#reply(this.#worker, say);
      await this.#send("prepare", {}, say).catch((error) => {
        if (error.name !== "AbortError") this.#end();
        throw error;
      });
    }
    say(tr("Reading the file"));
    return this.#send(name, request, say);
  }

  /**
   * @param {string} name
   * @param {object} request
   * @param {Say} say
   */
  async #send(name, request, say) {
    const worker = /** @type {Worker} */ (this.#worker);
    worker.postMessage({ name: `svmlib.study.page:${name}`, argument: JSON.stringify(request) });
    const reply = JSON.parse(await this.#reply(worker, say));
    if (reply.problem) throw Object.assign(new Error(reply.problem), { name: "Refusal" });
    return reply;
  }

  /** The running call, if there is one, rejects with an AbortError. */
  stop() {
    if (!this.#abandon) return;
    this.#abandon(new DOMException(tr("Stopped."), "AbortError"));
    this.#end();
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = this.#abandon = null;
  }

  /**
   * @param {Worker} worker
   * @param {Say} say
   * @returns {Promise<string>}
   */
  #reply(worker, say) {
    return new Promise((resolve, reject) => {
      this.#abandon = reject;
      worker.onerror = (event) => {
        event.preventDefault();
        this.#end();
        reject(new Error(event.message ?? tr("its script could not be fetched")));
      };
      worker.onmessage = ({ data: { news, result, error, fatal } }) => {
        if (news) return say(news);
        this.#abandon = null;
        if (fatal) this.#end();
        if (error === undefined) resolve(result);
        else reject(new Error(error));
      };
    });
  }
}
