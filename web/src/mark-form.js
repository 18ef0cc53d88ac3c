// Where the teacher confirms or dismisses a pair, and writes a note.

import { button, el, fill } from "./dom.js";
import { UNSAVED } from "./marks-view.js";

/** @import { Pair } from "./types.js" */
/** @import { Marks } from "./marks.js" */

/** Empty unless the files are other than those that were marked. @param {Pair} pair */
export function changeSentence({ changed = [] }) {
  if (!changed.length) return "";
  return `The files of ${changed.map((s) => s.title).join(" and ")} have changed since this pair was marked.`;
}

/** @param {Pair} pair @param {Marks} marks */
export function markForm(pair, marks) {
  const notices = el("div", { role: "status" });
  /** @param {{ verdict: string } | { note: string }} change */
  function set(change) {
    marks.set([pair], change);
    draw();
  }
  /** A second press undoes the first. @param {string} verdict */
  const toggle = (verdict) => () => set({ verdict: pair.mark?.verdict === verdict ? "" : verdict });
  const keys = { c: toggle("confirmed"), d: toggle("dismissed"), e: () => note.focus() };
  const buttons = {
    confirmed: button("✓ Confirm", keys.c, "c"),
    dismissed: button("✕ Dismiss", keys.d, "d"),
  };
  const note = el("textarea", {
    rows: 2,
    placeholder: "Your note",
    "aria-label": "Your note",
    "aria-keyshortcuts": "e",
    input: () => set({ note: note.value }),
  });
  note.value = pair.mark?.note ?? "";

  function draw() {
    for (const [verdict, b] of Object.entries(buttons))
      b.ariaPressed = String(pair.mark?.verdict === verdict);
    const changes = changeSentence(pair);
    const keep = () => set({ verdict: pair.mark?.verdict ?? "" });
    fill(
      notices,
      changes && el("p", "notice", changes, " ", button("The mark still holds", keep)),
      marks.unsaved && el("p", "notice", UNSAVED),
    );
  }
  draw();
  return {
    element: el("div", "mark-form", notices, el("div", "verdicts", Object.values(buttons)), note),
    keys,
  };
}
