// The bar above a pair or a class: back to its list, and on to its neighbours there.

import { button, el } from "./dom.js";
import { go } from "./shell.js";
import { figure } from "./words.js";

/**
 * @template Item
 * @param {Item} item @param {Item[]} items @param {string} unit
 * @param {(item: Item) => string} addressOf @param {string} listAddress
 */
export function stepper(item, items, unit, addressOf, listAddress) {
  const at = items.indexOf(item);
  /** @param {number} step */
  const move = (step) => () => items[at + step] && go(addressOf(items[at + step]));
  const keys = { p: move(-1), n: move(1), Escape: () => go(listAddress) };
  const [previous, next] = [button("Previous", keys.p, "p"), button("Next", keys.n, "n")];
  previous.disabled = at === 0;
  next.disabled = at === items.length - 1;
  return {
    back: el("a", { class: "back", href: listAddress }, "← List"),
    steps: el(
      "div",
      "steps",
      el("span", "muted", `${unit} ${figure(at + 1)} of ${figure(items.length)}`),
      previous,
      next,
    ),
    keys,
  };
}
