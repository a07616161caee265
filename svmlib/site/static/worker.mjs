// Runs Python off the page's thread. Each message names a function and gives it one JSON value.

import { language, tr } from "./language.mjs";

const DISPATCH = `
import json, pkgutil

def dispatch(name, argument):
    return json.dumps(pkgutil.resolve_name(name)(json.loads(argument)), allow_nan=False)

dispatch
`;

async function download(address, options) {
  const response = await fetch(new URL(address, import.meta.url), options);
  if (!response.ok) throw new Error(tr("{address} answered {status}", { address, status: response.status }));
  return response;
}

const lastLine = (error) => String(error.message).trim().split("\n").at(-1);

async function startPyodide(address) {
  const indexURL = new URL(address, import.meta.url).href;
  // Pyodide only logs a failure to get its WebAssembly, and then waits for ever.
  const [{ loadPyodide }] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    download(`${indexURL}pyodide.asm.wasm`, { method: "HEAD" }),
  ]);
  const pyodide = await loadPyodide({ indexURL });
  // WebKit ends a worker only while it runs JavaScript. Polling this buffer makes Python do so.
  pyodide.setInterruptBuffer(new Int32Array(1));
  return pyodide;
}

/** Tells the page how much has arrived, until the function that it returns is called. */
function reportDownloads(total) {
  const plainFetch = fetch;
  let [arrived, told, isOver] = [0, 0, false];
  const count = (chunk) => {
    const share = Math.min(1, (arrived += chunk.length) / total);
    if (isOver || share < told + 0.02) return;
    told = share;
    postMessage({ news: tr("Loading Python ({percent}%)", { percent: Math.round(100 * share) }), share });
  };
  // Pyodide fetches its own files. It gets the very response, or the browser would compile it anew.
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    response.clone().body?.pipeTo(new WritableStream({ write: count })).catch(() => {});
    return response;
  };
  return () => ([self.fetch, isOver] = [plainFetch, true]);
}

async function start() {
  const manifest = await (await download("runtime.json", { cache: "no-cache" })).json();
  const words = manifest.languages?.[language];
  if (words) await import(`./${language}/messages.js`).catch(() => {}); // English will do for these.
  const endReports = reportDownloads(manifest.bytes);
  const [pyodide, ...archives] = await Promise.all([
    startPyodide(manifest.pyodide),
    ...manifest.archives.concat(words ?? []).map(async (address) => (await download(address)).arrayBuffer()),
  ]).finally(endReports);
  postMessage({ news: tr("Starting Python"), share: 1 });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.runPython("import svmlib");
  if (words) pyodide.pyimport("svmlib.language").use_language(language);
  const dispatch = pyodide.runPython(DISPATCH);
  const unfetched = new Map(Object.entries(manifest.on_demand));
  const wantedBy = (message) => [...unfetched.keys()].find((module) => message.includes(module));
  pyodide.registerJsModule("svm_page", {
    printed: (news) => news && postMessage({ news }),
    can_fetch: (message) => Boolean(wantedBy(message)),
  });
  pyodide.runPython("import svm_page");
  // A package that few readers need is fetched when a call fails for want of it.
  return async function answer(name, argument) {
    try {
      return dispatch(name, argument);
    } catch (error) {
      const cause = String(error.message).match(/^(Import|ModuleNotFound)Error: .*/gm)?.at(-1);
      const wanted = error.type?.match(/^(Import|ModuleNotFound)Error$/) && wantedBy(cause ?? "");
      if (!wanted) throw error;
      const archive = await download(unfetched.get(wanted))
        .then((response) => response.arrayBuffer())
        .catch(() => {
          const message = tr("{name} could not be fetched. Check the connection, and try again.", { name: wanted });
          throw Object.assign(new Error(message), { name: "PythonError" });
        });
      unfetched.delete(wanted);
      pyodide.unpackArchive(archive, "zip", { extractDir });
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
      return answer(name, argument);
    }
  };
}

try {
  const dispatch = await start();
  onmessage = async ({ data: { name, argument } }) => {
    try {
      postMessage({ result: await dispatch(name, argument) });
    } catch (error) {
      // Anything but a Python exception means that the interpreter itself is broken.
      const fatal = error.name !== "PythonError";
      postMessage({ error: lastLine(error), fatal });
    }
  };
  postMessage({});
} catch (error) {
  postMessage({ error: String(error.message ?? error), fatal: true });
}
