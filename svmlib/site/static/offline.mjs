// @ts-check
// Has the service worker keep this page, and the whole book once the reader starts to work in it.

import { tr } from "./language.mjs";

const WORK = ".svm-figure :is(button, input), [data-cell] button, .svm-exercise form";
const SAID = {
  page: tr("This page is saved for use offline."),
  book: tr("The whole book is saved for use offline."),
  full: tr("The book could not be saved for use offline: the browser's storage is full."),
  failed: tr("The book could not be saved for use offline. Check the connection."),
};

/** @param {ServiceWorkerContainer} workers */
async function keepForOffline(workers) {
  const wish = { addresses: [location.href], python: false, whole: false };
  const send = async () => (await workers.ready).active?.postMessage(wish);
  let timer = 0;
  const sendSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(send, 500);
  };

  const line = Object.assign(document.createElement("p"), { className: "svm-offline" });
  const status = line.appendChild(document.createElement("span"));
  const button = Object.assign(document.createElement("button"), { textContent: tr("Save the whole book") });
  const wantWhole = () => {
    wish.whole = true;
    send();
  };
  button.addEventListener("click", wantWhole);
  line.append(" ", button);
  workers.addEventListener("message", ({ data: { share, saved, failed } }) => {
    const isSaving = !saved && !failed;
    line.dataset.saved = saved ?? "";
    const outcome = /** @type {keyof SAID} */ (saved ?? (failed === "QuotaExceededError" ? "full" : "failed"));
    status.textContent = isSaving ? tr("Saving the book… {percent}%", { percent: Math.round(100 * share) }) : SAID[outcome];
    button.hidden = isSaving || saved === "book";
    if (!line.isConnected) document.querySelector("footer.bd-footer-content")?.append(line);
  });
  workers.startMessages();

  const savesData = /** @type {any} */ (navigator).connection?.saveData;
  addEventListener("pointerdown", noteWork, true);
  addEventListener("input", noteWork, true);
  addEventListener("click", noteWork, true);
  /** @param {Event} event */
  function noteWork({ target }) {
    if (!wish.whole && !savesData && target instanceof Element && target.closest(WORK)) wantWhole();
  }
  addEventListener("svm-python", (event) => {
    if (!(/** @type {CustomEvent} */ (event).detail.isUp)) return;
    wish.python = true;
    sendSoon();
  });
  workers.addEventListener("controllerchange", sendSoon); // A new edition has taken over.
  addEventListener("online", sendSoon);

  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
  // Fonts and modules are named by no tag, so the page says what it has fetched.
  new PerformanceObserver((list) => {
    wish.addresses.push(...list.getEntries().map(({ name }) => name));
    sendSoon();
  }).observe({ type: "resource", buffered: true });
  await workers.register(new URL("../../offline-worker.js", import.meta.url), { updateViaCache: "none" });
}

// Without HTTPS, and in some private windows, there is no service worker. The book works online.
if (navigator.serviceWorker) keepForOffline(navigator.serviceWorker).catch(console.warn);
