// The groups as cards, and the view of one.

import { addressIn, unitOf } from "./assignment.js";
import { append, button, el, panel } from "./dom.js";
import { groupGraph, MOST_DOTS } from "./graph.js";
import { UNSAVED } from "./marks-view.js";
import { pairTable } from "./pair-table.js";
import { go, refresh } from "./shell.js";
import { submissionTable } from "./submissions.js";
import { count, figure, scoreText } from "./words.js";

/** @import { Assignment, Group, Pair, View } from "./types.js" */
/** @import { Marks } from "./marks.js" */

const CARDS_IN_OVERVIEW = 6;
const CARDS_AT_ONCE = 48;

/** @param {Assignment} assignment @param {Group} group */
function groupCard(assignment, group) {
  const facts = ` · ${count(group.members.length, "member")} · ${scoreText(group.pairs[0]?.score)}`;
  const caption = el("span", "", el("b", "", `Group ${group.number}`), facts);
  return el(
    "a",
    { class: "card", href: addressIn(assignment, "group", group.number) },
    groupGraph(assignment, group, false),
    caption,
  );
}

/** @param {Assignment} assignment */
export function groupsPanel(assignment) {
  const { groups } = assignment;
  const cards = groups.slice(0, CARDS_IN_OVERVIEW).map((group) => groupCard(assignment, group));
  return panel(
    "Groups",
    groups.length > cards.length &&
      el(
        "a",
        { class: "corner", href: addressIn(assignment, "groups") },
        `All ${figure(groups.length)} groups`,
      ),
    groups.length
      ? el("div", "cards few", cards)
      : el("p", "muted", "There are none, as no pair is flagged."),
  );
}

/** @param {Assignment} assignment @returns {View} */
export function groupsView(assignment) {
  const { groups } = assignment;
  const cards = el("div", "cards");
  const more = button("Show more", addCards);
  function addCards() {
    const next = groups.slice(cards.childElementCount, cards.childElementCount + CARDS_AT_ONCE);
    append(
      cards,
      next.map((group) => groupCard(assignment, group)),
    );
    more.hidden = cards.childElementCount === groups.length;
  }
  addCards();
  const about = el(
    "p",
    "muted",
    `Flagged pairs that share a ${unitOf(assignment)} form a group. Not every two in a group are alike.`,
  );
  return {
    title: "Groups",
    content: el("div", "page", el("h1", "", count(groups.length, "group")), about, cards, more),
  };
}

/**
 * A large group often has one innocent cause, such as a library that all may use.
 * @param {Group} group @param {Marks} marks
 */
function dismissAll(group, marks) {
  const unmarked = group.pairs.filter(({ mark }) => !mark);
  const dismissed = group.pairs.filter(({ mark }) => mark?.verdict === "dismissed" && !mark.note);
  /** @param {Pair[]} pairs @param {string} verdict @param {string} label */
  const action = (pairs, verdict, label) =>
    pairs.length > 1 &&
    button(label, () => {
      marks.set(pairs, { verdict });
      refresh();
    });
  return el(
    "div",
    "tools corner",
    action(unmarked, "dismissed", `Dismiss the ${figure(unmarked.length)} unmarked`),
    action(dismissed, "", `Unmark the ${figure(dismissed.length)} dismissed without a note`),
  );
}

/** @param {Assignment} assignment @param {Group} group @param {Marks} marks @returns {View} */
export function groupView(assignment, group, marks) {
  const title = `Group ${group.number}`;
  const address = addressIn(assignment, "group", group.number);
  const unit = unitOf(assignment);
  const key = [
    `A dot is a ${unit}, and a line is a flagged pair: dashed once dismissed, thick once confirmed.`,
    group.members.some((s) => s.reference) && " A square is reference work.",
    group.members.length > MOST_DOTS && ` Only the ${MOST_DOTS} with the best pairs are drawn.`,
  ];
  const content = el(
    "div",
    "page",
    el("h1", "", `${title}: ${count(group.members.length, unit)}`),
    panel("Who is linked", groupGraph(assignment, group, true), el("p", "caption", key)),
    marks.unsaved && el("p", "notice", UNSAVED),
    panel(
      "Pairs",
      dismissAll(group, marks),
      pairTable(
        assignment,
        assignment.pairs.filter((pair) => pair.group === group),
        address,
      ),
    ),
    panel("Members", submissionTable(assignment, group.members, `${address}/members`)),
  );
  return { title, content, keys: { Escape: () => go(addressIn(assignment)) } };
}
