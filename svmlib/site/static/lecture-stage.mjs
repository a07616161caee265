// @ts-check
// The stage covers the page, and shows one figure or one slide as large as the screen allows.

import { isComposing, tr } from "./language.mjs";
import { button, element, formulasAreSet } from "./lecture-parts.mjs";

/** @typedef {import("./lecture-parts.mjs").BookFigure} BookFigure */

/** Everything is laid out as if on a screen of this size, and then magnified. */
const CANVAS = { width: 960, height: 540 };
const UPRIGHT_WIDTH = 600;
/** Safari refuses more than 100 changes of address in 30 seconds. */
const ADDRESS_DELAY_MS = 400;

export class Stage {
  /** @type {{ figure: BookFigure, place: Comment } | null} */
  #borrowed = null;
  #query = "";
  #timer = 0;
  #opener = document.activeElement;
  #open = new AbortController();
  #redraws = new MutationObserver(() => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#writeAddress(), ADDRESS_DELAY_MS);
  });
  /** @type {Element | null} What the page is scrolled to when the stage closes. */
  origin = null;

  static get isOpen() {
    return document.documentElement.classList.contains("svm-staged");
  }

  /** @param {string} label @param {...HTMLElement} tools */
  constructor(label, ...tools) {
    this.view = element("div", "svm-view");
    const bar = element("div", "svm-bar", ...tools);
    if (document.fullscreenEnabled) bar.append(button(tr("Whole screen"), toggleFullScreen));
    bar.append(button(tr("Close"), () => this.close()));
    this.root = element("div", "svm-stage", this.view, bar);
    Object.assign(this.root, { role: "dialog", ariaLabel: label, tabIndex: -1 });
    document.body.append(this.root);
    document.documentElement.classList.add("svm-staged");
    this.#magnify();
    this.root.focus();
    this.on("resize", () => this.#magnify());
    this.onKey((key, isTaken) => {
      if (key === "Escape") this.close();
      if (key.toLowerCase() === "f" && !isTaken) toggleFullScreen();
    });
  }

  /**
   * Listen to the window for as long as the stage is open.
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  on(type, listener) {
    addEventListener(type, listener, { signal: this.#open.signal, capture: true });
  }

  /**
   * @param {(key: string, isTaken: boolean) => unknown} act `isTaken` says that the control with
   *   the focus may want the key. Return true to keep it from that control and from the page.
   */
  onKey(act) {
    this.on("keydown", (/** @type {KeyboardEvent & { target: Element }} */ event) => {
      const { key, target } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event) || target.closest("dialog")) return;
      const takers = key === " " ? "input, select, button, summary" : "input, select, .svm-handles";
      if (!act(key, Boolean(target.closest(takers)))) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /**
   * @param {HTMLElement} slide
   * @param {BookFigure | undefined} figure It leaves the page for the slide, and so stays live.
   * @param {string} query What the address says while this is shown.
   */
  show(slide, figure, query) {
    const hadFocus = this.view.contains(document.activeElement);
    this.#giveBack();
    if (figure) {
      this.#borrowed = { figure, place: new Comment() };
      figure.replaceWith(this.#borrowed.place);
      slide.querySelector(".svm-slide-body")?.append(figure);
      this.#redraws.observe(figure, { attributeFilter: ["data-frame"] });
    }
    this.view.replaceChildren(slide);
    if (hadFocus) this.root.focus();
    this.#query = query;
    this.#writeAddress();
  }

  close() {
    this.#open.abort();
    this.#query = "";
    this.#writeAddress();
    this.#giveBack();
    this.root.remove();
    document.documentElement.classList.remove("svm-staged");
    if (document.fullscreenElement) document.exitFullscreen();
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
    this.origin?.scrollIntoView({ behavior: "instant" });
  }

  #giveBack() {
    this.#redraws.disconnect();
    clearTimeout(this.#timer);
    this.#borrowed?.place.replaceWith(this.#borrowed.figure);
    this.#borrowed = null;
  }

  /** Points from the reader's own file go into an address only when the reader asks. */
  #writeAddress() {
    const figure = this.#borrowed?.figure;
    const link = figure?.svmLink?.();
    let hash = link?.isChanged && !link.holdsFile ? link.hash : "";
    if (figure?.dataset.setup && !link) hash = location.hash; // page.js has yet to read it.
    history.replaceState(null, "", `${location.pathname}${this.#query}${hash}`);
  }

  #magnify() {
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const isWide = width > height;
    const scale = isWide
      ? Math.min(width / CANVAS.width, height / CANVAS.height)
      : Math.max(1, width / UPRIGHT_WIDTH);
    this.root.classList.toggle("svm-wide", isWide);
    this.root.style.setProperty("--scale", String(scale));
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

/** @param {BookFigure} figure */
export async function enlarge(figure) {
  await formulasAreSet();
  if (Stage.isOpen) return;
  const stage = new Stage(figure.ariaLabel ?? tr("Figure"));
  const slide = element("section", "svm-slide svm-with-figure", element("div", "svm-slide-body"));
  stage.show(slide, figure, `?figure=${figure.id.replace("figure-", "")}`);
  stage.origin = figure;
  // Esc ends the full screen without a key event. So does a file picker, which means no leaving.
  stage.on("fullscreenchange", () => {
    const isPicking = document.activeElement?.matches("[type=file], dialog *, .svm-bar *");
    if (!document.fullscreenElement && !isPicking) stage.close();
  });
}
