// A folder as nested rectangles: area stands for lines, and shade for the share that is duplicated.

import { el } from "./dom.js";
import { duplicatedShare } from "./tree.js";
import { count, sum } from "./words.js";

/** @import { Child, Folder } from "./types.js" */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box In pixels, at the usual size. */

const MAP_SIZE = { width: 1200, height: 440 };
const HEADING_HEIGHT = 20;
const MOST_DEPTH = 3;
const TAB_STOPS = 24;
/** Smaller tiles are joined into one. */
const LEAST_AREA = 160;
/** The shares at which each darker shade starts. */
const SHADES = [0, 0.05, 0.15, 0.3, 0.5];

/** Fills the box with rows whose tiles are as nearly square as may be. @param {number[]} sizes Descending. @param {Box} box */
export function squarify(sizes, { x, y, width, height }) {
  const scale = (width * height) / sum(sizes);
  const areas = sizes.map((size) => size * scale);
  /** @type {Box[]} */
  const boxes = [];
  while (boxes.length < areas.length) {
    const first = boxes.length;
    const side = Math.min(width, height);
    /** @param {number} total @param {number} last */
    const worst = (total, last) =>
      Math.max((side ** 2 * areas[first]) / total ** 2, total ** 2 / (side ** 2 * areas[last]));
    let [end, total] = [first + 1, areas[first]];
    while (end < areas.length && worst(total + areas[end], end) <= worst(total, end - 1))
      total += areas[end++];

    const thickness = total / side;
    const upright = width >= height;
    let along = 0;
    for (const area of areas.slice(first, end)) {
      const length = area / thickness;
      boxes.push(
        upright
          ? { x, y: y + along, width: thickness, height: length }
          : { x: x + along, y, width: length, height: thickness },
      );
      along += length;
    }
    if (upright) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}

/** The folder's children, with those too small to see as one that leads to the folder. @param {Folder} folder @param {Box} box */
function visibleChildren(folder, box) {
  const least = (folder.lines * LEAST_AREA) / (box.width * box.height);
  const children = [...folder.children.values()];
  const small = children.filter((child) => child.lines < least);
  const shown = small.length > 1 ? children.filter((child) => child.lines >= least) : children;
  if (small.length > 1)
    shown.push({
      ...folder,
      name: count(small.length, "small one"),
      children: new Map(),
      lines: sum(small.map((f) => f.lines)),
      duplicated: sum(small.map((f) => f.duplicated)),
    });
  return shown.sort((a, b) => b.lines - a.lines);
}

/** @param {Folder} folder @param {Box} box @param {string} classes @param {boolean} isStop Whether Tab stops at it. */
function tile(folder, { x, y, width, height }, classes, isStop) {
  const percent = (/** @type {number} */ part, /** @type {number} */ whole) =>
    `${(100 * part) / whole}%`;
  const style = {
    left: percent(x, MAP_SIZE.width),
    top: percent(y, MAP_SIZE.height),
    width: percent(width, MAP_SIZE.width),
    height: percent(height, MAP_SIZE.height),
  };
  const shade = SHADES.filter((least) => folder.duplicated > least * folder.lines).length;
  const title = `${folder.name}: ${duplicatedShare(folder)} of ${count(folder.lines, "line")} duplicated`;
  const label = width > 44 &&
    height > 17 && [
      el("bdi", "", folder.name),
      height > 35 && el("span", "", duplicatedShare(folder)),
    ];
  return el(
    "a",
    {
      class: `${classes} shade-${shade}`,
      href: `#folder/${folder.index}`,
      title,

      tabindex: !isStop && -1,
      style,
    },
    label,
  );
}

/** A folder shows what it holds while there is room. @param {Folder} folder @param {Box} box @param {number} depth @returns {Child[]} */
function tilesIn(folder, box, depth) {
  const children = visibleChildren(folder, box);
  return squarify(
    children.map((child) => child.lines),
    box,
  ).map((place, i) => {
    const { x, y, width, height } = place;
    const opens =
      children[i].children.size > 0 &&
      depth < MOST_DEPTH &&
      width >= 90 &&
      height >= 4 * HEADING_HEIGHT;
    const own = tile(
      children[i],
      place,
      opens ? "tile holds" : "tile",
      depth === 1 && i < TAB_STOPS,
    );
    const inside = {
      x: x + 3,
      y: y + HEADING_HEIGHT,
      width: width - 6,
      height: height - HEADING_HEIGHT - 3,
    };
    return [own, opens && tilesIn(children[i], inside, depth + 1)];
  });
}

/** @param {Folder} folder */
export function treemap(folder) {
  const tiles = tilesIn(folder, { x: 0, y: 0, ...MAP_SIZE }, 1);
  const labels = ["none", ...SHADES.map((least) => (least ? `over ${100 * least}%` : "some"))];
  const legend = el(
    "p",
    "legend",
    "Area stands for lines. Duplicated: ",
    labels.map((label, i) => el("span", `shade-${i}`, label)),
  );
  return [el("div", "treemap", tiles), legend];
}
