// The list of marks, with their export and import.

import { pairAddress } from "./assignment.js";
import { button, el, panel } from "./dom.js";
import { asCsv, marksAsJson, marksFromJson } from "./marks-file.js";
import { markChip } from "./pair-table.js";
import { announce, refresh } from "./shell.js";
import { dataTable, textColumn } from "./table.js";
import { count, MILLION, timeText } from "./words.js";

/** @import { Assignment, Mark, Pair, View } from "./types.js" */
/** @import { Marks } from "./marks.js" */
/** @typedef {{ mark: Mark, home: Assignment, pair?: Pair, names: string[], state: string }} MarkRow */

export const UNSAVED = "This browser does not keep marks. Export them before you close the report.";

/** @param {Marks} marks @returns {MarkRow[]} */
function markRows(marks) {
  return [...marks.current].map(([mark, { home, pairs }]) => {
    const pair = pairs.at(0);
    const names = pair?.sides.map((s) => s.title) ?? [mark.a.name, mark.b.name];
    const state = !pair
      ? "not listed in this report"
      : pair.changed?.length
        ? "files changed since"
        : "";
    return { mark, home, pair, names, state };
  });
}

/** @param {Marks} marks */
function marksAsCsv(marks) {
  const rows = markRows(marks).map(({ mark, home, pair, names, state }) => {
    const score = pair && pair.score >= 0 ? (pair.score / MILLION).toFixed(6) : "";
    return [home.name, ...names, score, mark.verdict, mark.note, mark.time, state];
  });
  return asCsv([["assignment", "a", "b", "score", "mark", "note", "time", "state"], ...rows]);
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Marks} marks @param {File} file */
async function importFile(marks, file) {
  try {
    const { taken, outdated, foreign } = marks.import(marksFromJson(await file.text()));
    const rest = [
      outdated && `${outdated} already here, or changed since`,
      foreign && `${foreign} left out, made on other submissions`,
    ];
    announce(`${[`${count(taken, "mark")} imported`, ...rest].filter(Boolean).join("; ")}.`);
  } catch (error) {
    announce(`Nothing was imported: ${file.name} ${/** @type {Error} */ (error).message}.`);
  }
  refresh();
}

/** @param {Marks} marks @param {boolean} several Whether there are several assignments. @returns {View} */
export function marksView(marks, several) {
  const chooser = el("input", {
    type: "file",
    accept: ".json",
    hidden: true,
    change: (event) => event.target.files[0] && importFile(marks, event.target.files[0]),
  });
  const exportJson = () => {
    download("akin-marks.json", marksAsJson([...marks.current.keys()]));
    marks.unsaved = false;
  };
  const rows = markRows(marks);
  const table = dataTable({
    id: "marks",
    label: "marks",
    rows,
    text: (row) => [...row.names, row.mark.verdict, row.mark.note].join(" "),
    link: (row) => row.pair && pairAddress(row.pair),
    columns: [
      textColumn("A", (row) => row.names[0]),
      textColumn("B", (row) => row.names[1]),
      ...(several ? [textColumn("Assignment", (/** @type {MarkRow} */ row) => row.home.name)] : []),
      { title: "Mark", value: (row) => row.mark.verdict, cell: (row) => markChip(row.mark) },
      textColumn("Note", (row) => row.mark.note),
      textColumn("Marked", (row) => timeText(row.mark.time)),
      textColumn("State", (row) => row.state),
    ],
  });
  const content = el(
    "div",
    "page",
    el("h1", "", count(rows.length, "marked pair")),
    el(
      "p",
      "muted",
      "Marks are kept in this browser, not in the report's file. To keep them safe or share them, export them as JSON; then import that here, or pass it to ",
      el("code", "", "akin check --marks"),
      ".",
    ),
    marks.unsaved && el("p", "notice", UNSAVED),
    el(
      "div",
      "tools",
      button("Export JSON", exportJson),
      button("Export CSV", () => download("akin-marks.csv", marksAsCsv(marks))),
      button("Import JSON", () => chooser.click()),
    ),
    panel("Marks", table),
    chooser,
  );
  return { title: "Marks", content };
}
