// @ts-check
// The page's language. In any but English, a script before all others sets `svmMessages`.
// The build also puts this file above the classic scripts, which cannot import it.

/** Such as "zh". A worker has no page, and is given this as its name. */
export const language = (globalThis.document?.documentElement.lang ?? self.name).split("-")[0] || "en";

/**
 * `text` in the page's language, or else in English, with `values` in its {fields}.
 * @param {string} text In double quotes, or the catalogue will not have it.
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export function tr(text, values = {}) {
  const said = Reflect.get(globalThis, "svmMessages")?.[text] ?? text;
  return String(said).replace(/\{(\w+)\}/g, (field, name) => (name in values ? String(values[name]) : field));
}

/**
 * Sentences in a row. Full-width punctuation needs no space after it.
 * @param {...string} sentences
 */
export const joined = (...sentences) =>
  sentences.filter(Boolean).reduce((all, next) => (/(^|[。？！：])$/.test(all) ? all + next : `${all} ${next}`), "");

/**
 * Whether a key belongs to an input method. Safari ends the composition first, and says so by 229.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
