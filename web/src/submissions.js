// The table of submissions, and the view of one.

import { addressIn, searchText, unitOf } from "./assignment.js";
import { el, panel } from "./dom.js";
import { groupColumn, pairTable, scoreBar } from "./pair-table.js";
import { go } from "./shell.js";
import { dataTable, numberColumn, textColumn } from "./table.js";
import { count, timeText } from "./words.js";

/** @import { Assignment, Submission, View } from "./types.js" */

/** What the input may say of a submission. @type {[string, (s: Submission) => string | undefined][]} */
export const PARTICULARS = [
  ["Student", (s) => (s.student === s.title ? undefined : s.student)],
  ["Label", (s) => s.label],
  ["Handed in", (s) => timeText(s.time)],
  ["Role", (s) => (s.reference ? "reference" : undefined)],
];

/** @param {Submission} s */
function standingOf(s) {
  if (s.common) return "nearly all code that most of the class shares";
  return (
    s.unjudged ??
    (s.closest === undefined ? "judged; no other was close enough to score" : "judged")
  );
}

/** @param {Assignment} assignment @param {Submission[]} rows @param {string} id */
export function submissionTable(assignment, rows, id) {
  const known = PARTICULARS.filter(([, textOf]) => rows.some(textOf));
  const cut = assignment.record.threshold;
  return dataTable({
    id,
    label: `${unitOf(assignment)}s`,
    rows,
    text: (s) => `${searchText(s)} ${standingOf(s)}`,
    link: (s) => addressIn(assignment, "submission", s.index),
    filters: [
      ["All", () => true],
      ["In a group", (s) => !!s.group],
      ["Not judged", (s) => !!s.unjudged],
      ["Nearly all common code", (s) => !!s.common],
    ],
    columns: [
      textColumn("Name", (s) => s.title),
      ...known.map(([title, textOf]) => textColumn(title, textOf)),
      numberColumn("Files", (s) => s.files),
      numberColumn(
        "Highest score",
        (s) => s.closest ?? -1,
        (score) => scoreBar(score, cut !== undefined && score >= cut),
      ),
      groupColumn(assignment),
      {
        title: "Standing",
        value: standingOf,
        cell: (s) => el("span", s.unjudged || s.common ? "chip warning" : "muted", standingOf(s)),
      },
    ],
  });
}

/** @param {Assignment} assignment @returns {View} */
export function submissionsView(assignment) {
  const title = count(assignment.submissions.length, unitOf(assignment));
  const table = submissionTable(
    assignment,
    assignment.submissions,
    addressIn(assignment, "submissions"),
  );
  return { title, content: el("div", "page", el("h1", "", title), el("section", "panel", table)) };
}

/** @param {Assignment} assignment @param {Submission} s @returns {View} */
export function submissionView(assignment, s) {
  const facts = PARTICULARS.flatMap(([title, textOf]) =>
    textOf(s) ? [`${title}: ${textOf(s)}`] : [],
  );
  const content = el(
    "div",
    "page",
    el("h1", "", el("bdi", "", s.title)),
    el("p", "muted", [s.path, count(s.files, "file"), ...facts].join(" · ")),
    s.unjudged &&
      el(
        "p",
        "notice",
        `It was not judged (${s.unjudged}). That says nothing about whether it is like another.`,
      ),
    panel(
      "Its pairs in this report",
      pairTable(assignment, s.pairs, addressIn(assignment, "submission", s.index)),
    ),
  );
  return {
    title: s.title,
    content,
    keys: { Escape: () => go(addressIn(assignment, "submissions")) },
  };
}
