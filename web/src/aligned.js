// Two passages in two columns, with like lines beside each other.

import { append, button, el } from "./dom.js";
import { linesOf } from "./source.js";
import { count } from "./words.js";

/** @import { Child } from "./types.js" */
/** @import { Span } from "./source.js" */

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

/**
 * @param {Span[]} spans
 * @param {Child[]} captions
 * @param {number[][]} beside Lines that belong together, ascending.
 * @param {{ context?: boolean, most?: number }} options With `context`, the rest of both sources is
 *   shown too. Past `most` rows, a button shows the others.
 */
export function alignedCode(spans, captions, beside, { context = false, most = Infinity }) {
  const own = spans.map(linesOf);
  const ranges = context ? spans.map(({ source }) => [0, source.lineCount - 1]) : own;
  const indents = spans.map((span, side) => commonIndent(span, ranges[side]));
  const rows = alignedRows(
    ranges,
    beside.length || !context ? beside : [own.map(([first]) => first)],
  );
  /** @param {number[]} lines */
  const rowOf = (lines) =>
    el(
      "div",
      "row",
      lines.map((line, side) => {
        if (line < 0) return el("div", "line absent");
        const isOwn = line >= own[side][0] && line <= own[side][1];
        const cell = spans[side].source.render(line, isOwn, indents[side]);
        cell.classList.toggle("context", !isOwn);
        cell.classList.toggle("changed", !!cell.querySelector(".differs"));
        return cell;
      }),
    );

  const body = el("div", "code", rows.slice(0, most).map(rowOf));
  const rest = button(`Show ${count(rows.length - most, "more line")}`, () => {
    append(body, rows.slice(most).map(rowOf));
    rest.remove();
  });
  return el(
    "div",
    "aligned",
    el(
      "div",
      "row captions",
      captions.map((caption) => el("div", "", caption)),
    ),
    body,
    rows.length > most && rest,
  );
}

/** @param {[classes: string, label: string][]} entries */
export function codeLegend(entries) {
  return el(
    "p",
    "legend",
    entries.map(([classes, label]) => el("span", classes, label)),
  );
}
