// @ts-check
// Which parts of a chapter's page go on which slide. docs/teaching.md gives the rules.

import { copyOf, element } from "./lecture-parts.mjs";

/**
 * @typedef {object} Slide
 * @property {Element} origin Where it comes from in the page.
 * @property {Element} heading
 * @property {Element[]} parts
 * @property {import("./lecture-parts.mjs").BookFigure} [figure]
 * @property {Element} [below] A figure's caption, or the folded answer to a question about it.
 */

const PROSE = "p:not(.svm-caption)";
const DISPLAYED = ".svm-equation, div.math, .pst-scrollable-table-container";
const LEFT_OUT = "#further-reading, #exercises";
/** A slide holds about this many lines, each of about this many letters. */
const [LINES, LETTERS] = [12.5, 64];
const WIDE = /[\p{sc=Han}\u3001-\u303f\uff01-\uff60]/gu;
const SEGMENTER = new Intl.Segmenter(document.documentElement.lang || "en", { granularity: "sentence" });

/** @param {Element} chapter @returns {Slide[]} */
export function outline(chapter) {
  const sections = [...chapter.querySelectorAll("section")].filter((one) => !one.closest(LEFT_OUT));
  const main = sections.filter((one) => one.parentElement === chapter);
  const contents = element("ol", "svm-agenda", ...main.map((one) => retagged("li", headingOf(one))));
  const title = { origin: chapter, heading: retagged("h1", headingOf(chapter)), parts: [contents] };
  return [title, ...[chapter, ...sections].flatMap((one) => slidesOf(one, one === chapter))];
}

/** @param {Element} section */
function headingOf(section) {
  return section.querySelector("h1, h2, h3, h4, h5, h6") ?? element("h2");
}

/** @param {"h1" | "h2" | "li" | "p"} tag @param {Element} original */
function retagged(tag, original, className = "") {
  return element(tag, className, ...copyOf(original).childNodes);
}

/** @param {Element} section @param {boolean} isOpening */
function slidesOf(section, isOpening) {
  const blocks = [...section.children].filter((block) => !block.matches("section"));
  const heading = retagged("h2", headingOf(section));
  const first = blocks.find((block) => block.matches(PROSE));
  /** @type {Slide[]} */
  const slides = [];
  /** @type {Slide["figure"]} */
  let latest;
  /** @type {Element[]} The sentence that leads into the next equation or table. */
  let lead = [];

  /** @param {Element} origin @param {...Element} parts These stay together. */
  const add = (origin, ...parts) => {
    const last = slides.at(-1);
    if (last?.parts.length && lines([...last.parts, ...parts]) <= LINES) last.parts.push(...parts);
    else slides.push({ origin, heading, parts });
  };

  for (const block of blocks) {
    const next = block.nextElementSibling;
    const figure = /** @type {HTMLElement | null} */ (block.querySelector("[data-svm-figure], .svm-plots"));
    if (figure) {
      latest = figure;
      const below = next?.matches(".svm-caption") ? retagged("p", next, "svm-slide-caption") : undefined;
      slides.push({ origin: block, heading, parts: [], figure, below });
    } else if (block.matches(DISPLAYED)) {
      add(block, ...lead.splice(0), copyOf(block));
    } else if (block.matches("p") && next?.matches("details.answer")) {
      const below = copyOf(next);
      below.removeAttribute("open");
      slides.push({ origin: block, heading: retagged("h2", block, "svm-question"), parts: [], figure: latest, below });
    } else if (block.matches(PROSE)) {
      const all = sentences(block);
      lead = next?.matches(DISPLAYED) ? all.splice(-1) : [];
      const isWhole = section.id === "summary" || (isOpening && block === first);
      for (const sentence of isWhole ? all : keySentences(all)) add(block, sentence);
    } else if (block.matches("blockquote:has(strong)")) {
      const quoted = sentences(block.querySelector("p") ?? block).slice(0, 3);
      add(block, element("blockquote", "", element("p", "", ...quoted.flatMap((one) => [...one.childNodes]))));
    }
  }
  if (first && !slides.length) for (const sentence of sentences(first)) add(first, sentence);

  // A sentence or two would be alone on their slide, and get the rest of their paragraph.
  for (const slide of slides) {
    const isThin = slide.parts.length && lines(slide.parts) < LINES / 3;
    if (!isThin || !slide.origin.matches(PROSE) || section.id === "summary") continue;
    const whole = sentences(slide.origin);
    const holdsAll = slide.parts.every((part) => whole.some((one) => one.isEqualNode(part)));
    if (holdsAll && lines(whole) <= LINES) slide.parts = whole;
  }
  return slides;
}

/**
 * Those with bold type. One that is all bold is a heading, and needs the next.
 * @param {Element[]} all
 */
function keySentences(all) {
  /** @param {Element | undefined} one */
  const isHeading = (one) => one && wordsOf(one.querySelector("strong")) === wordsOf(one);
  return all.filter((one, k) => one.querySelector("strong") || isHeading(all[k - 1]));
}

/** Markdown cannot always put a full-width stop within bold type. @param {Element | null} part */
const wordsOf = (part) => part?.textContent?.trim().replace(/[。？！]$/, "");

/**
 * Roughly how many lines these take. Nothing is measured, so every screen has the same slides.
 * @param {Element[]} parts
 */
function lines(parts) {
  let total = 0;
  for (const part of parts) {
    const rows = [...part.querySelectorAll("tr, mjx-mtr")];
    const isTall = (/** @type {Element} */ row) => row.querySelector("mjx-munderover, mjx-munder, mjx-mfrac");
    if (!part.matches(DISPLAYED)) total += Math.ceil((part.textContent ?? "").replace(WIDE, "xx").length / LETTERS);
    else for (const row of rows.length ? rows : [part]) total += isTall(row) ? 2.1 : 1.15;
    total += 0.4;
  }
  return total;
}

/**
 * A copy of each sentence, with its formulas and emphasis.
 * @param {Element} paragraph
 */
function sentences(paragraph) {
  /** @type {Node[]} */
  const leaves = [];
  /** @param {Node} node */
  const collect = (node) => {
    if (node instanceof Element && !node.matches(".math, code")) node.childNodes.forEach(collect);
    else leaves.push(node);
  };
  collect(paragraph);
  // A formula or a piece of code counts as a capital, which may begin a sentence but not end one.
  const texts = leaves.map((leaf) => (leaf instanceof Text ? leaf.data.replaceAll("\n", " ") : "X"));
  const range = new Range();
  range.setStart(paragraph, 0);
  const found = [];
  let [leaf, passed] = [0, 0];
  // With no space after a stop, the segmenter would leave an opening bracket at the sentence's end.
  for (const { index, segment } of SEGMENTER.segment(texts.join("").replace(/(?<=[。？！])[（“《]/g, "X"))) {
    const end = index + segment.length;
    while (passed + texts[leaf].length < end) passed += texts[leaf++].length;
    if (leaves[leaf] instanceof Text) range.setEnd(leaves[leaf], end - passed);
    else range.setEndAfter(leaves[leaf]);
    const sentence = copyOf(element("p", "", range.cloneContents()));
    // A range that lies within one element leaves that element out.
    const within = range.commonAncestorContainer;
    if ((within instanceof Element ? within : within.parentElement)?.closest("strong")) {
      sentence.append(element("strong", "", ...sentence.childNodes));
    }
    for (const bold of sentence.querySelectorAll("strong")) {
      if (!bold.textContent?.trim() && !bold.children.length) bold.replaceWith(" ");
    }
    found.push(sentence);
    range.collapse();
  }
  return found;
}
