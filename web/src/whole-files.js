// Both sides of a pair in full, with a ribbon from each match to its counterpart.

import { el, fill, svg } from "./dom.js";
import { Pane } from "./pane.js";
import { LOOK, paint } from "./source.js";

/** @import { Evidence, Match, Place } from "./evidence.js" */
/**
 * A way to show a pair's code.
 * @typedef {object} CodeView
 * @property {HTMLElement} element
 * @property {(match: Match) => void} show
 * @property {(places: (Place | undefined)[]) => void} [spot] Points out other places than a match.
 */

const RIBBON_WIDTH = 44;
/** How far below the top of its pane a match is put, in pixels. */
const LEAD = 90;

/** @param {Evidence} evidence @param {(match: Match) => void} choose @returns {CodeView} */
export function wholeFiles({ files, matches }, choose) {
  const panes = files.map((own, side) => new Pane(own, matches, side, choose));
  const ribbons = svg("svg", { class: "ribbons", "aria-hidden": "true" });
  /** @type {Match | undefined} */
  let current;
  /** @type {(Place | undefined)[]} */
  let spotted = [];

  /** @param {Match} match */
  function ribbon(match) {
    const height = panes[0].scroller.clientHeight;
    const ends = panes.map((pane, side) =>
      pane.extent(match.places[side]).map((y) => y - pane.scroller.scrollTop),
    );
    if (ends.every(([top, bottom]) => bottom < 0 || top > height)) return undefined;
    const [[topA, bottomA], [topB, bottomB]] = ends;
    const [w, half] = [RIBBON_WIDTH, RIBBON_WIDTH / 2];
    const d = `M0 ${topA}C${half} ${topA} ${half} ${topB} ${w} ${topB}V${bottomB}C${half} ${bottomB} ${half} ${bottomA} 0 ${bottomA}Z`;
    return svg("path", { class: match === current && "current", d, click: () => choose(match) });
  }

  function drawRibbons() {
    fill(
      ribbons,
      matches.filter((match) => match !== current).map(ribbon),
      current && ribbon(current),
    );
  }

  /** Brings the places level with each other, as far as the files' starts allow. @param {(Place | undefined)[]} places */
  function reveal(places) {
    const lead = Math.min(
      LEAD,
      ...places.map((place, side) => (place ? panes[side].extent(place)[0] : LEAD)),
    );
    places.forEach((place, side) => place && panes[side].reveal(place, lead));
    drawRibbons();
  }

  /** @param {boolean} on */
  function paintSpots(on) {
    spotted.forEach((place, side) => {
      if (!place) return;
      paint(place, LOOK.spotted, on);
      panes[side].rebuild(place);
    });
  }

  const resized = new ResizeObserver(() => {
    for (const pane of panes) pane.drawMap();
    drawRibbons();
  });
  for (const { scroller, content } of panes) {
    scroller.addEventListener("scroll", drawRibbons);
    resized.observe(content);
    resized.observe(scroller);
  }

  const [a, b] = panes;
  return {
    element: el("div", "whole-files", a.minimap, a.scroller, ribbons, b.scroller, b.minimap),
    show(match) {
      paintSpots(false);
      spotted = [];
      current = match;
      for (const pane of panes) pane.highlight(match);
      reveal(match.places);
    },
    spot(places) {
      paintSpots(false);
      spotted = places;
      paintSpots(true);
      reveal(places);
    },
  };
}
