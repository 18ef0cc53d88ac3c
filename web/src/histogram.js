// How the scores are spread, with the cut.

import { unitOf } from "./assignment.js";
import { button, el, fill, panel, svg } from "./dom.js";
import { count, cutText, figure, MILLION, sum } from "./words.js";

/** @import { Assignment } from "./types.js" */

const PLOT = { left: 48, right: 548, top: 24, bottom: 172 };

/** The zone of flagged scores, its edge and its label. @param {number} cut */
function cutMarks(cut) {
  const { left, right, top, bottom } = PLOT;
  const x = left + ((right - left) * cut) / MILLION;
  const onRight = x < right - 170;
  return [
    svg("rect", {
      class: "above-cut",
      x,
      y: top - 22,
      width: right - x,
      height: bottom - top + 22,
    }),
    svg("path", { class: "cut", d: `M${x} ${top - 22}V${bottom}` }),
    svg(
      "text",
      {
        class: "cut-label",
        x: x + (onRight ? 8 : -8),
        y: top - 8,
        "text-anchor": onRight ? "start" : "end",
      },
      `Flagged from ${cutText(cut)} →`,
    ),
  ];
}

/** Heights are logarithmic, or a few flagged pairs would vanish beside the rest. @param {number[][]} bins Not flagged, then flagged. @param {number | undefined} cut @param {string} unit */
function histogram(bins, cut, unit) {
  const { left, right, top, bottom } = PLOT;
  const width = (right - left) / bins[0].length;
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(1, ...bins.flat()))));
  /** @param {number} n */
  const yOf = (n) => bottom - ((bottom - top) * (Math.log10(n) + 0.4)) / (decades + 0.4);

  const bars = bins.flatMap((counts, flagged) =>
    counts.map((n, i) => {
      // A bin that the cut runs through holds both kinds, side by side.
      const part = bins[1 - flagged][i] ? width / 2 : width;
      const x = left + i * width + flagged * (width - part);
      const range = [i, i + 1].map((edge) => (edge / counts.length).toFixed(2)).join(" to ");
      const shape = {
        class: flagged ? "bar flagged" : "bar",
        x: x + 0.75,
        width: part - 1.5,
        rx: 1,
      };
      return (
        n > 0 &&
        svg(
          "rect",
          { ...shape, y: yOf(n), height: bottom - yOf(n) },
          svg("title", "", `${range}: ${count(n, unit)}`),
        )
      );
    }),
  );
  const grid = Array.from({ length: decades + 1 }, (_, power) => {
    const y = yOf(10 ** power);
    const label =
      power < 4
        ? figure(10 ** power)
        : power < 6
          ? `${10 ** (power - 3)}k`
          : `${10 ** (power - 6)}M`;
    return [
      svg("path", { class: "grid", d: `M${left} ${y}H${right}` }),
      svg("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, label),
    ];
  });
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((x) =>
    svg(
      "text",
      { x: left + x * (right - left), y: bottom + 17, "text-anchor": "middle" },
      x.toFixed(2),
    ),
  );
  const [unflagged, flagged] = [count(sum(bins[0]), unit), figure(sum(bins[1]))];
  const label =
    cut === undefined
      ? `${unflagged} not flagged, and ${flagged} flagged`
      : `${unflagged} below the cut of ${cutText(cut)}, and ${flagged} at or above it`;
  const [zone, ...line] = cut === undefined ? [] : cutMarks(cut);
  return svg(
    "svg",
    { class: "histogram", viewBox: "0 0 566 196", role: "img", "aria-label": label },
    zone,
    grid,
    bars,
    ticks,
    svg("path", { class: "axis", d: `M${left} ${bottom}H${right}` }),
    line,
  );
}

/** @param {Assignment} assignment */
function byPair({ record, submissions }) {
  const judged = submissions.filter((s) => !s.unjudged).length;
  const scored = sum(record.bins.flat());
  const rest = (judged * (judged - 1)) / 2 - scored;
  const unscored =
    rest > 0
      ? ` The other ${figure(rest)} have no score and are not drawn: they were not among either side's closest candidates, or are never compared.`
      : "";
  return [
    histogram(record.bins, record.threshold, "pair"),
    el("p", "caption", `${count(scored, "scored pair")}, on a logarithmic scale.${unscored}`),
  ];
}

/** @param {Assignment} assignment */
function bySubmission(assignment) {
  const { threshold, bins } = assignment.record;
  const counts = bins.map((row) => row.map(() => 0));
  const last = counts[0].length - 1;
  for (const { closest, reference, group } of assignment.submissions)
    if (closest !== undefined && !reference)
      counts[Number(!!group)][Math.min(last, Math.floor((closest * (last + 1)) / MILLION))]++;
  const unit = unitOf(assignment);
  return [
    histogram(counts, threshold, unit),
    el("p", "caption", `Each ${unit}'s highest score, on a logarithmic scale.`),
  ];
}

/** @param {Assignment} assignment */
export function scoresPanel(assignment) {
  const chart = el("div");
  const charts = [byPair, bySubmission];
  const switches = ["By pair", `By ${unitOf(assignment)}`].map((label, i) =>
    button(label, () => choose(i)),
  );
  /** @param {number} chosen */
  function choose(chosen) {
    switches.forEach((b, i) => (b.ariaPressed = String(i === chosen)));
    fill(chart, charts[chosen](assignment));
  }
  choose(0);
  return panel("Scores", el("div", "switches corner", switches), chart);
}
