// Two passages in two columns, with like lines beside each other.

import { append, button, el } from "./dom.js";
import { linesOf, LOOK } from "./source.js";
import { figure } from "./words.js";

/** @import { Child } from "./types.js" */
/** @import { Span } from "./source.js" */

const LONG_PASSAGE = 40;
const NEAR = 3;
const LEAST_FOLD = 6;

/** A line of each side, or -1. @param {number[][]} ranges @param {number[][]} beside */
function alignedRows(ranges, beside) {
  const rows = [];
  let [a, b] = ranges.map(([first]) => first);
  for (const [nextA, nextB] of [...beside, ranges.map(([, last]) => last + 1)]) {
    while (a < nextA || b < nextB) rows.push([a < nextA ? a++ : -1, b < nextB ? b++ : -1]);
    rows.push([a++, b++]);
  }
  return rows.slice(0, -1);
}

/** What all its lines are indented by. @param {Span} span @param {number[]} range */
function commonIndent({ source }, [first, last]) {
  let indent = Infinity;
  for (let line = first; line <= last; line++) {
    const depth = source.textOf(line).search(/\S/);
    if (depth >= 0) indent = Math.min(indent, depth);
  }
  return indent;
}

/** @param {Span} span @param {number} line */
function lineDiffers({ source }, line) {
  return (
    line >= 0 &&
    source.looks
      .subarray(source.starts[line], source.starts[line + 1])
      .some((look) => look & LOOK.differs)
  );
}

/**
 * Builds the rows that are wanted. Each long stretch of the others becomes a button that builds it.
 * @param {boolean[]} wanted @param {(i: number) => HTMLElement} rowAt @param {string} label
 */
function foldedRows(wanted, rowAt, label) {
  /** @param {number} first @param {number} end */
  const build = (first, end) => Array.from({ length: end - first }, (_, i) => rowAt(first + i));
  const parts = [];
  for (let first = 0, end = 0; first < wanted.length; first = end) {
    while (end < wanted.length && wanted[end] === wanted[first]) end++;
    const [from, to] = [first, end];
    const fold = el("div", "fold");
    append(
      fold,
      button(`Show ${figure(to - from)} ${label}`, () =>
        fold.replaceWith(el("div", "", build(from, to))),
      ),
    );
    parts.push(wanted[from] || to - from < LEAST_FOLD ? build(from, to) : fold);
  }
  return parts;
}

/**
 * @param {Span[]} spans
 * @param {Child[]} captions
 * @param {number[][]} beside Lines that belong together, ascending.
 * @param {object} options
 * @param {boolean} [options.context] Shows the rest of both sources too.
 * @param {boolean} [options.folds] In a long passage, folds away what is far from any difference.
 * @param {number} [options.most] Otherwise, folds away the rows past this many.
 */
export function alignedCode(spans, captions, beside, { context, folds, most = Infinity }) {
  const own = spans.map(linesOf);
  const ranges = context ? spans.map(({ source }) => [0, source.lineCount - 1]) : own;
  const indents = spans.map((span, side) => commonIndent(span, ranges[side]));
  const rows = alignedRows(
    ranges,
    beside.length || !context ? beside : [own.map(([first]) => first)],
  );
  const differs = rows.map((lines) => lines.map((line, side) => lineDiffers(spans[side], line)));
  /** @param {number} i */
  function rowAt(i) {
    const cells = rows[i].map((line, side) => {
      if (line < 0) return el("div", "line absent");
      const isOwn = line >= own[side][0] && line <= own[side][1];
      const cell = spans[side].source.render(line, isOwn ? [spans[side]] : [], indents[side]);
      cell.classList.toggle("context", !isOwn);
      cell.classList.toggle("changed", differs[i][side]);
      return cell;
    });
    return el("div", "row", cells);
  }
  /** @param {number} i */
  const isNearDifference = (i) =>
    differs
      .slice(Math.max(0, i - NEAR), i + NEAR + 1)
      .flat()
      .includes(true);
  const body =
    folds && rows.length > LONG_PASSAGE
      ? foldedRows(
          rows.map((_, i) => i < 2 * NEAR || isNearDifference(i)),
          rowAt,
          "lines that differ at most in names and comments",
        )
      : foldedRows(
          rows.map((_, i) => i < most),
          rowAt,
          "more lines",
        );
  const head = el(
    "div",
    "row captions",
    captions.map((caption) => el("div", "", caption)),
  );
  return el("div", "aligned", head, el("div", "code", body));
}

/** @param {[classes: string, label: string][]} entries */
export function codeLegend(entries) {
  return el(
    "p",
    "legend",
    entries.map(([classes, label]) => el("span", classes, label)),
  );
}
