// A group as a graph: a dot for each submission, and a line for each flagged pair.

import { addressIn, pairAddress, pairTitle } from "./assignment.js";
import { svg } from "./dom.js";
import { springLayout } from "./springs.js";
import { count, scoreText } from "./words.js";

/** @import { Assignment, Group, Pair, Submission } from "./types.js" */

export const MOST_DOTS = 200;
const MOST_LINES = 2500;

const SMALL_GRAPH = {
  width: 190,
  height: 112,
  margin: [40, 22],
  labelled: 4,
  letters: 13,
  radius: 5.5,
};
const LARGE_GRAPH = {
  width: 1100,
  height: 400,
  margin: [70, 34],
  labelled: 70,
  letters: 28,
  radius: 8,
};

/** Keeps both ends, since names often differ only at one. @param {string} name @param {number} most */
function shortened(name, most) {
  const letters = [...name];
  const half = Math.floor((most - 1) / 2);
  return letters.length <= most
    ? name
    : [...letters.slice(0, half), "…", ...letters.slice(-half)].join("");
}

/** The best pairs that fit, among them the best of each dot. @param {Group} group */
function drawnPart(group) {
  /** @type {Map<Submission, number>} */
  const dots = new Map();
  /** @type {Pair[]} */
  const lines = [];
  for (const pair of group.pairs) {
    const fresh = pair.sides.filter((side) => !dots.has(side));
    if (fresh.length ? dots.size + fresh.length > MOST_DOTS : lines.length >= MOST_LINES) continue;
    for (const side of fresh) dots.set(side, dots.size);
    lines.push(pair);
  }
  if (!lines.length) group.members.slice(0, MOST_DOTS).forEach((member, i) => dots.set(member, i));
  return { dots, lines };
}

/** @param {Assignment} assignment @param {Group} group @param {boolean} large Its dots and lines are then links. */
export function groupGraph(assignment, group, large) {
  const size = large ? LARGE_GRAPH : SMALL_GRAPH;
  const { dots, lines } = drawnPart(group);
  const ends = lines.map(({ sides }) => sides.map((side) => dots.get(side) ?? 0));
  const labelled = dots.size <= size.labelled;
  const height = large && dots.size < 6 ? size.height / 2 : size.height;
  const [marginX, marginY] = !labelled
    ? [16, 12]
    : large && dots.size < 6
      ? [360, 34]
      : size.margin;
  const [across, down] = springLayout(dots.size, ends);
  const xs = across.map((x) => marginX + x * (size.width - 2 * marginX));
  const ys = down.map((y) => marginY + y * (height - 2 * marginY));
  const radius = Math.max(
    size.radius / 2.5,
    size.radius * Math.min(1, (large ? 6 : 3) / Math.sqrt(dots.size)),
  );
  /** The tables below lead to the same places by keyboard. @param {string} href @param {string} title @param {SVGElement[]} shapes */
  const linked = (href, title, ...shapes) =>
    large ? svg("a", { href, tabindex: -1 }, svg("title", "", title), shapes) : shapes;

  const edges = lines.map((pair, i) => {
    const [a, b] = ends[i];
    const line = svg("path", {
      class: `edge ${pair.mark?.verdict ?? ""}`,
      d: `M${xs[a]} ${ys[a]}L${xs[b]} ${ys[b]}`,
    });
    return linked(pairAddress(pair), `${pairTitle(pair)}: ${scoreText(pair.score)}`, line);
  });
  // A label goes on its dot's outer side, unless a neighbour's is there.
  /** @type {boolean[]} */
  const isAbove = [];
  for (const i of [...xs.keys()].sort((p, q) => xs[p] - xs[q])) {
    const outer = down[i] < 0.45;
    const isTaken = isAbove.some(
      (above, k) => above === outer && xs[i] - xs[k] < 70 && Math.abs(ys[i] - ys[k]) < 11,
    );
    isAbove[i] = outer !== isTaken;
  }
  const nodes = [...dots].map(([s, i]) => {
    const shapes = /** @type {SVGElement[]} */ ([
      svg("rect", {
        class: "dot",
        x: xs[i] - radius,
        y: ys[i] - radius,
        width: 2 * radius,
        height: 2 * radius,
        rx: s.reference ? 0 : radius,
      }),
    ]);
    const y = ys[i] + (isAbove[i] ? -radius - 5 : radius + 13);
    if (labelled)
      shapes.push(
        svg(
          "text",
          { x: xs[i], y, "text-anchor": "middle" },
          shortened(s.title, dots.size > 20 ? SMALL_GRAPH.letters : size.letters),
        ),
      );
    return linked(addressIn(assignment, "submission", s.index), s.title, ...shapes);
  });
  const style = { "--density": String(Math.max(0.12, Math.min(1, 4 / Math.sqrt(lines.length)))) };
  const label = `Group ${group.number}: ${count(group.pairs.length, "flagged pair")}`;
  return svg(
    "svg",
    {
      class: large ? "graph large" : "graph",
      viewBox: `0 0 ${size.width} ${height}`,
      role: large ? "group" : "img",
      "aria-label": label,
      style,
    },
    edges,
    nodes,
  );
}
