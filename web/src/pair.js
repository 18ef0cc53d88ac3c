// The view of a pair: the reasons beside both sides' code.

import { codeLegend } from "./aligned.js";
import { addressIn, pairAddress, pairTitle } from "./assignment.js";
import { caseFile } from "./case-file.js";
import { button, el, fill } from "./dom.js";
import { matchFacts, readEvidence } from "./evidence.js";
import { markForm } from "./mark-form.js";
import { cautionOf } from "./overview.js";
import { groupLink, nameplate, pairList, scoreBar, verdictChip } from "./pair-table.js";
import { lineByLine } from "./passages.js";
import { reasonSections } from "./reasons.js";
import { stepper } from "./stepper.js";
import { wholeFiles } from "./whole-files.js";

/** @import { Pair, Report, View } from "./types.js" */
/** @import { Evidence, Match, Place } from "./evidence.js" */
/** @import { Marks } from "./marks.js" */
/** @import { CodeView } from "./whole-files.js" */

/** These carry over from one pair to the next. */
const preferences = { lineByLine: false, wide: false };

/** @param {Pair} pair @param {Evidence} evidence @param {[string, string]} first */
export function pairLegend({ assignment }, { matches }, first) {
  const entries = [first];
  if (matches.some((match) => !match.kind))
    entries.push(["renamed", "other name"], ["differs", "differs"]);
  if (assignment.record.starter.length) entries.push(["of-starter starter", "starter code"]);
  return codeLegend(entries);
}

/** The code, in either form, and the controls that step through its matches. @param {Pair} pair @param {Evidence} evidence */
function codeArea(pair, evidence) {
  const { matches } = evidence;
  const holder = el("div", "holder");
  const status = el("span", { class: "match-status", role: "status" }, "No passage matches.");
  /** @type {CodeView} */
  let view;
  let at = 0;

  /** @param {Match} [match] */
  function choose(match) {
    if (!match) return;
    at = match.number - 1;
    fill(status, el("b", "", `Match ${match.number} of ${matches.length}`), " ", matchFacts(match));
    view.show(match);
  }
  /** @param {boolean} byLine */
  function present(byLine) {
    preferences.lineByLine = byLine;
    toggle.ariaPressed = String(byLine);
    view = byLine && matches.length ? lineByLine(evidence) : wholeFiles(evidence, choose);
    fill(holder, view.element);
    choose(matches[at]);
  }
  /** @param {(Place | undefined)[]} places */
  function spot(places) {
    const match = matches.find((m) =>
      m.places.every(
        ({ file, start, end }, side) =>
          file === places[side]?.file && start === places[side].start && end === places[side].end,
      ),
    );
    if (match) return choose(match);
    if (!view.spot) present(false);
    view.spot?.(places);
  }

  const keys = {
    j: () => choose(matches[(at + 1) % matches.length]),
    k: () => choose(matches.at(at - 1)),
    v: () => present(!preferences.lineByLine),
  };
  const toggle = button("Line by line", keys.v, "v");
  const steps = [button("↑", keys.k, "k"), button("↓", keys.j, "j")];
  steps.forEach((step, i) => (step.ariaLabel = i ? "Next match" : "Previous match"));
  const sides = pair.sides.map((s, side) =>
    el("div", "", el("span", "letter", "AB"[side]), nameplate(s)),
  );
  const element = el(
    "div",
    "code-area",
    el("div", "sides", sides),
    holder,
    el("div", "controls", steps, status, pairLegend(pair, evidence, ["matched", "match"]), toggle),
  );
  return {
    element,
    spot,
    keys: { ...keys, ArrowRight: keys.j, ArrowLeft: keys.k },
    shown: () => present(preferences.lineByLine),
  };
}

/** @param {Pair} pair @param {Pair[][]} recurring */
function elsewhere(pair, recurring) {
  const others = recurring
    .find((pairs) => pairs.includes(pair))
    ?.filter((other) => other !== pair && other.flagged);
  const links = others?.map((other, i) => [
    i > 0 && ", ",
    el("a", { href: pairAddress(other) }, other.assignment.name),
  ]);
  return links && el("p", "notice", "These two are also flagged in ", links, ".");
}

/** @param {Report} report @param {Pair} pair @param {Marks} marks @param {Pair[][]} recurring @returns {View} */
export function pairView(report, pair, marks, recurring) {
  const { assignment } = pair;
  const evidence = readEvidence(pair);
  const list = pairList.pairs.includes(pair)
    ? pairList
    : { pairs: assignment.pairs, address: addressIn(assignment) };
  const around = stepper(pair, list.pairs, "Pair", pairAddress, list.address);
  const code = codeArea(pair, evidence);
  const form = markForm(pair, marks);

  const wider = button("Wide", () => widen(!preferences.wide), "w");
  const bar = el(
    "div",
    "bar",
    around.back,
    el("h1", "", el("bdi", "", pair.sides[0].title), " and ", el("bdi", "", pair.sides[1].title)),
    scoreBar(pair.score, pair.flagged),
    verdictChip(pair),
    groupLink(assignment, pair.group),
    around.steps,
    wider,
    button("Print case file", () => print()),
  );
  const reasons = el(
    "div",
    "words",
    elsewhere(pair, recurring),
    reasonSections(pair, evidence, code.spot),
    el("p", "caption", cautionOf(assignment)),
  );
  const aside = el("aside", "", reasons, form.element);
  /** @param {boolean} wide */
  function widen(wide) {
    aside.hidden = preferences.wide = wide;
    wider.ariaPressed = String(wide);
  }
  widen(preferences.wide);
  /** A mark is never changed out of sight. @param {() => void} action */
  const inSight = (action) => () => {
    widen(false);
    action();
  };
  return {
    title: pairTitle(pair),
    content: el("div", "detail", bar, aside, code.element),
    keys: {
      ...around.keys,
      ...code.keys,
      c: inSight(form.keys.c),
      d: inSight(form.keys.d),
      e: inSight(form.keys.e),
      w: () => widen(!preferences.wide),
    },
    shown: code.shown,
    printed: () => caseFile(report, pair),
  };
}
