// Every piece of the page is built here, from nodes and text. Nothing is ever parsed as HTML.

/** @import { Child } from "./types.js" */
/**
 * A string is a list of classes. A function listens to the event of its name, and `style` holds
 * properties.
 * @typedef {string | Record<string, string | number | boolean | undefined | Record<string, string> | ((event: any) => void)>} Attributes
 */

/** Characters that act on the text around them, or hide in it. */
export const UNSEEN = /((?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}])/gu;

/** Spells them out, as the terminal's reports do. @param {string} text */
export function visible(text) {
  return text.replace(UNSEEN, (c) => {
    const code = (c.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `\\u{${code.padStart(4, "0")}}`;
  });
}

/** @param {Element} parent @param {Child[]} children */
export function append(parent, ...children) {
  for (const child of /** @type {unknown[]} */ (children).flat(Infinity)) {
    if (child instanceof Node) parent.append(child);
    else if (child || child === 0) parent.append(visible(String(child)));
  }
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren();
  append(parent, children);
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} node @param {Attributes} attributes @param {Child[]} children
 */
function furnish(node, attributes, children) {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (typeof value === "object")
      for (const [property, text] of Object.entries(value)) node.style.setProperty(property, text);
    else if (value !== undefined && value !== false)
      node.setAttribute(name, value === true ? "" : visible(String(value)));
  }
  append(node, children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function el(tag, attributes = "", ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = "", ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {() => void} click @param {string} [key] The key that does the same. */
export function button(label, click, key) {
  return el(
    "button",
    { type: "button", click, "aria-keyshortcuts": key },
    label,
    key && el("kbd", { "aria-hidden": "true" }, key),
  );
}

/** @param {Child} heading @param {Child[]} children */
export function panel(heading, ...children) {
  return el("section", "panel", el("h2", "", heading), children);
}

/** A table that needs no sorting. @param {Child[]} titles @param {Child[][]} rows */
export function plainTable(titles, rows) {
  const head = el(
    "tr",
    "",
    titles.map((title) => el("th", { scope: "col" }, title)),
  );
  const body = rows.map((row) =>
    el(
      "tr",
      "",
      row.map((cell) => el("td", "", cell)),
    ),
  );
  return el("table", "plain", el("thead", "", head), el("tbody", "", body));
}

/** One of the records of JSON in this file, or undefined. @param {string} id */
export function readRecord(id) {
  const text = document.getElementById(id)?.textContent;
  return text ? JSON.parse(text) : undefined;
}
