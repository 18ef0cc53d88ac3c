// The pairs of people who are flagged together in more than one assignment.

import { addressIn, pairAddress, searchText } from "./assignment.js";
import { el, panel, plainTable } from "./dom.js";
import { cautionOf, findingOf, omissionsIn } from "./overview.js";
import { markChip, verdictChip } from "./pair-table.js";
import { dataTable, numberColumn, textColumn } from "./table.js";
import { count, groupBy, scoreText } from "./words.js";

/** @import { Assignment, Column, Pair, Submission, View } from "./types.js" */

/** Whether its name stands for one person. Attempts share a name; so do folders in two inputs. @param {Assignment} assignment @param {Submission} s */
function isKnown(assignment, s) {
  return !!s.student || assignment.byPerson.get(s.person)?.length === 1;
}

/** For each two who recur, their best listed pair in each assignment. @param {Assignment[]} assignments */
export function findRecurring(assignments) {
  if (assignments.length < 2) return [];
  const known = assignments.flatMap((a) =>
    a.pairs.filter((pair) => pair.sides.every((s) => isKnown(a, s))),
  );
  const byPeople = groupBy(known, (pair) => JSON.stringify(pair.sides.map((s) => s.person).sort()));
  return [...byPeople.values()]
    .map((pairs) =>
      [...groupBy(pairs, (pair) => pair.assignment).values()].map(
        (same) => same.find((pair) => pair.flagged) ?? same[0],
      ),
    )
    .filter((pairs) => timesFlagged(pairs) > 1)
    .sort((x, y) => timesFlagged(y) - timesFlagged(x));
}

/** @param {Pair[]} pairs */
function timesFlagged(pairs) {
  return pairs.filter((pair) => pair.flagged).length;
}

/** @param {Assignment} assignment @returns {Column<Pair[]>} */
function assignmentColumn(assignment) {
  /** @param {Pair[]} pairs */
  const pairIn = (pairs) => pairs.find((pair) => pair.assignment === assignment);
  return {
    title: assignment.name,
    value: (pairs) => -(pairIn(pairs)?.score ?? -1),
    cell(pairs) {
      const pair = pairIn(pairs);
      if (!pair) return el("span", "muted", "not listed");
      return [
        el("a", { href: pairAddress(pair) }, scoreText(pair.score)),
        " ",
        markChip(pair.mark) ?? verdictChip(pair),
      ];
    },
  };
}

/** @param {Assignment[]} assignments @param {Pair[][]} recurring @returns {View} */
export function recurringView(assignments, recurring) {
  const table = dataTable({
    id: "recurring",
    label: "pairs",
    rows: recurring,
    text: ([pair]) => pair.sides.map(searchText).join(" "),
    link: ([pair]) => pairAddress(pair),
    columns: [
      textColumn("A", ([pair]) => pair.sides[0].fullName ?? pair.sides[0].person),
      textColumn("B", ([pair]) => pair.sides[1].fullName ?? pair.sides[1].person),
      numberColumn("Times flagged", timesFlagged),
      ...assignments.map(assignmentColumn),
    ],
  });
  const rows = assignments.map((a) => [
    el("a", { href: addressIn(a) }, a.name),
    a.submissions.length,
    findingOf(a),
    omissionsIn(a).map(({ notices, one, many }) =>
      el(
        "a",
        { class: "chip warning", href: addressIn(a, "left-out") },
        count(notices.length, one, many),
      ),
    ),
  ]);
  const content = el(
    "div",
    "page",
    el("h1", "", `${count(recurring.length, "pair")} flagged in more than one assignment`),
    el(
      "p",
      "muted",
      "Each assignment was checked on its own. People are matched by the student that the download names, or else by the name of their file or folder. ",
      cautionOf(assignments[0]),
    ),
    panel("Pairs that recur", table),
    panel("Assignments", plainTable(["Name", "Submissions", "Result", "Left out"], rows)),
  );
  return { title: "All assignments", content };
}
