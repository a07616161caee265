// @ts-check
// Finds a student's worksheet from their name or id. The page holds only checksums of those.

import { data, tr } from "./page-data.mjs";

/**
 * CRC-32, as in Python's zlib. The browser's own digests are missing on a plain http page.
 * @param {string} text
 */
export function checksum(text) {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/**
 * As `loose_key` in web_page.py.
 * @param {string} text
 */
function looseKey(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = bare.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/^0+/, "") || "0").sort().join(" ");
}

/**
 * Throws, with words for the student, unless exactly one worksheet fits.
 * @param {string} typed
 */
export function sheetOf(typed) {
  const keys = [`=${typed.trim()}`, looseKey(typed), looseKey(typed.replace(/\s/g, ""))];
  const places = keys.map((key) => data.directory?.[checksum(`${data.salt}/${key}`)]).find(Boolean);
  if (!places) {
    throw new Error(
      tr("The class list has no such name or id. Type every part of your name, as the course system " +
        "shows it. If you joined the course late, ask your instructor to add you."),
    );
  }
  if (places.length > 1) throw new Error(tr("That fits more than one student. Type your id or login, or ask your instructor for it."));
  return data.sheets[places[0]];
}
