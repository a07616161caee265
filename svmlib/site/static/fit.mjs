// @ts-check
// The page on which a reader fits a file. svmlib/study/page.py does the work.

import { FileForm, part } from "./fit-form.mjs";
import { joined, tr } from "./language.mjs";

/** @typedef {{name: string, kind: string, values: string}} Column */

const root = /** @type {HTMLElement} */ (document.querySelector(".svm-fit"));
const megabytes = Number(root.dataset.megabytes);
const training = new FileForm(part(root, "training"), megabytes, look);
const fresh = new FileForm(part(root, "new"), megabytes, predict);
const frame = /** @type {HTMLIFrameElement} */ (root.querySelector("iframe"));
/** The last model that was fitted, zipped, in base 64. */
let model = "";
/** Whether new rows came while Python was busy with the training file. */
let areRowsWaiting = false;

const select = (/** @type {string} */ name) =>
  /** @type {HTMLSelectElement} */ (training.root.elements.namedItem(name));
const uses = () => [...part(root, "columns").querySelectorAll("select")];
const stem = (/** @type {string} */ name) => name.replace(/\.[^.]*$/, "");
const rowCount = (/** @type {number} */ n) => (n === 1 ? tr("1 row") : tr("{n} rows", { n: n.toLocaleString("en") }));

async function look() {
  if (!training.file) return;
  part(root, "plan").hidden = true;
  part(root, "fit").hidden = false;
  const options = { ...training.options(), label: undefined, group: undefined, time: undefined };
  const reply = await training.ask("look", { options });
  part(root, "fit").textContent = reply ? tr("Fit and test") : tr("Read the file again");
  if (reply) {
    showColumns(reply.columns);
    const [rows, n] = [rowCount(reply.rows), reply.columns.length];
    const size = n === 1 ? tr("{rows} and 1 column.", { rows }) : tr("{rows} and {n} columns.", { rows, n });
    training.say([size, ...reply.notes].join("\n"));
  }
  if (areRowsWaiting) await predict();
}

/**
 * What the reader chose for a column of the same name still holds.
 * @param {Column[]} columns
 */
function showColumns(columns) {
  for (const [name, none] of Object.entries({ label: tr("choose…"), group: tr("no"), time: tr("no") })) {
    const chosen = select(name).value;
    const options = columns.map((c) => new Option(c.name, c.name, false, c.name === chosen));
    select(name).replaceChildren(new Option(none, ""), ...options);
  }
  const changed = new Map(changedUses().map((use) => [use.dataset.column, use.value]));
  const template = /** @type {HTMLTemplateElement} */ (part(root, "column"));
  const rows = columns.map(({ name, kind, values }) => {
    const row = /** @type {Element} */ (template.content.children[0].cloneNode(true));
    row.querySelector("b")?.append(name);
    row.querySelector("small")?.append(values);
    const use = /** @type {HTMLSelectElement} */ (row.querySelector("select"));
    Object.assign(use.dataset, { column: name, guess: kind });
    use.value = changed.get(name) ?? kind;
    return row;
  });
  part(root, "columns").replaceChildren(...rows);
  hideLabel();
  part(root, "plan").hidden = false;
}

const changedUses = () => uses().filter((use) => use.value !== use.dataset.guess);

function hideLabel() {
  for (const use of uses()) {
    use.disabled = use.dataset.column === select("label").value;
    use.parentElement?.toggleAttribute("hidden", use.disabled);
  }
}

async function fit() {
  const { label, ...options } = training.options();
  if (!label) {
    select("label").focus();
    return training.say(tr("Choose the column to predict."), true);
  }
  /** @type {Record<string, string[]>} */
  const kinds = {};
  for (const use of changedUses().filter((use) => !use.disabled)) {
    (kinds[use.value] ??= []).push(String(use.dataset.column));
  }
  const name = String(training.file?.name);
  const book = new URL(String(document.documentElement.dataset.content_root), location.href).href;
  const reply = await training.ask("fit", { label, book, options: { ...options, ...kinds } });
  if (reply) showModel(reply, String(label), name);
  await predict();
}

/**
 * @param {{model: string, verdict: string, cautions: string[], report: string,
 *   answers: {csv: string}, notes: string[]}} reply
 * @param {string} label
 * @param {string} name The file's.
 */
function showModel(reply, label, name) {
  training.say([tr("Done."), ...reply.notes].join("\n"));
  model = reply.model;
  part(root, "title").textContent = tr("A model of “{label}”, from {file}", { label, file: name });
  part(root, "verdict").textContent = reply.verdict;
  part(root, "cautions").textContent = reply.cautions.join("\n");
  offer("save-report", `${stem(name)}-report.html`, reply.report);
  offer("save-model", `${stem(name)}-model.zip`, Uint8Array.from(atob(model), (c) => c.charCodeAt(0)));
  offerPredictions("save-own", name, reply.answers.csv);
  frame.srcdoc = `${reply.report}<base target="_blank"><style>body { margin: 0; padding: 0 2px; }</style>`;
  part(root, "result").hidden = false;
  part(root, "title").focus();
}

async function predict() {
  if (!fresh.file) return;
  part(root, "answers").hidden = true;
  areRowsWaiting = training.isBusy;
  if (areRowsWaiting) return fresh.say(tr("These rows will be answered when the work above has ended."));
  const { name } = fresh.file;
  const reply = await fresh.ask("predict", { model, options: fresh.options() });
  if (!reply) return;
  const far = reply.far ? tr("Unlike the training rows, and marked “far”: {rows}.", { rows: rowCount(reply.far) }) : "";
  const made = reply.rows === 1 ? tr("1 prediction.") : tr("{n} predictions.", { n: reply.rows.toLocaleString("en") });
  fresh.say([joined(made, far), ...reply.notes].join("\n"));
  offerPredictions("save-new", name, reply.csv);
  const table = /** @type {HTMLTableElement} */ (part(root, "preview"));
  table.replaceChildren();
  for (const [index, cells] of reply.preview.entries()) {
    const row = table.insertRow();
    for (const text of cells) row.appendChild(document.createElement(index ? "td" : "th")).append(text);
  }
  part(root, "answers").hidden = false;
}

/**
 * @param {string} link
 * @param {string} filename
 * @param {BlobPart} content
 */
function offer(link, filename, content) {
  const anchor = /** @type {HTMLAnchorElement} */ (part(root, link));
  URL.revokeObjectURL(anchor.href);
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = filename;
}

/**
 * The mark at the start makes Excel read the file as UTF-8.
 * @param {string} link
 * @param {string} source
 * @param {string} csv
 */
const offerPredictions = (link, source, csv) =>
  offer(link, `${stem(source)}-predictions.csv`, `\ufeff${csv}`);

training.root.addEventListener("submit", (event) => {
  event.preventDefault();
  if (part(root, "plan").hidden) look();
  else fit();
});
fresh.root.addEventListener("submit", (event) => event.preventDefault());
part(root, "reading").onchange = look;
fresh.root.querySelector("details")?.addEventListener("change", predict);
select("label").onchange = hideLabel;

part(root, "example").onclick = async () => {
  const reply = await training.ask("example", { file: null });
  if (!reply) return;
  training.root.reset();
  // As if the reader had chosen these already.
  showColumns([reply.label, reply.ignore].map((name) => ({ name, kind: "number", values: "" })));
  select("label").value = reply.label;
  uses()[1].value = "ignore";
  await training.take(new File([reply.text], "simulated-customers.csv"));
};

frame.onload = () => {
  const page = frame.contentDocument?.documentElement;
  if (!page) return;
  new ResizeObserver(() => (frame.style.height = `${page.offsetHeight + 4}px`)).observe(page);
  acceptDrops(page, () => fresh);
};

/**
 * A file that missed its box would otherwise replace the page, and the model with it.
 * @param {HTMLElement} area
 * @param {(target: Node) => FileForm} formFor
 */
function acceptDrops(area, formFor) {
  area.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  area.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const form = formFor(/** @type {Node} */ (event.target));
    form.root.scrollIntoView({ block: "nearest" });
    form.take(file);
  };
}

acceptDrops(document.documentElement, (target) => (part(root, "result").contains(target) ? fresh : training));
part(root, "unready").hidden = true;
training.root.hidden = false;
