// Small comforts on every page.

// A formula or a listing that scrolls sideways must be within reach of the keyboard.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.matches("article")) continue;
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else if (target.matches("div.math")) target.removeAttribute("tabindex");
    }
    document.documentElement.dataset.scrollersReady = "true";
  });
  const scrollers = "article, article :is(div.math, pre, .output, .pst-scrollable-table-container)";
  for (const block of document.querySelectorAll(scrollers)) watcher.observe(block);
});

// On a phone the contents are a drawer, which would go on covering the section that was chosen.
for (const drawer of document.querySelectorAll('dialog[id$="-sidebar-modal"]')) {
  drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
}

// The Enter that ends an input method's composition must not also send the form.
addEventListener(
  "keydown",
  (event) => event.key === "Enter" && isComposing(event) && event.target.matches("input") && event.preventDefault(),
  true,
);

// The generic label that myst-nb gives a folded cell hides its visible text from screen readers.
for (const summary of document.querySelectorAll("details.hide > summary")) {
  summary.removeAttribute("aria-label");
}

// Paper is white, whatever the screen's theme, and cannot be unfolded.
addEventListener("beforeprint", () => {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  const folded = document.querySelectorAll("details.answer:not([open])");
  dataset.theme = "light";
  for (const answer of folded) answer.open = true;
  const restore = () => {
    dataset.theme = theme;
    for (const answer of folded) answer.open = false;
  };
  addEventListener("afterprint", restore, { once: true });
});
