// @ts-check
// A chapter's slides on the stage: drawing one, turning to the next, and printing them all.

import { tr } from "./language.mjs";
import { outline } from "./lecture-outline.mjs";
import { button, copyOf, element, formulasAreSet } from "./lecture-parts.mjs";
import { Stage } from "./lecture-stage.mjs";

/** @typedef {import("./lecture-outline.mjs").Slide} Slide */

/** @type {Record<string, number>} */
const TURNS = {
  ArrowRight: 1,
  ArrowLeft: -1,
  " ": 1,
  PageDown: 1,
  PageUp: -1,
  End: Infinity,
  Home: -Infinity,
};
const SMALLEST_PERCENT = 50;
const SLIDE_PAPER = "@page { size: 960px 540px; margin: 0 }";

/** @param {number} first The number of the slide to begin with. */
export async function present(first) {
  await formulasAreSet();
  const chapter = document.querySelector("article section");
  if (Stage.isOpen || !chapter) return;
  const slides = outline(chapter);
  let current = 0;

  const titles = slides.map(({ heading }, k) => new Option(`${k + 1} · ${heading.textContent}`));
  const menu = Object.assign(element("select", "", ...titles), { ariaLabel: tr("Go to slide") });
  const count = Object.assign(element("span"), { role: "status" });
  const stage = new Stage(
    tr("Slides"),
    menu,
    button("‹", () => turnTo(current - 1), tr("Previous slide")),
    count,
    button("›", () => turnTo(current + 1), tr("Next slide")),
  );

  /** @param {number} index */
  function turnTo(index) {
    current = menu.selectedIndex = Math.max(0, Math.min(index, slides.length - 1));
    const slide = slides[current];
    stage.show(drawn(slide), slide.figure, `?slide=${current + 1}`);
    stage.origin = slide.origin;
    count.textContent = `${current + 1} / ${slides.length}`;
    shrinkToFit(stage.view);
  }

  menu.onchange = () => turnTo(menu.selectedIndex);
  stage.on("resize", () => requestAnimationFrame(() => shrinkToFit(stage.view)));
  stage.onKey((key, isTaken) => {
    // A presenter's remote control sends the Page keys, so no slider may keep those.
    if (!(key in TURNS) || (isTaken && !key.startsWith("Page"))) return false;
    turnTo(current + TURNS[key]);
    return true;
  });
  stage.on("beforeprint", () => {
    const pages = handout(slides);
    stage.on("afterprint", () => pages.remove());
  });
  turnTo(Math.trunc(first || 1) - 1);
}

/** A slide with room for its figure. @param {Slide} slide */
function drawn({ heading, parts, figure, below }) {
  const body = element("div", "svm-slide-body", ...parts.map(copyOf));
  const slide = element("section", "svm-slide", copyOf(heading), body);
  slide.classList.toggle("svm-with-figure", Boolean(figure));
  if (below) slide.append(copyOf(below));
  // Following a link would end the lecture.
  for (const link of slide.querySelectorAll("a")) link.removeAttribute("href");
  return slide;
}

/** @param {Element} holder */
function shrinkToFit(holder) {
  for (const body of holder.querySelectorAll(":not(.svm-with-figure) > .svm-slide-body")) {
    if (!(body instanceof HTMLElement)) continue;
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      body.style.fontSize = `${percent}%`;
      if (body.scrollHeight <= body.clientHeight + 1 && body.scrollWidth <= body.clientWidth + 1) break;
    }
  }
}

/** Every slide on a page of its own, with the figures as they are now. @param {Slide[]} slides */
function handout(slides) {
  const pages = element("div", "svm-handout svm-wide", element("style", "", SLIDE_PAPER));
  for (const slide of slides) {
    const page = pages.appendChild(drawn(slide));
    if (slide.figure) page.querySelector(".svm-slide-body")?.append(copyOf(slide.figure));
  }
  document.body.append(pages);
  shrinkToFit(pages);
  return pages;
}
