// A file's text, split into lines, with a few bits for each character that say how it looks.

import { el, UNSEEN } from "./dom.js";

/** @import { SourceRecord } from "./types.js" */
/** @typedef {{ source: Source, start: number, end: number }} Span Places are indices of `text`. */

/** The low bits hold the kind of token; the others are flags. */
export const LOOK = {
  keyword: 1,
  number: 2,
  string: 3,
  comment: 4,
  kind: 7,
  starter: 8,
  renamed: 16,
  differs: 32,
  spotted: 64,
};
const KIND_LETTERS = "_knsc";
const FLAG_NAMES = /** @type {const} */ (["starter", "renamed", "differs", "spotted"]);

/** For each offset in UTF-8, that in UTF-16. @param {string} text */
function indicesOfBytes(text) {
  const indices = new Uint32Array(3 * text.length + 1);
  let bytes = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const isHalf = code >= 0xd800 && code < 0xe000;
    const size = code < 0x80 ? 1 : code < 0x800 || isHalf ? 2 : 3;
    for (let k = 0; k < size; k++) indices[bytes++] = i;
  }
  return indices.fill(text.length, bytes);
}

/** Characters that look alike. @param {string} text @param {number} look @param {boolean} isOutside */
function run(text, look, isOutside) {
  /** @type {string[]} */
  const classes = FLAG_NAMES.filter((name) => look & LOOK[name]);
  if (look & LOOK.kind) classes.push(`t-${KIND_LETTERS[look & LOOK.kind]}`);
  if (isOutside) classes.push("outside");
  const pieces = text
    .split(UNSEEN)
    .map((piece, i) => (i % 2 ? el("span", "unseen", piece) : piece));
  return classes.length || pieces.length > 1 ? el("span", classes.join(" "), pieces) : text;
}

/**
 * The start of a line of code. If it wraps, it goes on one tab stop further in: any other distance
 * would shift the stops.
 * @param {string} indent
 */
function indented(indent) {
  if (!indent) return el("code");
  const stops = Math.floor(indent.replaceAll("\t", "    ").length / 4) + 1;
  return el(
    "code",
    { style: { "--hang": `${4 * Math.min(stops, 4)}ch` } },
    el("span", "indent", indent),
  );
}

export class Source {
  /** @param {SourceRecord} record */
  constructor({ text, styles, starter = [], firstLine = 1, cells = [] }) {
    this.text = text;
    this.firstLine = firstLine;
    this.cells = cells;
    this.indices = indicesOfBytes(text);
    /** Where each line starts, and where one more would. */
    this.starts = [
      0,
      ...[...text.matchAll(/\n(?!$)/g)].map((end) => end.index + 1),
      text.length + (text.endsWith("\n") ? 0 : 1),
    ];
    this.lineCount = this.starts.length - 1;
    this.looks = new Uint8Array(text.length);
    let byte = 0;
    for (const [, length, letter] of styles.matchAll(/(\d+)(\D)/g)) {
      const start = this.indices[byte];
      byte += Number(length);
      this.looks.fill(KIND_LETTERS.indexOf(letter), start, this.indices[byte]);
    }
    for (let i = 0; i < starter.length; i += 2)
      paint(this.span(starter[i], starter[i + 1]), LOOK.starter);
  }

  /** @param {number} start @param {number} end In bytes. @returns {Span} */
  span(start, end) {
    return { source: this, start: this.indices[start], end: this.indices[end] };
  }

  /** From 0. @param {number} index */
  lineAt(index) {
    let [low, high] = [0, this.lineCount - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.starts[middle] <= index) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** As an editor counts: in a notebook, "CELL:LINE". @param {number} line From 0. */
  numberOf(line) {
    const number = line + this.firstLine;
    const cell = this.cells.findLast(([first]) => first <= number);
    return cell ? `${cell[1]}:${number - cell[0] + 1}` : String(number);
  }

  /** @param {number} line */
  textOf(line) {
    return this.text.slice(this.starts[line], this.starts[line + 1] - 1);
  }

  /**
   * @param {number} line From 0.
   * @param {Span[]} matches Those on this line. What lies outside them is set apart.
   * @param {number} indent How many characters to leave out at its start.
   */
  render(line, matches, indent = 0) {
    const isMatched = matches.length > 0;
    const edges = new Set(matches.flatMap((match) => [match.start, match.end]));
    const end = this.starts[line + 1] - 1;
    const own = this.textOf(line).slice(indent);
    const depth = own.search(/\S/);
    const code = indented(own.slice(0, Math.max(depth, 0)));
    let isStarter = depth >= 0;
    for (
      let start = this.starts[line] + indent + Math.max(depth, 0), stop = start;
      start < end;
      start = stop
    ) {
      const look = this.looks[start];
      do stop++;
      while (stop < end && this.looks[stop] === look && !edges.has(stop));
      const text = this.text.slice(start, stop);
      const isInk = /\S/.test(text);
      isStarter &&= !isInk || !!(look & LOOK.starter);
      const isInside = matches.some((match) => match.start <= start && start < match.end);
      code.append(run(text, look, isMatched && isInk && !isInside));
    }
    const row = el("div", { class: "line", "data-number": this.numberOf(line) }, code);
    if (isStarter || isMatched) row.classList.add(isStarter ? "of-starter" : "matched");
    if (this.cells.some(([first]) => first === line + this.firstLine))
      row.classList.add("starts-cell");
    return row;
  }
}

/** @param {Span} span @param {number} flag @param {boolean} on */
export function paint({ source, start, end }, flag, on = true) {
  for (let i = start; i < end; i++)
    source.looks[i] = on ? source.looks[i] | flag : source.looks[i] & ~flag;
}

/** Its first and its last line, from 0. @param {Span} span */
export function linesOf({ source, start, end }) {
  return [source.lineAt(start), source.lineAt(Math.max(start, end - 1))];
}

/** "lines 3–9". @param {Span} span */
export function linesText(span) {
  const [first, last] = linesOf(span).map((line) => span.source.numberOf(line));
  const unit = span.source.cells.length ? "cell:line" : first === last ? "line" : "lines";
  return first === last ? `${unit} ${first}` : `${unit} ${first}–${last}`;
}
