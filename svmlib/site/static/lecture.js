// @ts-check
// The buttons of lecture mode. What they do is fetched at the first click.
/* global tr */

(() => {
  const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);

  /** @param {"present" | "enlarge" | "offerExport"} action @param {...unknown} details */
  async function run(action, ...details) {
    // Browsers give the full screen only at once after a click, and an iPhone never does.
    if (action !== "offerExport" && navigator.userActivation?.isActive) {
      document.documentElement.requestFullscreen?.().catch(() => {});
    }
    try {
      const lecture = await import(new URL("lecture-mode.mjs", src).href);
      await lecture[action](...details);
    } catch (error) {
      if (document.fullscreenElement) await document.exitFullscreen();
      alert(tr("This needs the page to come from a web server that is within reach. ({cause})", { cause: error }));
    }
  }

  const query = new URLSearchParams(location.search);
  for (const figure of document.querySelectorAll(".svm-figure, .svm-plots")) {
    const name = figure.id.replace("figure-", "");
    const embed = new URL(`${dataset.embeds}${name}.html`, location.href);
    const tools =
      figure.querySelector(".svm-footer") ??
      figure.appendChild(Object.assign(document.createElement("div"), { className: "svm-plot-tools" }));
    for (const [action, text] of /** @type {const} */ ([["offerExport", tr("Save or embed")], ["enlarge", tr("Full screen")]])) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: text });
      button.dataset.lecture = action;
      button.onclick = () => run(action, figure, embed);
      tools.append(button);
    }
    if (query.get("figure") === name) run("enlarge", figure);
  }
  document.querySelector(".btn-slides")?.addEventListener("click", (event) => {
    event.preventDefault();
    run("present", 1);
  });
  if (query.has("slide")) run("present", Number(query.get("slide")));
})();
