// What differs between two passages, whatever their layout and comments. Lines of one shape are
// paired first, and then the tokens between them.

import { align } from "./align.js";
import { LOOK, paint } from "./source.js";
import { groupBy } from "./words.js";

/** @import { Span } from "./source.js" */
/**
 * @typedef {object} Word
 * @property {number} start
 * @property {number} end
 * @property {number} line
 * @property {string} text
 * @property {string} shape Its text, unless it is a name or a literal.
 * @property {Word} [partner]
 */

const NAME_SHAPE = "a name";
const WORD = /([\p{L}\p{M}\p{N}\p{Cf}_$]+)|[-+*/%&|^<>=!]=+|\+\+|--|&&|\|\||->|::|[^]/uy;
/** With a smaller share of their tokens in common, marking every difference would show nothing. */
const LEAST_IN_COMMON = 0.4;

/** @param {Span} span */
function wordsOf({ source, start, end }) {
  const { text, looks } = source;
  /** @type {Word[]} */
  const words = [];
  for (let at = start, line = source.lineAt(start), stop; at < end; at = stop) {
    const kind = looks[at] & LOOK.kind;
    stop = at + 1;
    if (text[at] === "\n") line++;
    if (kind === LOOK.comment || /\s/.test(text[at])) continue;
    let shape = "a literal";
    if (kind === LOOK.string || kind === LOOK.number) {
      while (stop < end && (looks[stop] & LOOK.kind) === kind && text[stop] !== "\n") stop++;
    } else {
      WORD.lastIndex = at;
      const [word, name] = WORD.exec(text) ?? [text[at]];
      stop = at + word.length;
      shape = name && kind !== LOOK.keyword ? NAME_SHAPE : word;
    }
    words.push({ start: at, end: stop, line, text: text.slice(at, stop), shape });
  }
  return words;
}

/** @param {Word} a @param {Word} b */
function joinWords(a, b) {
  a.partner = b;
  b.partner = a;
}

/** Lines that only share a bracket or a name by chance lose their partners. @param {Word[][]} a @param {Word[][]} b */
function pairWords(a, b) {
  const [x, y] = [a.flat(), b.flat()];
  const weight = (/** @type {number} */ i, /** @type {number} */ j) =>
    x[i].shape !== y[j].shape ? 0 : x[i].text === y[j].text ? 3 : 2;
  for (const [i, j] of align(x.length, y.length, weight)) joinWords(x[i], y[j]);
  for (const line of [...a, ...b]) {
    if (2 * line.filter((word) => word.partner).length >= line.length) continue;
    for (const word of line) if (word.partner) word.partner = word.partner.partner = undefined;
  }
}

/** @param {Word[][]} a @param {Word[][]} b */
function pairLines(a, b) {
  /** @type {Map<string, number>} */
  const known = new Map();
  const [x, y] = [a, b].map((lines) =>
    lines.map((line) => {
      const shape = line.map((word) => word.shape).join("\n");
      return known.get(shape) ?? known.set(shape, known.size).size - 1;
    }),
  );
  const anchors = align(a.length, b.length, (i, j) =>
    x[i] !== y[j] ? 0 : a[i].length + a[i].filter((word, k) => word.text === b[j][k].text).length,
  );
  let [doneA, doneB] = [0, 0];
  for (const [i, j] of [...anchors, [a.length, b.length]]) {
    pairWords(a.slice(doneA, i), b.slice(doneB, j));
    a[i]?.forEach((word, k) => joinWords(word, b[j][k]));
    [doneA, doneB] = [i + 1, j + 1];
  }
}

/** The names that stand where they do not most often stand. @param {Word[]} words */
function oddNames(words) {
  const named = words.filter((word) => word.partner && word.shape === NAME_SHAPE);
  return [...groupBy(named, (word) => word.text).values()].flatMap((uses) => {
    const byPartner = [...groupBy(uses, (word) => word.partner?.text).values()];
    const stays = (/** @type {Word[]} */ same) => Number(same[0].text === same[0].partner?.text);
    return byPartner
      .sort((p, q) => q.length - p.length || stays(q) - stays(p))
      .slice(1)
      .flat();
  });
}

/** Returns how many stretches differ. @param {Span} span @param {Word[]} words @param {Set<Word | undefined>} odd */
function paintWords({ source }, words, odd) {
  const differs = words.map(
    (word) =>
      !word.partner ||
      (word.shape === NAME_SHAPE
        ? odd.has(word) || odd.has(word.partner)
        : word.text !== word.partner.text),
  );
  words.forEach((word, i) => {
    const goesOn = differs[i + 1] && words[i + 1].line === word.line;
    if (differs[i])
      paint(
        { source, start: word.start, end: goesOn ? words[i + 1].start : word.end },
        LOOK.differs,
      );
    else if (word.text !== word.partner?.text) paint({ source, ...word }, LOOK.renamed);
  });
  return new Set(words.filter((_, i) => differs[i]).map((word) => word.line)).size;
}

/**
 * Paints the differences on both sources. Returns the lines that belong beside each other, and how
 * many lines of each side differ by more than a renaming: undefined if the two are too unlike to say.
 * @param {Span[]} spans
 * @param {boolean} strict A name that breaks an otherwise consistent renaming is a difference.
 */
export function markDifferences(spans, strict) {
  const words = spans.map(wordsOf);
  const [a, b] = words.map((all) => [...groupBy(all, (word) => word.line).values()]);
  pairLines(a, b);
  const paired = words[0].filter((word) => word.partner).length;
  if (2 * paired < LEAST_IN_COMMON * (words[0].length + words[1].length)) return { beside: [] };

  const odd = new Set(strict ? words.flatMap(oddNames) : []);
  const differing = spans.map((span, side) => paintWords(span, words[side], odd));
  /** @type {number[][]} */
  const beside = [];
  for (const line of a) {
    const partner = line.find(
      (word) => word.partner && word.partner.line > (beside.at(-1)?.[1] ?? -1),
    )?.partner;
    if (partner) beside.push([line[0].line, partner.line]);
  }
  return { beside, differing };
}
