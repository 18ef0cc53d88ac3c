// What surrounds every view: the header, addresses, keys, the theme and printing.

import { append, button, el, fill, plainTable, visible } from "./dom.js";

/** @import { Child, View } from "./types.js" */

/**
 * @typedef {object} Site
 * @property {string} title
 * @property {(address: string[]) => View} viewOf The address is the parts of the URL after "#".
 * @property {(address: string[]) => Child} navigation
 * @property {[keys: string, action: string][]} help
 * @property {boolean} [hasNoLists]
 */

/** @type {Map<string, number>} Where the reader was in each view. */
const scrollTops = new Map();
/** @type {HTMLElement | undefined} */
let toast;

/** @param {string} address */
export function go(address) {
  location.hash = address;
}

/** Builds the current view again. */
export function refresh() {
  dispatchEvent(new Event("refresh"));
}

/** Shows a message for a while, and has screen readers say it. @param {string} message */
export function announce(message) {
  const line = el("p", { animationend: () => line.remove() }, message);
  toast?.replaceChildren(line);
}

/** @param {string} address @param {Child} label @param {boolean} isCurrent @param {number} [tally] */
export function tab(address, label, isCurrent, tally) {
  const badge = !!tally && el("span", "tally", tally.toLocaleString("en"));
  return el("a", { href: address, "aria-current": isCurrent && "page" }, label, badge);
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("akin-theme", root.dataset.theme);
  } catch {
    // It then lasts until the page is closed.
  }
}

function restoreTheme() {
  try {
    const theme = localStorage.getItem("akin-theme");
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // The system's theme applies.
  }
}

/** @param {Site} site */
function helpDialog({ help, hasNoLists }) {
  const ofLists = [
    ["/", "Search the table"],
    ["Esc", "Back to the list"],
  ];
  const all = [...help, ...(hasNoLists ? [] : ofLists), ["t", "Light or dark"], ["?", "This help"]];
  const rows = all.map(([keys, action]) => [
    keys.split(" ").map((key) => el("kbd", "", key)),
    action,
  ]);
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-label": "Keys" },
    plainTable(["Key", "Action"], rows),
    button("Close", () => dialog.close()),
  );
  return dialog;
}

/** The links that lead the rows of the view's tables. */
function rowLinks() {
  return [...document.links].filter((link) => link.matches(".row-link"));
}

/** @param {number} step */
function stepRow(step) {
  const links = rowLinks();
  const at = links.findIndex((link) => link === document.activeElement);
  links[Math.max(0, at + step)]?.focus();
}

/** @param {KeyboardEvent} event @param {Record<string, () => void>} keys */
function press(event, keys) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) return;
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches("input, textarea, select")) {
    if (event.key === "Escape") target.blur();
  } else if (Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    keys[event.key]();
  }
}

/** @param {() => View} current */
function printInPlaceOf(current) {
  const sheet = el("div", "sheet");
  addEventListener("beforeprint", () => {
    const printed = current().printed?.();
    if (!printed) return;
    fill(sheet, printed);
    document.body.append(sheet);
  });
  addEventListener("afterprint", () => sheet.remove());
}

/** @param {Site} site */
export function openSite(site) {
  restoreTheme();
  const help = helpDialog(site);
  const navigation = el("nav", { "aria-label": "Sections" });
  const main = el("main", { tabindex: -1 });
  toast = el("div", { class: "toast", role: "status" });
  const header = el(
    "header",
    "top",
    el("a", { class: "brand", href: "#" }, "akin"),
    el("bdi", "site-title", site.title),
    navigation,
    button("Theme", switchTheme),
    button("Keys", () => help.showModal(), "?"),
  );
  document.getElementById("waiting")?.remove();
  append(document.body, header, main, toast, help);

  /** @type {View} */
  let view;
  let shownAt = "";
  function show() {
    const cameFrom = shownAt;
    scrollTops.set(cameFrom, main.scrollTop);
    shownAt = location.hash;
    const address = shownAt.slice(1).split("/");
    view = site.viewOf(address);
    document.title = visible(`${view.title} – akin`);
    fill(navigation, site.navigation(address));
    fill(main, view.content);
    main.scrollTop = scrollTops.get(shownAt) ?? 0;
    (rowLinks().find((link) => link.hash === cameFrom) ?? main).focus();
    view.shown?.();
  }
  const follow = () => location.hash !== shownAt && show();
  addEventListener("hashchange", follow);
  addEventListener("refresh", show);
  // A quick key can overtake the change of address, and must not mark the pair that was just left.
  addEventListener("keydown", follow);
  addEventListener("keydown", (event) =>
    press(event, {
      j: () => stepRow(1),
      k: () => stepRow(-1),
      "/": () => main.querySelector("input")?.focus(),
      "?": () => help.showModal(),
      t: switchTheme,
      ...view.keys,
    }),
  );
  printInPlaceOf(() => view);
  show();
}
