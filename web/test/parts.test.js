// The parts of the page that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { align } from "../src/align.js";
import { markDifferences } from "../src/diff.js";
import { asCsv } from "../src/marks-file.js";
import { LOOK, Source } from "../src/source.js";
import { springLayout } from "../src/springs.js";
import { squarify } from "../src/treemap.js";
import { sum } from "../src/words.js";

/** Whole numbers below a bound, the same on every run. @param {number} seed */
function randomFrom(seed) {
  return (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

/** The length of a longest common subsequence. @param {number[]} a @param {number[]} b */
function longestCommon(a, b) {
  let row = new Array(b.length + 1).fill(0);
  for (const x of a) {
    const next = [0];
    b.forEach((y, j) => next.push(Math.max(next[j], row[j + 1], row[j] + Number(x === y))));
    row = next;
  }
  return row[b.length];
}

test("align is exact on short lists, and in order on long ones", () => {
  const random = randomFrom(1);
  const sizes = [
    ...Array.from({ length: 200 }, () => [random(30), random(30)]),
    [3, 300_000],
    [30_000, 5],
    [3000, 9000],
  ];
  for (const size of sizes) {
    const [a, b] = size.map((length) => Array.from({ length }, () => random(4)));
    const pairs = align(a.length, b.length, (i, j) => Number(a[i] === b[j]));
    assert.ok(
      pairs.every(
        ([i, j], k) => a[i] === b[j] && (!k || (i > pairs[k - 1][0] && j > pairs[k - 1][1])),
      ),
    );
    if (sum(size) < 60) assert.equal(pairs.length, longestCommon(a, b));
    else assert.ok(pairs.length >= Math.min(...size) / 2);
  }
});

/** Each text's characters that are marked as differing. @param {string[]} texts */
function differences(...texts) {
  const spans = texts.map((text) => ({
    source: new Source({ text, styles: "" }),
    start: 0,
    end: text.length,
  }));
  markDifferences(spans, true);
  return spans.map(({ source }) =>
    source.text
      .split("")
      .filter((_, i) => source.looks[i] & LOOK.differs)
      .join(""),
  );
}

test("layout and consistent names are no difference", () => {
  assert.deepEqual(differences("f(a, b) {\n g(a);\n}", "f(x,\n  y)\n{ g(x); }"), ["", ""]);
  assert.deepEqual(differences("a = b;\nc(a < b);", "a = b;\nc(a <= b);"), ["<", "<="]);
  assert.deepEqual(differences("a = b;\nc(a);\nd(b);", "a = b;\nc(a);\nb += a;\nd(b);"), [
    "",
    "b += a;",
  ]);
  assert.deepEqual(differences("x = w;\nf(x);\ng(x);", "y = w;\nf(y);\ng(x);"), ["x", "x"]);
});

test("places in bytes become places in the text", () => {
  const text = "aé€😀b\nc";
  const { start, end } = new Source({ text, styles: "" }).span(6, 11);
  assert.equal(text.slice(start, end), "😀b");
});

test("the treemap's tiles fill their box in proportion", () => {
  const random = randomFrom(2);
  for (let round = 0; round < 100; round++) {
    const sizes = Array.from({ length: 1 + random(40) }, () => 1 + random(30) ** 2).sort(
      (a, b) => b - a,
    );
    const boxes = squarify(sizes, { x: 0, y: 0, width: 300, height: 100 });
    boxes.forEach(({ x, y, width, height }, i) => {
      assert.ok(Math.abs(width * height - (30_000 * sizes[i]) / sum(sizes)) < 1e-6);
      assert.ok(x + width < 300.001 && y + height < 100.001);
      const [midX, midY] = [x + width / 2, y + height / 2];
      assert.equal(
        boxes.filter(
          (b) => b.x < midX && midX < b.x + b.width && b.y < midY && midY < b.y + b.height,
        ).length,
        1,
      );
    });
  }
});

test("every node of a graph gets a place of its own", () => {
  for (const n of [2, 3, 4, 9, 60]) {
    const others = Array.from({ length: n - 1 }, (_, i) => i + 1);
    for (const edges of [others.map((i) => [0, i]), others.map((i) => [i - 1, i]), []]) {
      const [xs, ys] = springLayout(n, edges);
      assert.ok([...xs, ...ys].every((v) => v > -0.001 && v < 1.001));
      assert.equal(new Set(xs.map((x, i) => `${x.toFixed(2)} ${ys[i].toFixed(2)}`)).size, n);
    }
  }
});

test("no cell of CSV is a formula", () => {
  assert.equal(
    asCsv([["=1", " +1", "-1", "@a", "\tx", 'a"b,\n=c']]),
    `\ufeff"'=1","' +1","'-1","'@a","'\tx","a""b,\n=c"\r\n`,
  );
});
