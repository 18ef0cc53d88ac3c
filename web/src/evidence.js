// Reads the records behind a pair's view.

import { markDifferences } from "./diff.js";
import { readRecord } from "./dom.js";
import { linesText, Source } from "./source.js";
import { count } from "./words.js";

/** @import { EvidenceRecord, FileRecord, Pair } from "./types.js" */
/** @import { Span } from "./source.js" */
/** @typedef {FileRecord & { source: Source, path: string }} PairFile */
/** @typedef {Span & { file: PairFile }} Place */
/** @typedef {{ number: number, places: Place[], tokens: number, others: number, kind?: string, beside: number[][] }} Match */
/** @typedef {ReturnType<typeof readEvidence>} Evidence */

/** Each one's `path` starts below the folder that they all share. @param {string} id @returns {PairFile[]} */
function readFiles(id) {
  /** @type {FileRecord[]} */
  const files = readRecord(id);
  const folders = files.map(({ location }) => location.split("/").slice(0, -1));
  let shared = 0;
  while (
    folders.length &&
    folders.every((parts) => shared < parts.length && parts[shared] === folders[0][shared])
  )
    shared++;
  return files.map((file) => ({
    ...file,
    source: new Source(file),
    path: file.location.split("/").slice(shared).join("/"),
  }));
}

/** @param {Pair} pair */
export function readEvidence({ assignment, index, sides }) {
  /** @type {EvidenceRecord} */
  const record = readRecord(`evidence-${assignment.index}-${index}`);
  const files = sides.map((s) => readFiles(`files-${assignment.index}-${s.index}`));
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
  const rarity = others
    ? `at most ${count(others, "other")} with all of it`
    : "no other has all of it";
  return others < 0 ? count(tokens, "token") : `${count(tokens, "token")}, ${rarity}`;
}

/** @param {Place} place */
export function placeText(place) {
  return `${place.file.path}, ${linesText(place)}`;
}
