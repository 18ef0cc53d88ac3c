// Turns an assignment's record into submissions, pairs and groups that refer to each other.

import { groupBy, timeText } from "./words.js";

/** @import { Assignment, AssignmentRecord, Group, Pair, Submission } from "./types.js" */

/** The path of what holds all its submissions, or nothing. @param {AssignmentRecord} record */
function rootOf({ submissions }) {
  const own = submissions.filter((s) => !s.reference);
  const roots = new Set(
    own.map((s) => (s.path.endsWith(s.name) ? s.path.slice(0, -s.name.length) : "")),
  );
  return roots.size === 1 ? [...roots][0] : "";
}

/** As much of the end of each one's path as tells them apart. @param {AssignmentRecord[]} records */
function assignmentNames(records) {
  const roots = records.map((record) =>
    (record.name ?? rootOf(record)).split("/").filter((part) => !/^\.*$/.test(part)),
  );
  const longest = Math.max(...roots.map((root) => root.length));
  for (let parts = 1; ; parts++) {
    const names = roots.map((root) => root.slice(-parts).join("/") || "Submissions");
    if (new Set(names).size === names.length) return names;
    if (parts >= longest) return names.map((name, i) => `${name} (${i + 1})`);
  }
}

/** How long the folders are that start each name. @param {string[]} names */
function sharedFolders(names) {
  let start = names[0]?.replace(/[^/]*\/*$/, "") ?? "";
  while (start && !names.every((name) => name.startsWith(start) && name !== start))
    start = start.replace(/[^/]*\/$/, "");
  return start.length;
}

/** Each gets the first of its names that no other has. @param {Submission[]} submissions */
function giveTitles(submissions) {
  /** @type {((s: Submission) => string | undefined)[]} */
  const longer = [
    ({ fullName, student }) =>
      !fullName || !student || student.startsWith(fullName) ? student : `${fullName} (${student})`,
    (s) => s.time && `${s.fullName ?? s.student ?? s.name}, ${timeText(s.time)}`,
    (s) => s.name,
    (s) => s.path,
  ];
  for (const titleOf of longer) {
    const clashing = [...groupBy(submissions, (s) => s.title).values()].filter(
      (same) => same.length > 1,
    );
    for (const s of clashing.flat()) s.title = titleOf(s) ?? s.title;
  }
}

/** @param {AssignmentRecord} record @param {number} index @param {string} name @returns {Assignment} */
function readAssignment(record, index, name) {
  const shared = sharedFolders(record.submissions.map((s) => s.name));
  /** @type {Submission[]} */
  const submissions = record.submissions.map((s, i) => ({
    ...s,
    index: i,
    title: s.fullName ?? s.student ?? s.name.slice(shared),
    pairs: [],
  }));
  giveTitles(submissions);
  /** @type {Group[]} */
  const groups = record.groups.map((members, i) => ({
    number: i + 1,
    members: members.map((m) => submissions[m]),
    pairs: [],
  }));
  for (const group of groups) for (const member of group.members) member.group = group;

  /** @type {Assignment} */
  const assignment = {
    index,
    name,
    record,
    copied: record.question === "copied",
    submissions,
    pairs: [],
    groups,
    judgedIds: submissions.flatMap((s) => (s.reference || s.unjudged ? [] : [s.id])).sort(),
    byId: groupBy(submissions, (s) => s.id),
    byPerson: groupBy(submissions, (s) => s.person),
    byDigest: groupBy(submissions, (s) => s.digest),
  };
  assignment.pairs = record.pairs.map(([a, b, score, flagged, shareA, shareB, verdict], i) => {
    /** @type {Pair} */
    const pair = {
      assignment,
      index: i,
      sides: [submissions[a], submissions[b]],
      shares: [shareA, shareB],
      score,
      flagged: !!flagged,
      verdict,
    };
    for (const side of pair.sides) side.pairs.push(pair);
    if (submissions[a].group === submissions[b].group) pair.group = submissions[a].group;
    if (flagged) pair.group?.pairs.push(pair);
    return pair;
  });
  return assignment;
}

/** @param {AssignmentRecord[]} records */
export function readAssignments(records) {
  return assignmentNames(records).map((name, i) => readAssignment(records[i], i, name));
}

/** @param {Assignment} assignment @param {(string | number)[]} parts */
export function addressIn(assignment, ...parts) {
  return `#${[assignment.index, ...parts].join("/")}`;
}

/** @param {Pair} pair */
export function pairAddress(pair) {
  return addressIn(pair.assignment, "pair", pair.index);
}

/** @param {Pair} pair */
export function pairTitle(pair) {
  return pair.sides.map((s) => s.title).join(" and ");
}

/** All that a search for it may go by. @param {Submission} s */
export function searchText(s) {
  return [s.title, s.name, s.student, s.label].join(" ");
}

/** @param {Assignment} assignment */
export function unitOf(assignment) {
  return assignment.copied ? "submission" : "program";
}
