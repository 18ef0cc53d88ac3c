// An assignment's first view.

import { addressIn, unitOf } from "./assignment.js";
import { el, panel } from "./dom.js";
import { groupsPanel } from "./groups.js";
import { scoresPanel } from "./histogram.js";
import { omissionsNotice, omissionsOf } from "./left-out.js";
import { pairTable } from "./pair-table.js";
import { count, figure } from "./words.js";

/** @import { Assignment, Notice, Report, View } from "./types.js" */

/** @param {Assignment} assignment */
export function cautionOf({ copied, record }) {
  if (!copied && !["default", "functions"].includes(record.method))
    return "The score ranks the pairs, judged without running them. It is no probability.";
  if (!copied)
    return "The score is the probability that two programs do the same thing, judged without running them.";
  const caution =
    "is no proof of copying, and does not say who copied: read the code before you judge.";
  return record.method === "default"
    ? `A flag means unusually alike. It ${caution} Rarity is weighed within this class, so a pair may score otherwise in another.`
    : `A flag of the method “${record.method}” ${caution}`;
}

/** @param {Assignment} assignment */
export function omissionsIn({ record, submissions }) {
  return omissionsOf(
    record,
    submissions.flatMap((s) => (s.unjudged ? [/** @type {Notice} */ ([s.title, s.unjudged])] : [])),
  );
}

/** @param {Assignment} assignment */
export function findingOf({ record, groups, submissions, copied }) {
  const pairs = count(record.flagged, "pair");
  const verdict = copied
    ? "flagged"
    : `probably ${record.flagged === 1 ? "does" : "do"} the same thing`;
  if (record.flagged) return `${pairs} ${verdict}, in ${count(groups.length, "group")}`;
  if (submissions.filter((s) => !s.unjudged).length < 2) return "No pair could be judged";
  return copied ? "No pair is flagged" : "No two were found to do the same thing";
}

/** How the input was understood. @param {Notice[]} all @param {string} address That of the full list. */
function readings(all, address) {
  const shown = all
    .slice(0, 2)
    .map(([path, sentence]) => el("p", "", el("code", "", path), ": ", sentence, "."));
  return [
    shown,
    all.length > shown.length &&
      el(
        "a",
        { href: address },
        `${figure(all.length - shown.length)} more on how the input was read`,
      ),
  ];
}

/** @param {Report} report @param {string} [method] */
export function provenance(report, method) {
  return [
    `akin ${report.version}`,
    method && `, method “${method}”`,
    report.command && [
      ": ",
      report.command.split(/ (?=-)/).map((option) => [el("code", "option", option), " "]),
    ],
  ];
}

/** @param {Report} report @param {Assignment} assignment @returns {View} */
export function overview(report, assignment) {
  const { record, submissions, pairs } = assignment;
  const references = submissions.filter((s) => s.reference).length;
  const facts = [
    count(submissions.length, unitOf(assignment)),
    references && `${figure(references)} of them for reference`,
    `${figure(submissions.filter((s) => !s.unjudged).length)} judged`,
    assignment.copied &&
      (record.starter.length
        ? `${count(record.starter.length, "file")} of starter code left out`
        : "no starter code given"),
  ];
  const unlisted = record.flagged - pairs.filter((pair) => pair.flagged).length;
  const content = el(
    "div",
    "page",
    el("h1", "", findingOf(assignment)),
    el(
      "div",
      "lede",
      el("p", "", facts.filter(Boolean).join(", "), "."),
      readings(record.readings, addressIn(assignment, "left-out")),
    ),
    el("p", "muted", cautionOf(assignment)),
    record.warning &&
      el(
        "p",
        "notice",
        record.warning,
        submissions.some((s) => s.common) && [
          " ",
          el("a", { href: addressIn(assignment, "submissions") }, "The list of submissions"),
          " can be filtered for them.",
        ],
      ),
    omissionsNotice(omissionsIn(assignment), addressIn(assignment, "left-out")),
    el("div", "halves", scoresPanel(assignment), groupsPanel(assignment)),
    panel(
      "Pairs",
      unlisted > 0 &&
        el(
          "p",
          "notice",
          `This report leaves out ${count(unlisted, "flagged pair")}. The groups are whole, and akin's other formats list the pairs.`,
        ),
      pairTable(assignment, pairs, addressIn(assignment)),
    ),
    el("footer", "", provenance(report, record.method)),
  );
  return { title: assignment.name, content };
}
