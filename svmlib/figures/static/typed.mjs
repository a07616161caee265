// @ts-check

/**
 * @typedef {object} SliderControl
 * @property {string} name
 * @property {string} label
 * @property {(number | "inf")[]} steps
 * @property {string} unit
 * @property {Record<string, number | "inf">} names The value behind each word that it may show.
 */

/**
 * Whether a slider can take a value: one of its steps, or a number between two finite ones.
 * @param {SliderControl} control
 * @param {unknown} value
 */
export function sliderTakes({ steps }, value) {
  if (typeof value !== "number") return steps.some((step) => step === value);
  const finite = steps.filter((step) => step !== "inf");
  return value >= finite[0] && value <= finite[finite.length - 1];
}

/**
 * What a text such as "1/18", "2e3", "−45°" or "∞" may mean. "1,000" has two readings, "0,5" one.
 * @param {SliderControl} control
 * @param {string} text
 * @returns {(number | "inf")[]}
 */
export function readings({ names, unit }, text) {
  if (Object.hasOwn(names, text.trim())) return [names[text.trim()]];
  const plain = text.replace(unit, "").normalize("NFKC").replace(/\s/g, "");
  if (/^(∞|inf(inity)?|无穷大?)$/i.test(plain)) return ["inf"];
  // With a Chinese input method, the keys . and / give 。 and 、.
  const signed = plain.replaceAll("−", "-").replaceAll("。", ".").replaceAll("、", "/");
  const spellings = [signed.replaceAll(",", ".")];
  if (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(signed)) spellings.push(signed.replaceAll(",", ""));
  return spellings
    .map((spelling) => /^([\d.e+-]+)(?:[/⁄]([\d.e+-]+))?$/i.exec(spelling))
    .map((parts) => Number(parts?.[1]) / Number(parts?.[2] ?? 1))
    .filter(Number.isFinite);
}

/** The box beside a slider. It shows the value drawn, and takes one that lies between the steps. */
export class ValueBox {
  /**
   * @param {import("./figure.mjs").Figure} figure
   * @param {SliderControl} control
   * @param {HTMLInputElement} box
   */
  constructor(figure, control, box) {
    this.figure = figure;
    this.box = box;
    box.addEventListener("focus", () => box.select());
    box.addEventListener("change", () => {
      const values = readings(control, box.value).filter((value) => sliderTakes(control, value));
      box.value = box.defaultValue;
      const [first, second] = values;
      if (values.length === 1) figure.wish({ [control.name]: first });
      else if (!values.length) figure.warn(describeRange(figure, control));
      else figure.warn(figure.tr("That could be {first} or {second}. Use no comma.", { first, second }));
    });
  }

  /** @param {string | null} text Null while the slider has no effect. */
  show(text) {
    const isBeingTyped = this.box.matches(":focus") && this.box.value !== this.box.defaultValue;
    this.box.disabled = text === null;
    this.box.defaultValue = text ?? this.figure.tr("unused");
    if (!isBeingTyped) this.box.value = this.box.defaultValue;
  }
}

/**
 * @param {import("./figure.mjs").Figure} figure
 * @param {SliderControl} control
 */
function describeRange(figure, { label, steps }) {
  const finite = steps.filter((step) => step !== "inf");
  const range = { label, low: finite[0], high: finite.at(-1) };
  return steps.includes("inf")
    ? figure.tr("{label} takes a number or a fraction from {low} to {high}, or inf.", range)
    : figure.tr("{label} takes a number or a fraction from {low} to {high}.", range);
}
