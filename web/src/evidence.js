// Reads the records behind a pair's view.

import { markDifferences } from "./diff.js";
import { readRecord } from "./dom.js";
import { linesText, Source } from "./source.js";
import { count } from "./words.js";

/** @import { EvidenceRecord, FileRecord, Pair } from "./types.js" */
/** @import { Span } from "./source.js" */
/** @typedef {FileRecord & { source: Source }} PairFile */
/** @typedef {Span & { file: PairFile }} Place */
/** @typedef {{ number: number, places: Place[], tokens: number, others: number, kind?: string, beside: number[][] }} Match */
/** @typedef {ReturnType<typeof readEvidence>} Evidence */

/** @param {Pair} pair */
export function readEvidence({ assignment, index, sides }) {
  /** @type {EvidenceRecord} */
  const record = readRecord(`evidence-${assignment.index}-${index}`);
  /** @type {PairFile[][]} */
  const files = sides.map((s) =>
    readRecord(`files-${assignment.index}-${s.index}`).map((/** @type {FileRecord} */ file) => ({
      ...file,
      source: new Source(file),
    })),
  );
  /** @param {unknown[]} row @returns {(Place | undefined)[]} */
  const placesIn = (row) =>
    files.map((own, side) => {
      const [file, start, end] = /** @type {number[]} */ (row.slice(3 * side));
      return own[file] && { ...own[file].source.span(start, end), file: own[file] };
    });

  /** @type {Match[]} */
  const matches = (record.matches ?? []).map((row, i) => {
    const places = /** @type {Place[]} */ (placesIn(row));
    const [tokens, others, kind] = [row[6], row[7], row[8]];

    return {
      number: i + 1,
      places,
      tokens,
      others,
      kind,
      beside: kind ? [] : markDifferences(places, false).beside,
    };
  });
  return {
    files,
    matches,
    unscored: record.unscored,
    reasons:
      record.reasons?.map(([sentence, ...row]) => ({ sentence, places: placesIn(row) })) ??
      matches.map((match) => ({
        sentence: `Match ${match.number}: ${matchFacts(match)}.`,
        places: match.places,
      })),
    renamings: record.renamings ?? [],
    filePairs: (record.files ?? []).map(([a, b, percent]) => ({
      files: [files[0][a], files[1][b]],
      percent,
    })),
  };
}

/** @param {Match} match */
export function matchFacts({ kind, tokens, others }) {
  if (kind) return `the same ${kind}`;
  const rarity = others ? `shared by at most ${count(others, "other")}` : "shared by no other";
  return others < 0 ? count(tokens, "token") : `${count(tokens, "token")}, ${rarity}`;
}

/** @param {Place} place */
export function placeText(place) {
  return `${place.file.path}, ${linesText(place)}`;
}
