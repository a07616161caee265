// @ts-check
// A figure as a file. It uses plain SVG attributes only, which slide and drawing programs read too.

import { language, tr } from "./language.mjs";
import { measured } from "./lecture-parts.mjs";

/** @typedef {import("./lecture-parts.mjs").BookFigure} BookFigure */

const SVG = "http://www.w3.org/2000/svg";
const PAINT = ["fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width",
  "stroke-dasharray", "stroke-linejoin"];
const CHINESE_FONTS = "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'svmlib Hans', ";
const FONT = `Helvetica, Arial, ${language === "zh" ? CHINESE_FONTS : ""}sans-serif`;
const [PAD, LINE, TEXT_SIZE] = [12, 22, 13];
/** Enough to fill a 4K screen. */
const PNG_LONG_SIDE = 3200;
const FONT_WAIT_MS = 400;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {BookFigure} figure */
export async function asSvg(figure) {
  const picture = figure.matches(".svm-figure") ? measured(figure, 832, live) : await plots(figure);
  if (language === "zh" && figure.matches(".svm-figure")) picture.prepend(await chineseFont());
  const text = new XMLSerializer().serializeToString(picture);
  return new Blob([`<?xml version="1.0" encoding="utf-8"?>\n${text}`], { type: "image/svg+xml" });
}

/** A picture cannot use the page's fonts, and may be opened where there is no Chinese one. */
async function chineseFont() {
  const font = await (await fetched(new URL("zh/svmlib-hans.woff", import.meta.url))).blob();
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(font));
  return shape("style", {}, `@font-face { font-family: "svmlib Hans"; font-display: swap; src: url("${reader.result}") }`);
}

/** @param {string | URL} address */
async function fetched(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(tr("the server answered {status}", { status: reply.status }));
  return reply;
}

/** @param {BookFigure} figure @returns {Promise<Blob>} */
export async function asPng(figure) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await asSvg(figure)) });
  await image.decode();
  const scale = PNG_LONG_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.round(scale * image.width), Math.round(scale * image.height));
  const draw = () => canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  draw();
  if (language === "zh") {
    // The first drawing only begins to load the picture's font, and no event tells of its arrival.
    await new Promise((loaded) => setTimeout(loaded, FONT_WAIT_MS));
    draw();
  }
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {number} width @param {number} height @param {string} paper @param {...Node} parts */
function sheet(width, height, paper, ...parts) {
  const background = shape("rect", { width, height, fill: paper });
  return shape("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, background, ...parts);
}

/** A cell's Matplotlib plots, side by side. @param {BookFigure} figure */
async function plots(figure) {
  const parts = [];
  let [width, height] = [0, 0];
  for (const { src, alt } of figure.querySelectorAll("img")) {
    const reply = await fetched(src);
    const file = new DOMParser().parseFromString(await reply.text(), "image/svg+xml");
    const plot = file.documentElement;
    if (!(plot instanceof SVGSVGElement)) throw new Error(tr("it is not a vector drawing"));
    const place = { transform: `translate(${width})` };
    parts.push(shape("g", place, shape("desc", {}, alt), ...plot.children));
    width += plot.viewBox.baseVal.width;
    height = Math.max(height, plot.viewBox.baseVal.height);
  }
  return sheet(width, height, "#fff", ...parts);
}

/** The title, the panels, the legend, and the settings and results. @param {HTMLElement} figure */
function live(figure) {
  const { color, backgroundColor } = getComputedStyle(figure);
  /** @param {string} selector */
  const all = (selector) => [...figure.querySelectorAll(selector)];
  let [width, top] = [PAD, PAD];
  const panels = all(".svm-drawing > svg").map((panel) => {
    const box = /** @type {SVGSVGElement} */ (panel).viewBox.baseVal;
    const group = shape("g", {}, shape("desc", {}, panel.ariaLabel ?? ""), ...plain(panel));
    const left = width;
    width += box.width + PAD;
    return { group, left, height: box.height };
  });
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const parts = [shape("title", {}, figure.ariaLabel ?? "")];

  /** Set items in centred lines. @param {{ text: string, swatch?: Element | null }[]} items */
  const write = (items, weight = "normal", gap = 16) => {
    if (ruler) ruler.font = `${weight} ${TEXT_SIZE}px ${FONT}`;
    let [row, used] = [shape("g", { "font-size": TEXT_SIZE, "font-weight": weight }), 0];
    const endRow = () => {
      row.setAttribute("transform", `translate(${(width - used + gap) / 2} ${top})`);
      parts.push(row);
      [row, used, top] = [/** @type {SVGElement} */ (row.cloneNode()), 0, top + LINE];
    };
    for (const { text, swatch } of items) {
      const indent = swatch ? 28 : 0;
      const length = indent + (ruler?.measureText(text).width ?? 0);
      if (used && used + length > width - 2 * PAD) endRow();
      if (swatch) row.append(shape("g", { transform: `translate(${used})` }, ...plain(swatch)));
      row.append(shape("text", { x: used + indent, y: 14.5, fill: color }, text));
      used += length + gap;
    }
    if (used) endRow();
  };
  /** @param {string} text */
  const words = (text) => text.split(/ |(?<=[，。；：？！、])(?=.)/).map((word) => ({ text: word }));

  write(words(figure.ariaLabel ?? ""), "bold", 4);
  for (const { group, left } of panels) group.setAttribute("transform", `translate(${left} ${top})`);
  top += Math.max(...panels.map(({ height }) => height));
  write(all(".svm-legend span").map((key) => ({ text: key.textContent ?? "", swatch: key.firstElementChild })));
  write(settings(figure).map((text) => ({ text })), "bold");
  write(all(".svm-numbers > div").map(({ children: [name, value] }) => ({
    text: tr("{name}: {value}", { name: name.textContent, value: value.textContent }),
  })));
  write(all(".svm-readout .svm-problem").flatMap((problem) => words(problem.textContent ?? "")), "normal", 4);

  const picture = sheet(width, top + PAD, backgroundColor, ...parts, ...panels.map(({ group }) => group));
  picture.setAttribute("font-family", FONT);
  picture.querySelectorAll("clipPath").forEach((clip, k) => {
    clip.id = `clip-${k}`;
    clip.parentElement?.setAttribute("clip-path", `url(#${clip.id})`);
  });
  return picture;
}

/** @param {HTMLElement} figure */
function settings(figure) {
  const controls = figure.querySelectorAll(
    ".svm-value:not([disabled]), .svm-words input, [aria-pressed=true]:not([name=tool])",
  );
  return [...controls].map((control) => {
    const name = control.closest(".svm-slider, .svm-words, .svm-choice")?.querySelector("span");
    return `${name?.textContent} = ${control instanceof HTMLInputElement ? control.value : control.textContent}`;
  });
}

/**
 * What a drawing holds, with the style sheet's paint written into each mark.
 * @param {Element} drawing
 * @returns {Element[]}
 */
function plain(drawing) {
  return [...drawing.children].flatMap((mark) => {
    if (mark.matches("[data-link]")) return [];
    if (mark.matches("svg")) {
      const size = { width: mark.getAttribute("width") ?? 0, height: mark.getAttribute("height") ?? 0 };
      return shape("g", {}, shape("clipPath", {}, shape("rect", size)), ...plain(mark));
    }
    const copy = /** @type {Element} */ (mark.cloneNode(!mark.matches("g")));
    for (const name of ["class", "data-set", "dy"]) copy.removeAttribute(name);
    if (mark.matches("g")) {
      copy.append(...plain(mark));
      return copy;
    }
    const style = getComputedStyle(mark);
    for (const name of mark.matches("text") ? [...PAINT, "font-size", "text-anchor"] : PAINT) {
      copy.setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
    }
    if (!mark.matches("text")) return copy;
    const shift = parseFloat(mark.getAttribute("dy") ?? "0") * parseFloat(style.fontSize);
    copy.setAttribute("y", (Number(mark.getAttribute("y")) + shift).toFixed(1));
    if (style.stroke === "none") return copy;
    // Not every program knows paint-order, so a label's outline is a text of its own, behind it.
    const letters = /** @type {Element} */ (copy.cloneNode(true));
    letters.setAttribute("stroke", "none");
    return [copy, letters];
  });
}
