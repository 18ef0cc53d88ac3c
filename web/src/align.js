// The heaviest way to pair the items of two lists in order. Long lists are searched only near the
// diagonal, so the time stays linear.

const MOST_CELLS = 400_000;

/**
 * Returns the pairs of indices, ascending.
 * @param {number} n @param {number} m
 * @param {(i: number, j: number) => number} weight A whole number; 0 for two that must not pair.
 */
export function align(n, m, weight) {
  if (!n || !m) return [];
  const reach = Math.min(m, Math.max(16, Math.floor(MOST_CELLS / n / 2)));
  const width = Math.min(m, 2 * reach) + 1;
  const lows = Int32Array.from({ length: n + 1 }, (_, i) =>
    Math.max(0, Math.min(m + 1 - width, Math.round((i * m) / n) - reach)),
  );
  const best = new Int32Array((n + 1) * width);
  /** Of the first i and j items. @param {number} i @param {number} j */
  const at = (i, j) =>
    j < lows[i] ? -Infinity : best[i * width + Math.min(j - lows[i], width - 1)];

  for (let i = 1; i <= n; i++) {
    for (let j = Math.max(1, lows[i]); j < lows[i] + width; j++)
      best[i * width + j - lows[i]] = Math.max(
        at(i - 1, j),
        at(i, j - 1),
        at(i - 1, j - 1) + weight(i - 1, j - 1),
      );
  }
  const pairs = [];
  for (let i = n, j = m; i && j;) {
    if (at(i, j) === at(i, j - 1)) j--;
    else if (at(i, j) === at(i - 1, j)) i--;
    else pairs.push([--i, --j]);
  }
  return pairs.reverse();
}
