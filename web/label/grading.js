// The views of `akin label`: a rater's name, a pair with the scale, and the raters' agreement.

import { button, el, panel, plainTable } from "../src/dom.js";
import { Pane } from "../src/pane.js";
import { Source } from "../src/source.js";
import { count, figure } from "../src/words.js";

/** @import { PairFile } from "../src/evidence.js" */
/** @import { SourceRecord, View } from "../src/types.js" */

/** @typedef {(SourceRecord & { language: string })[]} Side */
/**
 * What src/tools/label/site.c sends. After the last pair, a turn has no sides.
 * @typedef {{ at: number, done: number, total: number, grade?: number, sides?: Side[] }} Turn
 * @typedef {object} Agreement
 * @property {[name: string, answers: number][]} raters
 * @property {[raters: number, pairs: number, alpha: number | null][]} alphas
 */
/** @typedef {{ grade: (grade: number) => void, back: () => void, forward: () => void }} Moves */

/** The grades, which are also their keys. @type {[grade: number, name: string][]} */
export const SCALE = [
  [1, "Totally different"],
  [2, "Pretty different"],
  [3, "Related but not similar"],
  [4, "Pretty similar"],
  [5, "Very similar"],
  [0, "Cannot tell"],
];

/** @param {(name: string) => void} begin @returns {View} */
export function nameView(begin) {
  const input = el("input", { required: true, maxlength: 60, autocomplete: "off" });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    begin(input.value.trim());
  };
  const content = el(
    "div",
    "page",
    el("h1", "", "Do they do the same thing?"),
    el("p", "", "Grade each pair by what the code does, whatever its language, names or layout."),
    el(
      "form",
      { class: "tools", submit },
      el("label", "tools", "Your name", input),
      el("button", "", "Start"),
    ),
    el("p", "muted", "Each grade is saved at once. Give the same name to go on where you stopped."),
  );
  return { title: "Your name", content, shown: () => input.focus() };
}

/** @param {Side} files @param {number} side */
function codeOf(files, side) {
  const shown = files.map((file) => ({ path: file.language, source: new Source(file) }));
  return new Pane(/** @type {PairFile[]} */ (shown), [], side, () => {}).scroller;
}

/** @param {Turn} turn @param {Moves} moves @returns {View} */
export function turnView({ at, done, total, grade, sides }, moves) {
  const back = button("Previous", moves.back, "p");
  back.disabled = at === 0;
  if (!sides) {
    const saved = `Your answers to ${count(total, "pair")} are saved.`;
    const content = el("div", "page", el("h1", "", "All done"), el("p", "", saved), back);
    return { title: "All done", content, keys: { p: moves.back } };
  }
  const forward = button("Next", moves.forward, "n");
  forward.disabled = grade === undefined;
  const choices = SCALE.map(([step, name]) => {
    const choice = button(name, () => moves.grade(step), String(step));
    choice.setAttribute("aria-pressed", String(step === grade));
    return choice;
  });
  const title = `Pair ${figure(at + 1)} of ${figure(total)}`;
  const progress = el("progress", { max: total, value: done, "aria-label": "Answered" });
  const content = el(
    "div",
    "grading",
    el("div", "bar tools", el("h1", "", title), progress, back, forward),
    sides.map(codeOf),
    el(
      "div",
      { class: "scale tools", role: "group", "aria-labelledby": "question" },
      el("h2", { id: "question" }, "How alike is what they do?"),
      choices,
    ),
  );
  const keys = [back, forward, ...choices].map((control) => [
    control.getAttribute("aria-keyshortcuts"),
    () => control.click(),
  ]);
  return { title, content, keys: Object.fromEntries(keys) };
}

/** @param {Agreement} agreement @returns {View} */
export function agreementView({ raters, alphas }) {
  const people = raters.map(([name, answers]) => [el("bdi", "", name), figure(answers)]);
  const rows = alphas.map(([k, pairs, alpha]) => [k, figure(pairs), alpha?.toFixed(3) ?? "–"]);
  const content = el(
    "div",
    "page",
    el("h1", "", "Agreement"),
    el(
      "div",
      "halves",
      panel("Raters", plainTable(["Name", "Answers"], people)),
      panel(
        "Pairs by their number of raters",
        rows.length
          ? plainTable(["Raters", "Pairs", "Cronbach's alpha"], rows)
          : el("p", "muted", "No pair has two raters yet."),
      ),
    ),
  );
  return { title: "Agreement", content };
}
