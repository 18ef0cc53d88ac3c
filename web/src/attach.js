// Which pair a mark belongs to. Names alone never decide: the same students hand in other
// assignments, and other courses use the same names.

/** @import { Assignment, Mark, MarkSide, Pair, Submission } from "./types.js" */

const CLASS_SAMPLE = 16;
/** So much of a mark's sample must be unchanged for an assignment to be the one that it was made on. */
const SAME_CLASS = 1 / 4;
const LEAST_WITNESSES = 3;

/** The parts of a mark that say which pair it is about. @param {Pair} pair */
export function describePair({ assignment, sides }) {
  const [a, b] = sides.map((s) => ({
    name: s.title,
    person: s.person,
    id: s.id,
    digest: s.digest,
    copies: assignment.byDigest.get(s.digest)?.length ?? 0,
    namesakes: assignment.byPerson.get(s.person)?.length ?? 0,
  }));
  return { a, b, class: assignment.judgedIds.slice(0, CLASS_SAMPLE) };
}

/**
 * Two courses may have a pair of the same names, who handed in the same known solution. Then the
 * rest of the two classes have nothing in common.
 * @param {Mark} mark @param {Assignment} assignment
 */
function isAnotherClass(mark, { byId, judgedIds }) {
  const isOther = (/** @type {string} */ id) => id !== mark.a.id && id !== mark.b.id;
  const then = mark.class.filter(isOther);
  if (then.length < LEAST_WITNESSES || then.some((id) => byId.has(id))) return false;
  // The sample holds the least ids, so it says nothing of greater ones.
  const last = mark.class.length < CLASS_SAMPLE ? undefined : mark.class.at(-1);
  const now = judgedIds.slice(0, LEAST_WITNESSES + 2).filter(isOther);
  return now.filter((id) => !last || id <= last).length >= LEAST_WITNESSES;
}

/** The assignments that the mark was made on; none if it is another course's. @param {Mark} mark @param {Assignment[]} assignments */
export function homesOf(mark, assignments) {
  const possible = assignments.filter((assignment) => !isAnotherClass(mark, assignment));
  const exact = possible.filter(({ byId }) => byId.has(mark.a.id) && byId.has(mark.b.id));
  if (exact.length) return exact;
  const kept = possible.map(({ byId }) => mark.class.filter((id) => byId.has(id)).length);
  const most = Math.max(...kept);
  return most && most >= SAME_CLASS * mark.class.length ? [possible[kept.indexOf(most)]] : [];
}

/**
 * The submissions that are this side now: the same work, or else the same person's new work.
 * @param {MarkSide} side @param {Assignment} home @param {boolean} trustsNames
 * @returns {Submission[]}
 */
function successorsOf(side, home, trustsNames) {
  const same = home.byId.get(side.id);
  if (same) return same;
  const namesakes = home.byPerson.get(side.person) ?? [];
  const movedToAnotherName = (home.byDigest.get(side.digest)?.length ?? 0) >= side.copies;
  const isCertain = side.namesakes === 1 && namesakes.length === 1 && !movedToAnotherName;
  return trustsNames && isCertain ? namesakes : [];
}

/** The listed pairs that it is about. @param {Mark} mark @param {Assignment} home @param {boolean} trustsNames */
export function pairsOf(mark, home, trustsNames) {
  const [a, b] = [mark.a, mark.b].map((side) => successorsOf(side, home, trustsNames));
  return a.flatMap((s) => s.pairs.filter(({ sides }) => b.includes(sides[sides[0] === s ? 1 : 0])));
}
