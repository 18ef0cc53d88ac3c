// The view of a class: its copies, and any two of them side by side.

import { alignedCode, codeLegend } from "./aligned.js";
import { markDifferences } from "./diff.js";
import { button, el, fill, readRecord } from "./dom.js";
import { classList } from "./folder.js";
import { Source } from "./source.js";
import { stepper } from "./stepper.js";
import { classAddress, classTitle, CLONE_KINDS, copyText } from "./tree.js";
import { count, figure } from "./words.js";

/** @import { CloneClass, CopyRecord, ExcerptRecord, Tree, View } from "./types.js" */

const COPIES_LISTED = 500;
const ROWS_AT_FIRST = 1500;

/** Undefined if the report had no room for its code. @param {CloneClass} cloneClass @param {number} copy */
function readCopy({ index, copies }, copy) {
  /** @type {ExcerptRecord | undefined} */
  const excerpt = readRecord(`excerpts-${copies[copy][0]}`)?.[`${index}-${copy}`];
  return excerpt && new Source(excerpt).span(excerpt.start, excerpt.end);
}

/** @param {number[]} [differing] The lines of each side. */
function differenceSentence(differing) {
  if (!differing) return "The two are written so differently that no differences are marked.";
  if (!differing[0] && !differing[1])
    return "The two differ at most in names, layout and comments.";
  const sides = differing.flatMap((lines, side) =>
    lines ? [`${count(lines, "line")} of ${"AB"[side]}`] : [],
  );
  return `Names aside, the two differ in ${sides.join(" and ")}. Was a fix made in only one?`;
}

/** A post's link, author and licence. @param {Tree} tree @param {CopyRecord} copy */
function credit(tree, [file]) {
  const text = tree.record.files[file][4];
  return text && el("small", "", ` From ${text}`);
}

/** @param {Tree} tree @param {CloneClass} cloneClass @param {number[]} chosen */
function comparison(tree, cloneClass, chosen) {
  const spans = chosen.map((copy) => readCopy(cloneClass, copy)).filter((span) => !!span);
  const captions = chosen.map((copy, side) => [
    el("span", "letter", "AB"[side]),
    el("bdi", "", copyText(tree, cloneClass.copies[copy])),
    credit(tree, cloneClass.copies[copy]),
  ]);
  if (spans.length < 2)
    return {
      sentence: "",
      code: el(
        "p",
        "notice",
        "The report had no room for this code. To see it, run akin on the folders that hold it.",
      ),
    };
  const { beside, differing } = markDifferences(spans, true);
  return {
    sentence: differenceSentence(differing),
    code: alignedCode(spans, captions, beside, {
      context: true,
      folds: !!differing?.some(Boolean),
      most: ROWS_AT_FIRST,
    }),
  };
}

/** The copy to show beside the first: one that fared otherwise in a change, or else the loosest.
 * @param {CloneClass} cloneClass */
function mostTelling(cloneClass) {
  const copies = cloneClass.copies.slice(0, COPIES_LISTED);
  /** @param {(copy: CopyRecord) => boolean} fits */
  const find = (fits) =>
    copies.findIndex((copy, i) => i > 0 && fits(copy) && readCopy(cloneClass, i));
  const other = find((copy) => copy[4] !== copies[0][4]);
  return other > 0
    ? other
    : Math.max(
        1,
        find((copy) => CLONE_KINDS[copy[3]] === cloneClass.kind),
      );
}

/** @param {Tree} tree @param {CloneClass} cloneClass @returns {View} */
export function classView(tree, cloneClass) {
  const { copies, kind, unit, saved, alert } = cloneClass;
  const list = classList.classes.includes(cloneClass)
    ? classList
    : { classes: tree.classes, address: "#" };
  const around = stepper(cloneClass, list.classes, "Class", classAddress, list.address);
  const listed = copies.slice(0, COPIES_LISTED);
  const chosen = [0, 1];
  const scroller = el("div", {
    class: "scroller clones",
    tabindex: 0,
    role: "region",
    "aria-label": "Code",
  });
  const status = el("span", { class: "match-status", role: "status" });

  /** @param {number} side @param {number} copy */
  function choose(side, copy) {
    if (chosen[1 - side] === copy) chosen[1 - side] = chosen[side];
    chosen[side] = copy;
    pickers.forEach((both, i) =>
      both.forEach((picker, s) => (picker.ariaPressed = String(chosen[s] === i))),
    );
    pickers[copy][side].scrollIntoView({ block: "nearest" });
    const { sentence, code } = comparison(tree, cloneClass, chosen);
    fill(scroller, code);
    fill(status, sentence);
  }
  /** @param {number} step */
  function stepCopy(step) {
    const after = (/** @type {number} */ copy) => (copy + step + listed.length) % listed.length;
    const next = after(chosen[1]);
    choose(1, next === chosen[0] ? after(next) : next);
  }
  function nextDifference() {
    const starts = [
      .../** @type {NodeListOf<HTMLElement>} */ (scroller.querySelectorAll(".row:has(.changed)")),
    ];
    const next = starts.find(
      (row) => row.offsetTop > scroller.scrollTop + scroller.clientHeight / 2,
    );
    const before = scroller.scrollTop;
    next?.scrollIntoView({ block: "center" });
    if (scroller.scrollTop === before) starts[0]?.scrollIntoView({ block: "center" });
  }

  const pickers = listed.map((_, i) =>
    [0, 1].map((side) => button("AB"[side], () => choose(side, i))),
  );
  const items = listed.map((copy, i) => {
    const folder = tree.paths[copy[0]].replace(/[^/]*$/, "");
    const facts = [copy[5], i ? `${CLONE_KINDS[copy[3]]}, against the first` : "the first"]
      .filter(Boolean)
      .join(" · ");
    return el(
      "li",
      "",
      el("div", "switches", pickers[i]),
      el(
        "div",
        "",
        el("bdi", "path", copyText(tree, copy).slice(folder.length)),
        el("small", "", folder),
        el("small", "", facts),
        credit(tree, copy),
        copy[4] && el("span", "chip warning", copy[4]),
      ),
    );
  });
  const unlisted =
    copies.length > listed.length &&
    el(
      "p",
      "muted",
      `and ${figure(copies.length - listed.length)} more, which akin's other formats list`,
    );
  const title = classTitle(tree, cloneClass);
  const legend = codeLegend([
    ["renamed", "other name"],
    ["differs", "differs"],
  ]);
  const content = el(
    "div",
    "detail",
    el(
      "div",
      "bar",
      around.back,
      el("h1", "", el("bdi", "", title)),
      el("span", "chip", kind),
      alert && el("span", "chip warning", alert),
      el("span", "muted", `${unit}; merging would save ${count(saved, "line")}`),
      around.steps,
    ),
    el(
      "aside",
      "",
      el(
        "div",
        "words",
        el("h2", "", count(copies.length, "copy", "copies")),
        el("ul", "copies", items),
        unlisted,
      ),
    ),
    el(
      "div",
      "code-area",
      el("div", "holder", scroller),
      el("div", "controls", status, legend, button("Next difference", nextDifference, "d")),
    ),
  );
  return {
    title,
    content,
    keys: { ...around.keys, j: () => stepCopy(1), k: () => stepCopy(-1), d: nextDifference },
    shown: () => choose(1, mostTelling(cloneClass)),
    printed: () =>
      el(
        "article",
        "case-file clones",
        el("h1", "", title),
        legend.cloneNode(true),
        scroller.firstChild?.cloneNode(true),
      ),
  };
}
