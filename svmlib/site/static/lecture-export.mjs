// @ts-check
// The dialogue that saves a figure as a picture, or gives the HTML that embeds it.

import { tr } from "./language.mjs";
import { button, element, measured } from "./lecture-parts.mjs";
import { asPng, asSvg } from "./lecture-picture.mjs";

/** @typedef {import("./lecture-parts.mjs").BookFigure} BookFigure */

/** A figure is tallest at about these widths, among those of a course page on a laptop. */
const FRAME_WIDTHS = [640, 832];
/** For the line of credit, and for a note that some states add. */
const FRAME_SLACK = 80;
const HOLDS_FILE = tr(
  "The code holds data from your file. Anyone who sees the page can read the values of the " +
    "points shown, and the names of their columns and classes.",
);
const ONLY_HERE =
  tr("This address works on this computer only. For a course page, take the code from the published site.");

/** @param {BookFigure} figure @param {URL} page The page that holds this figure alone. */
export function offerExport(figure, page) {
  if (document.querySelector("dialog.svm-export")) return;
  const status = Object.assign(element("p"), { role: "status" });
  const link = figure.svmLink?.();
  const code = Object.assign(element("textarea"), {
    value: frameFor(figure, new URL(link?.isChanged ? link.hash : "", page)),
    readOnly: true,
    rows: 5,
    onfocus: () => code.select(),
  });

  /** @param {(figure: BookFigure) => Promise<Blob>} draw @param {string} suffix */
  const save = async (draw, suffix) => {
    try {
      const href = URL.createObjectURL(await draw(figure));
      Object.assign(element("a"), { href, download: `${figure.id}.${suffix}` }).click();
      status.textContent = tr("{file} is in your downloads.", { file: `${figure.id}.${suffix}` });
    } catch (error) {
      status.textContent = tr("The picture could not be made ({cause}). Reload the page, and try again.", { cause: error });
    }
  };
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(code.value);
      status.textContent = tr("Copied. Paste it into your course page's HTML editor.");
    } catch {
      code.focus();
      status.textContent = tr("The code is selected. Copy it, and paste it into your course page's HTML editor.");
    }
  };
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(page.hostname);
  const cautions = [link?.holdsFile ? HOLDS_FILE : "", isLocal ? ONLY_HERE : ""].filter(Boolean);
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    "svm-export",
    element("p", "", tr("Save the figure as it is now.")),
    element("div", "", button(tr("Download SVG"), () => save(asSvg, "svg")), button(tr("Download PNG"), () => save(asPng, "png"))),
    element("label", "", tr("Or embed it in a course page with this HTML."), code),
    ...cautions.map((text) => element("p", "svm-caution", text)),
    element("div", "", button(tr("Copy the code"), copy), button(tr("Done"), () => dialog.close())),
    status,
  );
  dialog.ariaLabel = tr("Save or embed");
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {BookFigure} figure @param {URL} address */
function frameFor(figure, address) {
  const heights = FRAME_WIDTHS.map((width) => measured(figure, width, (copy) => copy.offsetHeight));
  const frame = element("iframe");
  const attributes = {
    src: address.href,
    title: figure.ariaLabel ?? figure.querySelector("img")?.alt ?? tr("Figure"),
    width: "100%",
    height: String(Math.max(...heights) + FRAME_SLACK),
    style: "border: 0",
    loading: "lazy",
    allow: "fullscreen; clipboard-write",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}
