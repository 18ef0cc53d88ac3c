// The table of pairs, and the small signs that stand for a pair's score and mark.

import { addressIn, pairAddress, searchText } from "./assignment.js";
import { el } from "./dom.js";
import { dataTable } from "./table.js";
import { cutText, MILLION, scoreText, timeText } from "./words.js";

/** @import { Assignment, Column, Group, Mark, Pair, Submission } from "./types.js" */

/** The list that the reader saw last. A pair's view steps through it and returns to it. */
export const pairList = { address: "#", pairs: /** @type {Pair[]} */ ([]) };

/** @param {Mark} [mark] */
export function markChip(mark) {
  const label = { confirmed: "✓ Confirmed", dismissed: "✕ Dismissed" }[mark?.verdict ?? ""];
  return mark && el("span", { class: `chip ${mark.verdict}`, title: mark.note }, label ?? "Note");
}

/** @param {Pair} pair */
export function verdictChip(pair) {
  return el("span", pair.flagged ? "chip flagged" : "chip", pair.verdict);
}

/** @param {number | undefined} score @param {boolean} flagged */
export function scoreBar(score, flagged) {
  const style = { "--share": `${(100 * Math.max(score ?? 0, 0)) / MILLION}%` };
  return el("span", { class: flagged ? "score flagged" : "score", style }, scoreText(score));
}

/** Its name, with what else the input says of it. @param {Submission} s */
export function nameplate(s) {
  const details = [s.reference && "reference", s.label, timeText(s.time), s.credit].filter(Boolean);
  return [
    el("bdi", { title: s.path }, s.title),
    !!details.length && el("small", "", details.join(" · ")),
  ];
}

/** @param {Assignment} assignment @param {Group} [group] */
export function groupLink(assignment, group) {
  return (
    group &&
    el("a", { href: addressIn(assignment, "group", group.number) }, `Group ${group.number}`)
  );
}

/**
 * @template {{ group?: Group }} Row
 * @param {Assignment} assignment
 * @returns {Column<Row>}
 */
export function groupColumn(assignment) {
  return {
    title: "Group",
    value: (row) => row.group?.number ?? MILLION,
    cell: (row) => groupLink(assignment, row.group),
  };
}

/** @param {Assignment} assignment @returns {Column<Pair>[]} */
function pairColumns(assignment) {
  /** @type {(Column<Pair> | false)[]} */
  const columns = [
    { title: "A", value: (p) => p.sides[0].title, cell: (p) => nameplate(p.sides[0]) },
    { title: "B", value: (p) => p.sides[1].title, cell: (p) => nameplate(p.sides[1]) },
    {
      title: "Score",
      numeric: true,
      value: (p) => p.score,
      cell: (p) => scoreBar(p.score, p.flagged),
    },
    { title: "Result", value: (p) => p.verdict, cell: verdictChip },
    assignment.copied && {
      title: "Matched in A, B",
      numeric: true,
      value: (p) => Math.max(...p.shares),
      cell: (p) => (p.shares[0] < 0 ? "–" : `${p.shares[0]}%, ${p.shares[1]}%`),
    },
    groupColumn(assignment),
    {
      title: "Mark",
      value: (p) => p.mark?.verdict ?? "~",
      cell: (p) => [
        markChip(p.mark),
        !!p.changed?.length && el("small", "", "files changed since"),
      ],
    },
  ];
  return columns.filter((column) => !!column);
}

/** @param {Assignment} assignment @param {Pair[]} pairs @param {string} address That of the view which holds it. */
export function pairTable(assignment, pairs, address) {
  const cut = assignment.record.threshold;
  return dataTable({
    id: address,
    label: "pairs",
    rows: pairs,
    columns: pairColumns(assignment),
    text: (p) => [...p.sides.map(searchText), p.mark?.note].join(" "),
    link: pairAddress,
    filters: [
      ["All listed", () => true],
      ["Flagged", (p) => p.flagged],
      ["Each submission's best", (p) => p.sides.some((s) => s.pairs[0] === p)],
      ["Each group's best", (p) => p.group?.pairs[0] === p],
      ["Not flagged", (p) => !p.flagged],
      ["Flagged, not yet marked", (p) => p.flagged && !p.mark?.verdict],
      ["Confirmed", (p) => p.mark?.verdict === "confirmed"],
      ["Dismissed", (p) => p.mark?.verdict === "dismissed"],
    ],
    divider: (p, previous) =>
      cut !== undefined &&
      p.score < cut &&
      (previous?.score ?? cut) >= cut &&
      `Below the cut of ${cutText(cut)}: the nearest pairs that are not flagged`,
    arranged: (rows) => Object.assign(pairList, { address, pairs: rows }),
  });
}
