// A pair on paper. It is built from that pair's records alone, so no third student is in it.

import { pairTitle } from "./assignment.js";
import { el, plainTable } from "./dom.js";
import { readEvidence } from "./evidence.js";
import { changeSentence } from "./mark-form.js";
import { cautionOf, provenance } from "./overview.js";
import { pairLegend } from "./pair.js";
import { passage } from "./passages.js";
import { reasonSections } from "./reasons.js";
import { count, timeText } from "./words.js";

/** @import { Hash, Pair, Report, Submission } from "./types.js" */
/** @import { Evidence } from "./evidence.js" */

/** @param {Pair} pair */
function whoTable({ sides }) {
  /** @type {[string, (s: Submission) => string | undefined][]} */
  const facts = [
    ["Name", (s) => s.fullName],
    ["Student", (s) => s.student],
    ["Submission", (s) => s.path],
    ["From", (s) => s.credit],
    ["Label", (s) => s.label],
    ["Role", (s) => (s.reference ? "reference work" : undefined)],
    ["Standing", (s) => s.unjudged],
    ["Handed in", (s) => timeText(s.time) || "not recorded in the input"],
  ];
  const rows = facts
    .filter(([, textOf]) => sides.some(textOf))
    .filter(
      ([, textOf], i, all) =>
        !all.slice(0, i).some(([, earlier]) => sides.every((s) => earlier(s) === textOf(s))),
    )
    .map(([title, textOf]) => [title, ...sides.map((s) => el("bdi", "", textOf(s)))]);
  return el("div", "who", plainTable(["", "A", "B"], rows));
}

/** @param {Pair} pair */
function markSection(pair) {
  const { mark } = pair;
  return (
    mark && [
      el("h2", "", "The reviewer's mark"),
      el(
        "p",
        "",
        mark.verdict ? `Marked as ${mark.verdict}. ` : "",
        `Last edited ${timeText(mark.time)}. `,
        el("b", "", changeSentence(pair)),
      ),
      mark.note && el("blockquote", "", mark.note),
    ]
  );
}

/** Starter code goes unnamed, since it may be a student's. @param {Pair} pair @param {Evidence} evidence */
function hashSection({ assignment }, { files }) {
  /** @type {[string, string, Hash][]} */
  const all = files.flatMap((own, side) =>
    own.map((file) => /** @type {[string, string, Hash]} */ (["AB"[side], file.location, file])),
  );
  for (const hash of assignment.record.starter) all.push(["", "starter code", hash]);
  const hashed = all.some(([, , hash]) => hash.ofText)
    ? "its text as akin read it: in UTF-8, with LF line ends and no byte-order mark"
    : "its bytes as they were handed in, once out of any archive; for a row of JSON Lines, of its code in UTF-8";
  const rows = all.map(([side, path, hash]) => [
    side,
    el("bdi", "", path),
    el("code", "hash", hash.sha256),
  ]);
  return [
    el("h2", "", "The files compared"),
    plainTable(["Side", "File", "SHA-256"], rows),
    el("p", "caption", `A file's hash is of ${hashed}.`),
  ];
}

/** @param {Report} report @param {Pair} pair */
export function caseFile(report, pair) {
  const { assignment } = pair;
  const evidence = readEvidence(pair);
  const judged = assignment.submissions.filter((s) => !s.unjudged).length;
  return el(
    "article",
    "case-file",
    el("p", "muted", "Case file · ", [report.title, assignment.name].filter(Boolean).join(" · ")),
    el("h1", "", pairTitle(pair)),
    el(
      "p",
      "lede",
      `Result: ${pair.verdict}, among ${count(judged, "judged submission")}. `,
      cautionOf(assignment),
    ),
    whoTable(pair),
    markSection(pair),
    reasonSections(pair, evidence),
    hashSection(pair, evidence),
    el("h2", "", "How it was checked"),
    el("p", "", provenance(report, assignment.record.method)),
    el(
      "p",
      "caption",
      `Paths are left out of the command, as they may name other students. Printed ${timeText(new Date().toISOString())}.`,
    ),
    !!evidence.matches.length && [
      el("h2", "", "The matches"),
      pairLegend(pair, evidence, ["faded", "outside the match"]),
      evidence.matches.map((match) => passage(match)),
    ],
  );
}
