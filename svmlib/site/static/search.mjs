// @ts-check
// The search page. extensions/search.py writes the index; Sphinx's language_data.js has the stemmer.
/* global joined, language, tr */

/** @typedef {{ url: string, page: string, title: string, texts: string[] }} Place */
/** @typedef {{ key: string, start: number, end: number }} Token */
/** @typedef {{ text: string, tokens: Token[] }} Passage */
/**
 * @typedef {object} Query
 * @property {string[]} terms
 * @property {number[][]} needs For each word or Chinese character, the terms that have it.
 * @property {string[]} phrases Its Chinese, as typed between spaces and punctuation.
 */

const given =
  /** @type {{ svmSearchIndex: Place[], stopwords: string[], Stemmer: new () => { stemWord(word: string): string } }} */ (
    /** @type {unknown} */ (window)
  );
const MOST_RESULTS = 60;
const EXCERPT_LETTERS = language === "zh" ? 120 : 240;
// If no place has all of a Chinese query, those with this share of it are shown.
const ENOUGH = 0.6;
const HAN = /\p{sc=Han}+/gu;
const LITTLE_WORDS = /为什么要?|什么样|什么|怎么样|怎么|怎样|如何|哪些|以及|之间|中的|[的了是和与在吗呢]/gu;
const TOKEN = /(\p{sc=Han}+)|\p{sc=Greek}|(?:(?![\p{sc=Han}\p{sc=Greek}\p{Lm}])[\p{L}\p{M}\p{Nd}])+/gu;
/**
 * Both spellings of a word come to one form. It need not be a word, since the query gets it too.
 * @type {[RegExp, string][]}
 */
const SPELLINGS = [
  [/(?<=...)([iy])s(?=(e[dsr]?|ers|ing|ations?|able)$)/, "$1z"],
  [/(?<=...)our/, "or"],
  [/(?<=..[bt])r(?:e|(ed|ing))(s?)$/, "er$1$2"],
  [/(?<=..)ll(?=(ed|ing|ers?)$)/, "l"],
  [/(?<=..)ence(?=s?$)/, "ense"],
  [/ogue(?=s?$)/, "og"],
  [/^grey/, "gray"],
];

const stemmer = new given.Stemmer();
/** @type {Map<string, string>} */
const keys = new Map();

/** @param {string} word */
function keyOf(word) {
  let key = keys.get(word);
  if (key === undefined) {
    const plain = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    key = stemmer.stemWord(SPELLINGS.reduce((text, rule) => text.replace(...rule), plain));
    keys.set(word, key);
  }
  return key;
}

/**
 * Words; and, since Chinese has no spaces, each pair of neighbouring characters.
 * @param {string} text
 * @param {boolean} isQuery A text also offers each last character, so that any one can be found.
 * @returns {Passage}
 */
function passage(text, isQuery = false) {
  const tokens = [];
  for (const { 0: word, 1: chinese, index } of text.matchAll(TOKEN)) {
    if (!chinese) tokens.push({ key: keyOf(word), start: index, end: index + word.length });
    const count = !chinese ? 0 : isQuery ? Math.max(1, word.length - 1) : word.length;
    for (let k = 0; k < count; k++) {
      const key = word.slice(k, k + 2);
      tokens.push({ key, start: index + k, end: index + k + key.length });
    }
  }
  return { text, tokens };
}

/**
 * Nothing says where a Chinese word ends, so either of a character's two pairs will do for it.
 * @param {string} text
 * @returns {Query}
 */
function parse(text) {
  const bare = text.replace(HAN, (run) => (run.length > 2 ? run.replace(LITTLE_WORDS, " ") : run));
  const isTelling = (/** @type {Token} */ { start, end }) =>
    !given.stopwords.includes(bare.slice(start, end).toLowerCase());
  const telling = passage(bare, true).tokens.filter(isTelling);
  const tokens = telling.length ? telling : passage(text, true).tokens;
  /** @type {Map<number, number[]>} */
  const needs = new Map();
  for (const [k, { key, start, end }] of tokens.entries()) {
    for (const at of key.match(HAN) ? new Set([start, end - 1]) : [start]) {
      needs.set(at, [...(needs.get(at) ?? []), k]);
    }
  }
  const [terms, phrases] = [tokens.map(({ key }) => key), text.match(HAN) ?? []];
  // Among Chinese, a word in letters says as much as two characters.
  const words = phrases.length ? [...needs.values()].filter(([k]) => !terms[k].match(HAN)) : [];
  return { terms, needs: [...needs.values(), ...words], phrases };
}

/**
 * 1 for the same word, less for one that only begins so, and 0 for another.
 * @param {Token} token
 * @param {string} term
 */
function likeness({ key }, term) {
  if (!key.startsWith(term)) return 0;
  if (key === term || /\p{sc=Han}/u.test(term)) return 1;
  return term.length >= 3 ? 0.3 : 0;
}

/**
 * How often a passage meets each need, and whether it holds the terms side by side.
 * @param {Passage} passage
 * @param {Query} query
 */
function weigh({ text, tokens }, { terms, needs, phrases }) {
  const ofTerms = terms.map((term) => tokens.reduce((sum, token) => sum + likeness(token, term), 0));
  const counts = needs.map((either) => Math.max(...either.map((k) => ofTerms[k])));
  const inRow = (/** @type {number} */ at) =>
    terms.every((term, k) => tokens[at + k] && likeness(tokens[at + k], term));
  const isJoined = () =>
    phrases.length ? phrases.every((phrase) => text.includes(phrase)) : tokens.some((_, at) => inRow(at));
  const hasPhrase = terms.length > 1 && counts.every(Boolean) && isJoined();
  const fit = counts.reduce((sum, count) => sum + Math.min(1, count), 0) / needs.length;
  return { counts, fit: fit + Number(hasPhrase) };
}

/**
 * The places that hold enough of the query, best first, each with the passage that shows it best.
 * @param {Query} query
 */
function findPlaces(query) {
  const { terms, needs, phrases } = query;
  const found = [];
  for (const place of given.svmSearchIndex) {
    const title = passage(place.title);
    const passages = place.texts.map((text) => passage(text));
    const [ofTitle, ...weights] = [title, ...passages].map((one) => weigh(one, query));
    const totals = needs.map((_, k) => weights.reduce((sum, { counts }) => sum + counts[k], 0));
    const share = totals.filter((total, k) => total + ofTitle.counts[k]).length / needs.length;
    if (share < (phrases.length ? ENOUGH : 1)) continue;
    const fits = weights.map(({ fit }) => fit);
    const best = Math.max(0, ...fits);
    const shareOfTitle = phrases.length
      ? Math.min(1, needs.length / (title.tokens.filter(({ key }) => !/^\d/.test(key)).length || 1)) +
        Number(place.title === place.page) / 4
      : Math.min(1, terms.length / (title.tokens.length || 1));
    const score = (2 + 2 * shareOfTitle) * ofTitle.fit + best + Math.log1p(Math.min(...totals)) / 2;
    found.push({ place, score, share, shown: passages[fits.indexOf(best)] ?? passage("") });
  }
  const whole = found.filter(({ share }) => share === 1);
  return (whole.length ? whole : found).sort((a, b) => b.share - a.share || b.score - a.score);
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Where the terms stand. Pairs of characters that touch are joined.
 * @param {Token[]} tokens
 * @param {string[]} terms
 */
function matches(tokens, terms) {
  /** @type {{ start: number, end: number }[]} */
  const spans = [];
  for (const token of tokens) {
    const found = terms.filter((term) => likeness(token, term));
    if (!found.length) continue;
    const { key, start } = token;
    const end = key.match(HAN) && !found.includes(key) ? start + 1 : token.end;
    const last = spans.at(-1);
    if (last && start <= last.end) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}

/**
 * The part of a passage around its first match, with the matches marked.
 * @param {Passage} passage
 * @param {string[]} terms
 */
function excerpt({ text, tokens }, terms) {
  const hits = matches(tokens, terms);
  const lead = (hits[0]?.start ?? 0) - EXCERPT_LETTERS / 3;
  let at = lead > 0 ? (tokens.find(({ start }) => start >= lead)?.start ?? 0) : 0;
  const stop = tokens.find(({ end }) => end > at + EXCERPT_LETTERS)?.start ?? text.length;
  const shown = element("p", at ? "… " : "");
  for (const { start, end } of hits.filter((hit) => hit.end <= stop)) {
    shown.append(text.slice(at, start), element("mark", text.slice(start, end)));
    at = end;
  }
  shown.append(text.slice(at, stop), stop < text.length ? "…" : "");
  return shown;
}

/** @param {string} query */
function showResults(query) {
  const wanted = parse(query.slice(0, 200));
  const { terms } = wanted;
  const found = terms.length ? findPlaces(wanted) : [];
  const items = found.slice(0, MOST_RESULTS).map(({ place, shown }) => {
    const link = Object.assign(element("a", place.title), { href: place.url });
    const page = element("small", place.page === place.title ? "" : place.page);
    return element("li", link, " ", page, excerpt(shown, terms));
  });
  const values = { query, n: found.length };
  const summary = !found.length
    ? tr("Nothing matches “{query}”. Try fewer words, or the start of a word.", values)
    : found[0].share < 1
      ? tr("No place matches all of “{query}”. These match most of it.", values)
      : joined(
          found.length === 1 ? tr("1 place matches “{query}”.", values) : tr("{n} places match “{query}”.", values),
          found.length > items.length ? tr("These are the best {n}.", { n: items.length }) : "",
        );
  document.querySelector("#search-results p")?.replaceChildren(summary);
  document.querySelector("#search-results ul")?.replaceChildren(...items);
}

const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
const field = document.querySelector(".bd-search-container input");
if (field instanceof HTMLInputElement) {
  field.value = query;
  field.focus();
}
if (query) showResults(query);
