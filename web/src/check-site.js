// The report of pairs: which view each address leads to.

import { addressIn, readAssignments, unitOf } from "./assignment.js";
import { el } from "./dom.js";
import { groupsView, groupView } from "./groups.js";
import { leftOutView } from "./left-out.js";
import { marksView } from "./marks-view.js";
import { Marks } from "./marks.js";
import { omissionsIn, overview } from "./overview.js";
import { pairView } from "./pair.js";
import { findRecurring, recurringView } from "./recurring.js";
import { go, tab } from "./shell.js";
import { submissionsView, submissionView } from "./submissions.js";
import { sum } from "./words.js";

/** @import { Assignment, AssignmentRecord, Report, View } from "./types.js" */
/** @import { Site } from "./shell.js" */

/** @param {Assignment} assignment @param {string} section */
function sectionTabs(assignment, section) {
  const omitted = sum(omissionsIn(assignment).map(({ notices }) => notices.length));
  const units = unitOf(assignment) === "program" ? "Programs" : "Submissions";
  return [
    tab(addressIn(assignment), "Overview", !section),
    tab(
      addressIn(assignment, "groups"),
      "Groups",
      section.startsWith("group"),
      assignment.groups.length,
    ),
    tab(
      addressIn(assignment, "submissions"),
      units,
      section.startsWith("submission"),
      assignment.submissions.length,
    ),
    tab(addressIn(assignment, "left-out"), "Left out", section === "left-out", omitted),
  ];
}

/** @param {Assignment[]} assignments @param {Assignment} [current] */
function assignmentChooser(assignments, current) {
  const options = assignments.map((a) =>
    el("option", { value: addressIn(a), selected: a === current }, a.name),
  );
  return el(
    "select",
    { "aria-label": "Assignment", change: (event) => go(event.target.value) },
    el("option", { value: "#" }, "All assignments"),
    options,
  );
}

/** @param {Report} report @param {AssignmentRecord[]} records @returns {Site} */
export function checkSite(report, records) {
  const assignments = readAssignments(records);
  const several = assignments.length > 1;
  const marks = new Marks(assignments, report.marks ?? [], !report.anonymised);
  const recurring = findRecurring(assignments);
  /** @param {string} number @returns {Assignment | undefined} */
  const assignmentAt = (number) => assignments[several ? parseInt(number) : 0];

  /** @param {Assignment} a @param {string} section @param {number} i @returns {View | undefined} */
  function sectionView(a, section, i) {
    switch (section) {
      case "pair":
        return a.pairs[i] && pairView(report, a.pairs[i], marks, recurring);
      case "groups":
        return groupsView(a);
      case "group":
        return a.groups[i - 1] && groupView(a, a.groups[i - 1], marks);
      case "submissions":
        return submissionsView(a);
      case "submission":
        return a.submissions[i] && submissionView(a, a.submissions[i]);
      case "left-out":
        return leftOutView(omissionsIn(a), addressIn(a, section), a.record.readings);
    }
  }

  return {
    title: report.title ?? (several ? "" : assignments[0].name),
    viewOf([number, section, item]) {
      const assignment = assignmentAt(number);
      if (section === "marks") return marksView(marks, several);
      if (!assignment) return recurringView(assignments, recurring);
      return sectionView(assignment, section, Number(item)) ?? overview(report, assignment);
    },
    navigation([number, section = ""]) {
      const assignment = assignmentAt(number);
      return [
        several && assignmentChooser(assignments, assignment),
        assignment
          ? sectionTabs(assignment, section)
          : tab("#", "Recurring pairs", !section, recurring.length),
        tab(`#${assignment?.index ?? "all"}/marks`, "Marks", section === "marks"),
      ];
    },
    help: [
      ["j k", "Next or previous match; in a table, row"],
      ["n p", "Next or previous pair"],
      ["c d", "Confirm or dismiss the pair; again to undo"],
      ["e", "Edit its note"],
      ["v", "Whole files, or matches line by line"],
      ["w", "Hide or show the reasons"],
    ],
  };
}
