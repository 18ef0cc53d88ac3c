// Numbers and times as people read them, and small helpers for lists.

export const MILLION = 1e6;

const numberFormat = new Intl.NumberFormat("en");

/** @param {number} n */
export function figure(n) {
  return numberFormat.format(n);
}

/** "1 pair", "2,617 pairs". @param {number} n @param {string} one */
export function count(n, one, many = `${one}s`) {
  return `${figure(n)} ${n === 1 ? one : many}`;
}

/** Rounded down, so that only equals read 1.00. @param {number | undefined} millionths */
export function scoreText(millionths = -1) {
  return millionths < 0 ? "–" : (Math.floor(millionths / 1e4) / 100).toFixed(2);
}

/** With all its digits. @param {number} millionths */
export function cutText(millionths) {
  return millionths % 1e4 ? String(millionths / MILLION) : scoreText(millionths);
}

/** As it was recorded, never moved to the reader's time zone. @param {string} [time] ISO 8601. */
export function timeText(time = "") {
  return time.replace(/(?<=\d)T/, " ").replace(/(\.\d+)?Z$/, " UTC");
}

/** For searching: without accents or capitals. @param {string} text */
export function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @template T, K @param {Iterable<T>} items @param {(item: T) => K} keyOf */
export function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, n) => total + n, 0);
}
