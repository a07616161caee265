// @ts-check
// Saves each change on the marking page. Requests go one at a time, so the last change wins.

const TYPING_PAUSE = 600;

/** @type {Record<string, string>} */
const words = JSON.parse(document.querySelector("#words")?.textContent ?? "{}");
const tr = (/** @type {string} */ text) => words[text] ?? text;

/** @type {Set<HTMLFormElement>} */
const unsaved = new Set();
let queue = Promise.resolve();

/**
 * @param {string} action
 * @param {object} body
 * @param {HTMLOutputElement} output
 * @returns {Promise<boolean>} Whether it was done.
 */
async function send(action, body, output) {
  let done = false;
  /** @type {string} */
  let text;
  try {
    const reply = await fetch(action, { method: "POST", body: JSON.stringify(body) });
    [done, text] = [reply.ok, await reply.text()];
  } catch {
    text = tr("svmlib mark has stopped. Start it again, and open the address that it prints.");
  }
  output.textContent = done ? text : tr("Not saved: {reason}").replace("{reason}", () => text);
  output.classList.toggle("failed", !done);
  return done;
}

function countWaiting() {
  const badge = /** @type {HTMLElement} */ (document.querySelector("nav [aria-current] b"));
  const count = document.querySelectorAll("form.waiting").length;
  badge.textContent = String(count);
  badge.hidden = !count;
}

/**
 * @param {HTMLFormElement} form
 * @returns {() => void} Saves the form now, if it has changed.
 */
function watch(form) {
  const value = /** @type {HTMLInputElement} */ (form.querySelector("[name=value]"));
  const comment = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const ticks = [...form.querySelectorAll("input")].filter((input) => input.type === "checkbox");
  const needsPoints = form.classList.contains("waiting") || !value.placeholder;
  let timer = 0;

  function decision() {
    // Points that were typed with no line ticked say nothing about the rubric.
    const usesRubric = ticks.some((tick) => tick.checked) || value.value.trim() === "0";
    const rubric = usesRubric ? ticks.map((tick) => (tick.checked ? "yes" : "no")).join(" ") : "";
    return { ...form.dataset, value: value.value, comment: comment.value, rubric };
  }

  function save() {
    clearTimeout(timer);
    queue = queue.then(async () => {
      const sent = decision();
      if (!unsaved.has(form) || !(await send("decide", sent, output))) return;
      if (JSON.stringify(sent) === JSON.stringify(decision())) unsaved.delete(form);
      form.classList.toggle("decided", Boolean(sent.value));
      form.classList.toggle("waiting", needsPoints && !sent.value);
      countWaiting();
    });
  }

  form.addEventListener("input", (event) => {
    unsaved.add(form);
    output.textContent = "";
    clearTimeout(timer);
    const isTick = ticks.some((tick) => tick === event.target);
    if (isTick) {
      value.value = String(ticks.reduce((sum, tick) => sum + +tick.checked * +tick.value, 0));
    }
    timer = setTimeout(save, isTick ? 0 : TYPING_PAUSE);
  });
  form.addEventListener("change", save);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    unsaved.add(form);
    save();
  });
  return save;
}

const savers = [...document.forms].map(watch);
const said = /** @type {HTMLOutputElement} */ (document.querySelector("#said"));

/** @returns {Promise<boolean>} Whether every change is now saved. */
async function saveAll() {
  savers.forEach((save) => save());
  await queue;
  const [failed] = unsaved;
  failed?.scrollIntoView();
  return !failed;
}

document.querySelector("#write")?.addEventListener("click", async () => {
  said.textContent = tr("Writing…");
  if (await saveAll()) await send("write", {}, said);
  else said.textContent = tr("Nothing was written, since a change is not saved.");
});

// A mark that was just typed is saved before the next question opens.
document.querySelector("nav")?.addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || !unsaved.size) return;
  event.preventDefault();
  if (await saveAll()) location.assign(link.href);
  else said.textContent = tr("Mend the change that is not saved, and then move on.");
});

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
