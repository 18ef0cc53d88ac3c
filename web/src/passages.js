// A pair's matches one after the other, line by line.

import { alignedCode } from "./aligned.js";
import { el } from "./dom.js";
import { matchFacts, placeText } from "./evidence.js";

/** @import { Evidence, Match } from "./evidence.js" */
/** @import { CodeView } from "./whole-files.js" */

const ROWS_ON_SCREEN = 500;

/** @param {Match} match @param {number} [most] */
export function passage(match, most) {
  const captions = match.places.map((place, side) => [
    el("b", "", "AB"[side]),
    " ",
    el("bdi", "", placeText(place)),
  ]);
  return el(
    "section",
    "passage",
    el("h3", "", `Match ${match.number}`, el("span", "muted", matchFacts(match))),
    alignedCode(match.places, captions, match.beside, { most }),
  );
}

/** @param {Evidence} evidence @returns {CodeView} */
export function lineByLine({ matches }) {
  const sections = matches.map((match) => passage(match, ROWS_ON_SCREEN));
  const element = el(
    "div",
    { class: "scroller passages", tabindex: 0, role: "region", "aria-label": "Matches" },
    sections,
  );
  return {
    element,
    show({ number }) {
      sections.forEach((section, i) => section.classList.toggle("current", i + 1 === number));
      element.scrollTop = sections[number - 1].offsetTop - 12;
    },
  };
}
