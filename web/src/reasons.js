// Why a pair was flagged, in words and small tables.

import { el, plainTable } from "./dom.js";
import { placeText } from "./evidence.js";
import { cutText, figure, scoreText } from "./words.js";

/** @import { Child, Pair } from "./types.js" */
/** @import { Evidence, Place } from "./evidence.js" */

const MOST_SKIPPED = 10;

/** What stands between quotation marks is code. @param {string} sentence */
function quoting(sentence) {
  return sentence.split(/(“[^”]+”)/).map((piece, i) => (i % 2 ? el("code", "", piece) : piece));
}

/** @param {Pair} pair @param {Evidence} evidence */
function scoreSentence({ score, shares, assignment }, { unscored }) {
  if (unscored)
    return `This pair has no score: ${unscored}. That says nothing about how alike the two are.`;
  const aside = assignment.record.starter.length ? ", starter code aside" : "";
  const matched =
    shares[0] < 0 ? "" : ` Matches cover ${shares[0]}% of A and ${shares[1]}% of B${aside}.`;
  const { method, threshold } = assignment.record;
  const by = method === "default" ? "" : ` by the method “${method}”`;
  const cut = threshold === undefined ? "" : `; pairs are flagged from ${cutText(threshold)}`;
  return `The score${by} is ${scoreText(score)}${cut}.${matched}`;
}

/** @param {Evidence} evidence @param {(places: (Place | undefined)[]) => void} [spot] Without it, places are spelled out. */
function reasonList({ reasons }, spot) {
  const items = reasons.map(({ sentence, places }) => {
    const where = places
      .flatMap((place, side) => (place ? [`${"AB"[side]}: ${placeText(place)}`] : []))
      .join("; ");
    if (spot && where)
      return el(
        "li",
        "",
        el(
          "button",
          { type: "button", title: where, click: () => spot(places) },
          quoting(sentence),
        ),
      );
    return el("li", "", el("div", "", quoting(sentence), where && el("small", "", where)));
  });
  return el("ul", "reasons", items);
}

/** What the two handed in that was skipped. The reasons stay out, as they may name others. @param {Pair} pair */
function skippedSections({ assignment, sides }) {
  const lines = sides.flatMap(({ path, prefix = `${path}/` }, side) => {
    const own = assignment.record.skipped.filter(([skipped]) => skipped.startsWith(prefix));
    const names = own
      .slice(0, MOST_SKIPPED)
      .map(([skipped], i) => [
        i > 0 && ", ",
        el("bdi", "", skipped.slice(prefix.length).replace(/^\//, "")),
      ]);
    const rest = own.length > names.length && ` and ${figure(own.length - names.length)} more`;
    return own.length ? [el("p", "", `In ${"AB"[side]}: `, names, rest)] : [];
  });
  return lines.length > 0 && [el("h2", "", "Skipped files"), lines];
}

/** @param {Pair} pair @param {Evidence} evidence @param {(places: (Place | undefined)[]) => void} [spot] @returns {Child} */
export function reasonSections(pair, evidence, spot) {
  const { renamings, filePairs, files } = evidence;
  const names = renamings.map(([a, b, uses]) => [el("code", "", a), el("code", "", b), uses]);
  const shares = filePairs.map((f) => [
    ...f.files.map(({ path }) => el("bdi", "", path)),
    `${f.percent}%`,
  ]);
  return [
    el(
      "h2",
      "",
      pair.flagged && pair.assignment.copied ? "Why it was flagged" : "What the two share",
    ),
    el("p", "", scoreSentence(pair, evidence)),
    reasonList(evidence, spot),
    !!names.length && [el("h2", "", "Names"), plainTable(["In A", "In B", "Uses"], names)],
    !!shares.length &&
      files.some((own) => own.length > 1) && [
        el("h2", "", "Files"),
        plainTable(["In A", "In B", "Matched"], shares),
      ],
    skippedSections(pair),
  ];
}
