// @ts-check
// The service worker. The network answers when it can, and the stored edition when it cannot.
// A file is stored only if it has the edition's hash, so two editions are never mixed in the store.
// Each language has a list of its own in its folder, which is "" for English.

/**
 * @typedef {object} Edition As extensions/offline.py writes it. Paths start at the site's root.
 * @property {Record<string, string>} hashes
 * @property {Record<string, string[]>} pages The addresses that each page loads.
 * @property {string[]} python
 * @property {Record<string, string>} titles As HTML.
 * @property {string} apology The start of the page that stands in for one that is not saved.
 * @property {Record<string, string>} [translations] The hash of the list in each other folder.
 *
 * @typedef {{ addresses: string[], python: boolean, whole: boolean }} Wish The page comes first.
 */

const EDITION_HASH = "sha256-…"; // The build fills this in.
const EDITION = "offline.json";
const WHOLE = "offline-whole-book"; // An empty entry, which says that all of a language is to be kept.
const AT_ONCE = 4;

const worker = /** @type {any} */ (self);
const ROOT = /** @type {string} */ (worker.registration.scope);
const STORE_PREFIX = `svmlib-book ${ROOT} `;
const STORE = STORE_PREFIX + EDITION_HASH;
// This computer is slow only while it rebuilds the book, and then the new one is worth the wait.
const PATIENCE_MS = ["localhost", "127.0.0.1"].includes(location.hostname) ? 600_000 : 4000;

/** @param {string} address */
function pathOf(address) {
  const { origin, pathname } = new URL(address, ROOT);
  return decodeURI((origin + pathname).replace(ROOT, "")).replace(/(^|\/)$/, "$1index.html");
}

/** @returns {Promise<Edition | undefined>} @param {Cache} store */
const editionIn = async (store, folder = "") => (await store.match(folder + EDITION))?.json();
/** @param {Edition | undefined} english */
const foldersOf = (english) => [...Object.keys(english?.translations ?? {}), ""];
/** @param {Edition | undefined} english @param {string} address */
const folderOf = (english, address) => foldersOf(english).find((folder) => pathOf(address).startsWith(folder));
/** @param {Cache} store */
const pathsIn = async (store) => new Set((await store.keys()).map(({ url }) => pathOf(url)));
const olderStores = async () => (await caches.keys()).filter((name) => name.startsWith(STORE_PREFIX) && name !== STORE);

/**
 * From the browser's cache, if that has the right version.
 * @param {Cache} store
 * @param {string} address
 * @param {string} integrity
 */
async function download(store, address, integrity) {
  const response = await fetch(address, { integrity, cache: "force-cache" }).catch(() =>
    fetch(address, { integrity, cache: "reload" }),
  );
  // A response that was redirected could not be used to open a page.
  await store.put(pathOf(address), new Response(response.body, response));
}

/** @returns {Promise<[Cache, Edition]>} */
async function open(folder = "") {
  const store = await caches.open(STORE);
  if (!(await store.match(folder + EDITION))) {
    const hash = folder ? String((await open())[1].translations?.[folder]) : EDITION_HASH;
    await download(store, folder + EDITION, hash);
  }
  return [store, /** @type {Edition} */ (await editionIn(store, folder))];
}

/**
 * @param {Wish} wish
 * @param {string} [folder]
 * @param {(share: number) => void} [report]
 * @returns {Promise<boolean>} Whether the whole book is now stored.
 */
async function keep({ addresses, python, whole }, folder = "", report = undefined) {
  const [store, { hashes, pages, python: pythonFiles }] = await open(folder);
  if (whole) await store.put(folder + WHOLE, new Response());
  const stored = await pathsIn(store);
  const wanted = [...(stored.has(folder + WHOLE) ? Object.keys(hashes) : []), ...addresses];
  wanted.push(...wanted.flatMap((address) => pages[pathOf(address)] ?? []), ...(python ? pythonFiles : []));
  const byPath = new Map(wanted.map((address) => [pathOf(address), address]));
  const missing = [...byPath].filter(([path]) => path in hashes && !stored.has(path));
  const count = missing.length;
  const work = async () => {
    for (let next; (next = missing.pop()); report?.(1 - missing.length / count)) {
      await download(store, next[1], hashes[next[0]]);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return stored.has(folder + WHOLE);
}

/** Stores the new version of all that was stored. If that fails, the old edition stays whole. */
async function install() {
  const [, english] = await open();
  for (const name of await olderStores()) {
    for (const folder of foldersOf(english)) await renew(await caches.open(name), folder);
  }
  await worker.skipWaiting();
}

/** @param {Cache} older @param {string} folder */
async function renew(older, folder) {
  const [paths, before] = [await pathsIn(older), await editionIn(older, folder)];
  if (!before) return;
  const [store, edition] = await open(folder);
  for (const path of paths) {
    const same = path in edition.hashes && edition.hashes[path] === before.hashes[path];
    const response = same && (await older.match(path));
    if (response) await store.put(path, response);
  }
  const python = before.python.every((address) => paths.has(pathOf(address)));
  await keep({ addresses: [...paths], python, whole: paths.has(folder + WHOLE) }, folder);
}

async function activate() {
  await Promise.all((await olderStores()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const stored = () => caches.match(pathOf(request.url), { cacheName: STORE });
  const network = fetch(request).then(async (live) => (live.status >= 500 && (await stored())) || live);
  const ifSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)).then(stored);
  try {
    return (await Promise.race([network, ifSlow])) ?? (await network);
  } catch {
    return (await stored()) ?? (request.mode === "navigate" ? notSaved(request.url) : Response.error());
  }
}

/** In the language of the page that was asked for, if the reader has used it. @param {string} address */
async function notSaved(address) {
  const store = await caches.open(STORE);
  const [paths, english] = [await pathsIn(store), await editionIn(store)];
  const editions = await Promise.all(foldersOf(english).map((folder) => editionIn(store, folder)));
  const saved = editions.flatMap((one) => Object.entries(one?.titles ?? {})).filter(([path]) => paths.has(path));
  const links = saved.map(([path, title]) => `<li><a href="${ROOT}${encodeURI(path)}">${title}</a>`);
  const { apology = "" } = (await editionIn(store, folderOf(english, address))) ?? english ?? {};
  const page = `${apology}<ul>${links.join("")}</ul>`;
  return new Response(page, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Wishes are met one by one, so that no file is fetched twice. @type {Promise<unknown>} */
let keeping = Promise.resolve();

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => {
  const { url, method } = event.request;
  if (url.startsWith(ROOT) && ["GET", "HEAD"].includes(method)) event.respondWith(answer(event.request));
};
worker.onmessage = (/** @type {any} */ event) => {
  const tell = (/** @type {object} */ news) => event.source.postMessage(news);
  keeping = keeping
    .then(() => open())
    .then(([, english]) => folderOf(english, event.data.addresses[0]))
    .then((folder) => keep(event.data, folder, (share) => event.data.whole && tell({ share })))
    .then(
      (whole) => tell({ saved: whole ? "book" : "page" }),
      (error) => tell({ failed: error.name }),
    );
  event.waitUntil(keeping);
};
