// @ts-check
// What web_page.py puts in the page, and helpers for its elements and its words.

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} name The answer's variable.
 * @property {string} title
 * @property {string} worth
 * @property {"numbers" | "choice" | "code" | "written"} kind
 * @property {boolean} checked Whether a student may have it checked before handing it in.
 * @property {string[]} steps
 * @property {string} [starter]
 * @property {string[]} [parts] The earlier answers that its code may call.
 * @property {string} [wanted]
 * @property {object} [form] What Python needs to read its numbers.
 *
 * @typedef {object} Cell
 * @property {string} id
 * @property {string | string[]} source
 * @property {{ svmlib?: { exercise: string } }} metadata
 * @property {Record<string, Record<string, string>>} [attachments]
 *
 * @typedef {object} Sheet
 * @property {string} tag
 * @property {string} initials
 * @property {{ metadata: { svmlib: { seed?: number, sheet?: string } } }} notebook Without its cells.
 * @property {number[]} cells Places in `data.cells`.
 * @property {number[]} prompts Places in `data.prompts`.
 *
 * @typedef {{ text: string, photos?: string[] }} Answer Photos are JPEG files in base 64.
 */

/**
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {any}
 */
export const find = (selector, root = document) => root.querySelector(selector);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(string | Node)} content Strings go in as text.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/**
 * @type {{ title: string, salt: string, directory: Record<number, number[]> | null,
 *   questions: Question[], sheets: Sheet[], cells: Cell[], prompts: string[], words: Record<string, string> }}
 */
export const data = JSON.parse(find("#data").textContent);

/**
 * `text` in the assignment's language, with `values` in its {fields}.
 * @param {string} text
 * @param {Record<string, unknown>} values
 */
export const tr = (text, values = {}) => (data.words[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * Whether a key belongs to an input method. Safari ends the composition first, and says so by 229.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
