// Marks as files. docs/formats.md describes them, and src/report/page/marks.c reads the same JSON.

import { visible } from "./dom.js";

/** @import { Mark } from "./types.js" */

const MARKS_FORMAT = "akin-marks";
const MARKS_VERSION = 1;

/** @param {any} side */
function isMarkSide(side) {
  return (
    ["name", "person", "id", "digest"].every((key) => typeof side?.[key] === "string") &&
    [side.copies, side.namesakes].every(Number.isInteger)
  );
}

/** @param {any} mark @returns {mark is Mark} */
export function isMark(mark) {
  return (
    ["confirmed", "dismissed", ""].includes(mark?.verdict) &&
    [mark.a, mark.b].every(isMarkSide) &&
    Array.isArray(mark.class) &&
    [mark.note, mark.time, ...mark.class].every((text) => typeof text === "string") &&
    /^\d{4}-/.test(mark.time) &&
    !Number.isNaN(Date.parse(mark.time))
  );
}

/** @param {Mark[]} marks */
export function marksAsJson(marks) {
  return `${JSON.stringify({ format: MARKS_FORMAT, version: MARKS_VERSION, marks }, null, 1)}\n`;
}

/** Throws an Error that says what is wrong with the file. @param {string} text @returns {Mark[]} */
export function marksFromJson(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error("is not a file of marks, which a report exports as JSON");
  }
  if (file?.format !== MARKS_FORMAT || !(file.version >= 1))
    throw new Error("is not a file of marks");
  if (file.version > MARKS_VERSION) throw new Error("holds marks of a newer akin");
  if (!Array.isArray(file.marks) || !file.marks.every(isMark)) throw new Error("is damaged");
  return file.marks;
}

/** No spreadsheet takes a cell for a formula, and Excel reads the whole as UTF-8. @param {string[][]} rows */
export function asCsv(rows) {
  /** @param {string} text */
  const cell = (text) =>
    `"${visible(text)
      .replace(/^(?=\s*[=+\-@]|\t)/, "'")
      .replaceAll('"', '""')}"`;
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}
