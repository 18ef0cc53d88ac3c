// One side of a pair: all its files in a column that scrolls, with a minimap. Long files are built
// a block of lines at a time, as they come near.

import { el, fill, svg } from "./dom.js";
import { linesOf } from "./source.js";
import { count, sum } from "./words.js";

/** @import { Match, PairFile, Place } from "./evidence.js" */

const BLOCK_LINES = 100;
/** Up to here every line is built at once, so that the browser's search finds it. */
const EAGER_LINES = 2000;

/** @param {Match[]} matches */
function numbersOf(matches) {
  return matches.map(({ number }) => number).join(" ");
}

export class Pane {
  /** @type {Map<PairFile, { blocks: HTMLElement[], matches: Match[][] }>} With each line's matches. */
  #files = new Map();
  /** @type {Map<Element, () => void>} The blocks that are not built yet. */
  #waiting = new Map();
  /** @type {Match | undefined} */
  #current;
  #matches;
  #side;
  #map = svg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" });
  #window = el("div", "window");

  /** @param {PairFile[]} files @param {Match[]} matches @param {number} side @param {(match: Match) => void} choose */
  constructor(files, matches, side, choose) {
    this.#matches = matches;
    this.#side = side;
    const matchedFirst = new Set([...matches.map(({ places }) => places[side].file), ...files]);
    this.content = el(
      "div",
      "code",
      [...matchedFirst].map((file) => this.#section(file)),
    );
    /** @param {MouseEvent} event */
    const click = (event) => {
      const number = /** @type {Element} */ (event.target)
        .closest("[data-matches]")
        ?.getAttribute("data-matches");
      if (number && getSelection()?.isCollapsed) choose(matches[parseInt(number) - 1]);
    };
    this.scroller = el(
      "div",
      {
        class: "scroller",
        tabindex: 0,
        role: "region",
        "aria-label": `Code of ${"AB"[side]}`,
        click,
        scroll: () => this.#drawWindow(),
      },
      this.content,
    );
    const drag = (/** @type {PointerEvent} */ event) => this.#drag(event);
    this.minimap = el(
      "div",
      { class: "minimap", pointerdown: drag, pointermove: drag },
      this.#map,
      this.#window,
    );

    if (sum(files.map(({ source }) => source.lineCount)) <= EAGER_LINES)
      this.#waiting.forEach((build) => build());
    const near = new IntersectionObserver(
      (entries) => entries.forEach((e) => e.isIntersecting && this.#waiting.get(e.target)?.()),
      { root: this.scroller, rootMargin: "100% 0px" },
    );
    for (const block of this.#waiting.keys()) near.observe(block);
  }

  /** @param {PairFile} file */
  #section(file) {
    const { lineCount } = file.source;
    /** @type {Match[][]} */
    const matches = [];
    const own = this.#matches.filter(({ places }) => places[this.#side].file === file);
    for (const match of own) {
      const [first, last] = linesOf(match.places[this.#side]);
      for (let line = first; line <= last; line++) (matches[line] ??= []).push(match);
    }
    const blocks = Array.from({ length: Math.ceil(lineCount / BLOCK_LINES) }, (_, i) => {
      const lines = Math.min(BLOCK_LINES, lineCount - i * BLOCK_LINES);
      const block = el("div", { class: "block", style: { "--lines": String(lines) } });
      this.#waiting.set(block, () => this.#build(file, i));
      return block;
    });
    this.#files.set(file, { blocks, matches });
    const facts = own.length ? count(own.length, "match", "matches") : "no match";
    return el(
      "section",
      "",
      el("h3", "", el("bdi", "", file.path), el("span", "muted", facts)),
      blocks,
    );
  }

  /** @param {PairFile} file @param {number} index */
  #build(file, index) {
    const { blocks = [], matches = [] } = this.#files.get(file) ?? {};
    const first = index * BLOCK_LINES;
    const rows = Array.from(
      { length: Math.min(BLOCK_LINES, file.source.lineCount - first) },
      (_, i) => {
        const here = matches[first + i] ?? [];
        const row = file.source.render(
          first + i,
          here.map(({ places }) => places[this.#side]),
        );
        const starting = here.filter((match) => !matches[first + i - 1]?.includes(match));
        if (here.length) row.dataset.matches = numbersOf(here);
        if (starting.length) row.dataset.starts = numbersOf(starting);
        row.classList.toggle(
          "current",
          here.some((match) => match === this.#current),
        );
        return row;
      },
    );
    this.#waiting.delete(blocks[index]);
    fill(blocks[index], rows);
  }

  /** Builds the lines of a place again, after their looks have changed. @param {Place} place */
  rebuild(place) {
    const [first, last] = linesOf(place).map((line) => Math.floor(line / BLOCK_LINES));
    for (let i = first; i <= last; i++) this.#build(place.file, i);
  }

  /** The top and the bottom of a place, in pixels from the top of the content. @param {Place} place */
  extent(place) {
    return linesOf(place).map((line, isLast) => {
      const block = /** @type {HTMLElement} */ (
        this.#files.get(place.file)?.blocks[Math.floor(line / BLOCK_LINES)]
      );
      const row = /** @type {HTMLElement | undefined} */ (block.children[line % BLOCK_LINES]);
      if (row) return row.offsetTop + isLast * row.offsetHeight;
      const lines = Number(block.style.getPropertyValue("--lines"));
      return block.offsetTop + (((line % BLOCK_LINES) + isLast) * block.offsetHeight) / lines;
    });
  }

  /** Scrolls until the place starts `lead` pixels from the top. @param {Place} place @param {number} lead */
  reveal(place, lead) {
    const { blocks = [] } = this.#files.get(place.file) ?? {};
    const index = Math.floor(linesOf(place)[0] / BLOCK_LINES);
    for (const block of blocks.slice(Math.max(0, index - 1), index + 2))
      this.#waiting.get(block)?.();
    this.scroller.scrollTop = this.extent(place)[0] - lead;
  }

  /** @param {Match} match */
  highlight(match) {
    this.#current = match;
    const own = `[data-matches~="${match.number}"]`;
    for (const row of this.content.querySelectorAll(`.current, ${own}`))
      row.classList.toggle("current", row.matches(own));
    this.drawMap();
  }

  drawMap() {
    const height = this.scroller.scrollHeight;
    /** @param {Place} place @param {string} classes */
    const band = (place, classes) => {
      const [top, bottom] = this.extent(place);
      return svg("rect", {
        class: classes,
        width: 1,
        y: top,
        height: Math.max(bottom - top - height / 600, height / 300),
      });
    };
    const starter = [...this.#files.keys()].flatMap((file) =>
      (file.starter ?? []).flatMap((start, i, all) =>
        i % 2 ? [] : [band({ ...file.source.span(start, all[i + 1]), file }, "of-starter")],
      ),
    );
    this.#map.setAttribute("viewBox", `0 0 1 ${height}`);
    fill(
      this.#map,
      starter,
      this.#matches.map((match) =>
        band(match.places[this.#side], match === this.#current ? "current" : ""),
      ),
    );
    this.#drawWindow();
  }

  #drawWindow() {
    const { scrollTop, clientHeight, scrollHeight } = this.scroller;
    this.#window.style.top = `${(100 * scrollTop) / scrollHeight}%`;
    this.#window.style.height = `${(100 * clientHeight) / scrollHeight}%`;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.buttons !== 1) return;
    this.minimap.setPointerCapture(event.pointerId);
    const { top, height } = this.minimap.getBoundingClientRect();
    const { scrollHeight, clientHeight } = this.scroller;
    this.scroller.scrollTop = ((event.clientY - top) / height) * scrollHeight - clientHeight / 2;
  }
}
