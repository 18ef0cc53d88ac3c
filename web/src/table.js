// A table that sorts, filters and searches, and builds only the rows that were asked for.

import { button, el, fill } from "./dom.js";
import { go } from "./shell.js";
import { figure, folded } from "./words.js";

/** @import { Child, Column } from "./types.js" */

const ROWS_AT_ONCE = 100;
const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {Map<string, { query: string, filter: number, column: number, down: boolean, shown: number }>} */
const tableStates = new Map();

/**
 * @template Row
 * @typedef {object} Table
 * @property {string} id Its sorting and search last as long as the page is open.
 * @property {string} label What the rows are: "pairs".
 * @property {Row[]} rows In the order that they first appear in.
 * @property {Column<Row>[]} columns
 * @property {(row: Row) => string} text What a search looks through.
 * @property {(row: Row) => string | undefined} [link]
 * @property {[label: string, keeps: (row: Row) => boolean][]} [filters]
 * @property {(row: Row, previous?: Row) => Child} [divider] Above a row, while nothing is sorted.
 * @property {(rows: Row[]) => void} [arranged] Told the rows that are left, in order.
 */

/** @template Row @param {Table<Row>} table */
export function dataTable(table) {
  const { columns, filters } = table;
  const state = tableStates.get(table.id) ?? {
    query: "",
    filter: 0,
    column: -1,
    down: false,
    shown: ROWS_AT_ONCE,
  };
  tableStates.set(table.id, state);
  /** @type {string[] | undefined} */
  let texts;

  function arrange() {
    const words = folded(state.query).split(/\s+/).filter(Boolean);
    if (words.length) texts ??= table.rows.map((row) => folded(table.text(row)));
    const rows = table.rows.filter(
      (row, i) =>
        (filters?.[state.filter][1](row) ?? true) &&
        words.every((word) => texts?.[i].includes(word)),
    );
    const value = columns[state.column]?.value;
    if (!value) return rows;
    return rows.sort((first, second) => {
      const [x, y] = state.down ? [value(second), value(first)] : [value(first), value(second)];
      return typeof x === "string" ? collator.compare(x, String(y)) : x - Number(y);
    });
  }

  /** @param {Row} row */
  function rowOf(row) {
    const href = table.link?.(row);
    const cells = columns.map(({ cell, numeric }, i) =>
      el(
        "td",
        numeric ? "numeric" : "",
        i || !href ? cell(row) : el("a", { class: "row-link", href }, cell(row)),
      ),
    );
    /** @param {MouseEvent} event */
    const click = (event) => {
      const onLink = /** @type {Element} */ (event.target).closest("a, button");
      if (href && !onLink && getSelection()?.isCollapsed) go(href);
    };
    return el("tr", href ? { class: "linked", click } : "", cells);
  }

  const body = el("tbody");
  const tally = el("span", { class: "muted", role: "status" });
  const more = button("Show more", () => {
    state.shown *= 2;
    draw();
  });
  const heads = columns.map(({ title, numeric }, i) => {
    const sort = () => change({ column: i, down: state.column === i ? !state.down : !!numeric });
    return el("th", { scope: "col", class: numeric && "numeric" }, button(title, sort));
  });

  function draw() {
    const rows = arrange();
    table.arranged?.(rows);
    /** @param {Child} text */
    const across = (text) =>
      text && el("tr", "divider", el("td", { colspan: columns.length }, text));
    const shown = rows
      .slice(0, state.shown)
      .map((row, i) => [state.column < 0 && across(table.divider?.(row, rows[i - 1])), rowOf(row)]);
    fill(body, rows.length ? shown : across(`No ${table.label} to show.`));
    fill(
      tally,
      shown.length < table.rows.length && `${figure(shown.length)} of ${figure(rows.length)} shown`,
    );
    more.hidden = shown.length === rows.length;
    heads.forEach(
      (head, i) =>
        (head.ariaSort = i !== state.column ? null : state.down ? "descending" : "ascending"),
    );
  }

  /** @param {Partial<typeof state>} changes */
  function change(changes) {
    Object.assign(state, changes, { shown: ROWS_AT_ONCE });
    draw();
  }

  const search = el("input", {
    type: "search",
    placeholder: `Search ${table.label}`,
    "aria-label": `Search ${table.label}`,
    value: state.query,
    input: (event) => change({ query: event.target.value }),
  });
  const options = filters?.map(([label], i) =>
    el("option", { selected: i === state.filter }, label),
  );
  const filter =
    options &&
    el(
      "select",
      { "aria-label": "Show", change: (event) => change({ filter: event.target.selectedIndex }) },
      options,
    );
  draw();
  const grid = el(
    "table",
    { "aria-label": table.label },
    el("thead", "", el("tr", "", heads)),
    body,
  );
  return el(
    "div",
    "data",
    el("div", "tools", search, filter, tally),
    el("div", "wide", grid),
    more,
  );
}

/** A column of text. @template Row @param {string} title @param {(row: Row) => string | undefined} textOf @returns {Column<Row>} */
export function textColumn(title, textOf) {
  return { title, value: (row) => textOf(row) ?? "", cell: (row) => el("bdi", "", textOf(row)) };
}

/**
 * A column of numbers.
 * @template Row
 * @param {string} title @param {(row: Row) => number} value @param {(n: number) => Child} [show]
 * @returns {Column<Row>}
 */
export function numberColumn(title, value, show = figure) {
  return { title, value, cell: (row) => show(value(row)), numeric: true };
}
