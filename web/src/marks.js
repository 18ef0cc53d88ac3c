// The teacher's marks. Each is one entry in the browser's storage, so that two open reports never
// overwrite each other's. Of two marks on one pair the later counts; a blank one clears it.

import { describePair, homesOf, pairsOf } from "./attach.js";
import { isMark } from "./marks-file.js";

/** @import { Assignment, Mark, Pair } from "./types.js" */

const STORED = "akin-mark-1:";

/** @param {Mark} mark */
function keyOf(mark) {
  return STORED + [mark.a.id, mark.b.id].sort().join(":");
}

/** @param {Mark} mark */
function isBlank(mark) {
  return !mark.verdict && !mark.note;
}

/** @param {Mark} mark @param {Mark} [other] */
function isLater(mark, other) {
  return !other || Date.parse(mark.time) > Date.parse(other.time);
}

/** Now, unless that mark was made by a clock that is ahead. @param {Mark} [mark] */
function timeAfter(mark) {
  return new Date(Math.max(Date.now(), mark ? Date.parse(mark.time) + 1 : 0)).toISOString();
}

/** @returns {Mark[]} */
function storedMarks() {
  let keys;
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(STORED));
  } catch {
    return [];
  }
  return keys.flatMap((key) => {
    try {
      return [JSON.parse(localStorage.getItem(key) ?? "")].filter(isMark);
    } catch {
      return [];
    }
  });
}

export class Marks {
  /** @type {Map<string, Mark>} */
  #all = new Map();
  #assignments;
  #trustsNames;
  /** @type {Map<Mark, { home: Assignment, pairs: Pair[] }>} Those that count; some have no pair. */
  current = new Map();
  /** The browser refused to keep one, and it has not been exported since. */
  unsaved = false;

  /** @param {Assignment[]} assignments @param {Mark[]} given @param {boolean} trustsNames */
  constructor(assignments, given, trustsNames) {
    this.#assignments = assignments;
    this.#trustsNames = trustsNames;
    this.#merge([...given.filter(isMark), ...storedMarks()]);
    addEventListener("storage", () => this.#merge(storedMarks()));
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  /** @param {Mark[]} marks */
  #merge(marks) {
    for (const mark of marks)
      if (isLater(mark, this.#all.get(keyOf(mark)))) this.#all.set(keyOf(mark), mark);
    this.#attach();
  }

  #attach() {
    for (const { pairs } of this.#assignments)
      for (const pair of pairs) pair.mark = pair.changed = undefined;
    this.current.clear();
    const latestFirst = [...this.#all.values()].sort(
      (x, y) => Date.parse(y.time) - Date.parse(x.time),
    );
    const decided = new Set();
    for (const mark of latestFirst) {
      const homes = homesOf(mark, this.#assignments);
      const about = homes.flatMap((home) => pairsOf(mark, home, this.#trustsNames));
      const pairs = about.filter((pair) => !decided.has(pair));
      for (const pair of pairs) decided.add(pair);
      if (isBlank(mark) || !homes.length || (about.length && !pairs.length)) continue;
      this.current.set(mark, { home: homes[0], pairs });
      for (const pair of pairs) {
        pair.mark = mark;
        pair.changed = pair.sides.filter(({ id }) => id !== mark.a.id && id !== mark.b.id);
      }
    }
  }

  /** @param {Mark[]} marks */
  #store(marks) {
    try {
      for (const mark of marks) localStorage.setItem(keyOf(mark), JSON.stringify(mark));
    } catch {
      this.unsaved = true;
    }
    this.#merge(marks);
  }

  /**
   * A verdict is about the files as they are now. A note leaves it with those that it was given on.
   * @param {Pair[]} pairs @param {{ verdict: string } | { note: string }} change
   */
  set(pairs, change) {
    const marks = pairs.map((pair) => {
      const about = "verdict" in change || !pair.mark ? describePair(pair) : pair.mark;
      const mark = { verdict: "", note: "", time: "", ...pair.mark, ...about, ...change };
      const rivals = [pair.mark, this.#all.get(keyOf(mark))];
      return { ...mark, time: rivals.map(timeAfter).sort()[1] };
    });
    this.#store(marks);
  }

  /** Says how many were taken, outdated, and made on other submissions. @param {Mark[]} marks */
  import(marks) {
    const own = marks.filter((mark) => homesOf(mark, this.#assignments).length);
    const later = own.flatMap((mark) => {
      const known = this.#all.get(keyOf(mark));
      // An export is also a backup, so it brings back what was cleared here.
      if (known && isBlank(known)) return [{ ...mark, time: timeAfter(known) }];
      return isLater(mark, known) ? [mark] : [];
    });
    this.#store(later);
    const taken = later.filter((mark) => this.current.has(mark)).length;
    return { taken, outdated: own.length - taken, foreign: marks.length - own.length };
  }
}
