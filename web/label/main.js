// The page of `akin label` starts here. It moves on only once akin has a grade on disk.

import { el, fill } from "../src/dom.js";
import { openSite, refresh, tab } from "../src/shell.js";
import { agreementView, nameView, SCALE, turnView } from "./grading.js";

/** @import { Agreement, Moves, Turn } from "./grading.js" */

let rater = sessionStorage.getItem("akin-rater") ?? "";
/** @type {Turn | undefined} */
let turn;
let isWaiting = false;
const trouble = el("div", { class: "trouble", role: "alert" });

/**
 * Returns nothing if akin refuses, and then shows why.
 * @param {string} action @param {Record<string, string | number>} values
 */
async function ask(action, values = {}) {
  const query = Object.entries({ rater, ...values }).map(([name, value]) => [name, String(value)]);
  let why = "akin label does not answer; start it again, and open the address that it prints";
  try {
    const response = await fetch(`${action}?${new URLSearchParams(query)}`, { method: "POST" });
    if (response.ok) {
      const answer = await response.json();
      fill(trouble);
      return answer;
    }
    why = await response.text();
  } catch {
    // The reason above stands.
  }
  const lead = action === "grade" ? "This grade was not saved: " : "That did not work: ";
  fill(trouble, el("p", "notice", el("strong", "", lead), why));
}

/** @param {string} action @param {Record<string, string | number>} [values] */
async function move(action, values) {
  if (isWaiting) return;
  isWaiting = true;
  const next = await ask(action, values);
  isWaiting = false;
  if (!next) return;
  turn = next;
  refresh();
}

/** @param {string} name */
function begin(name) {
  if (isWaiting) return;
  rater = name;
  sessionStorage.setItem("akin-rater", name);
  move("next");
}

function changeRater() {
  turn = undefined;
  sessionStorage.removeItem("akin-rater");
  refresh();
}

/** @param {Turn} from @returns {Moves} */
function movesFrom({ at, total }) {
  return {
    grade: (grade) => move("grade", { at, grade }),
    back: () => move("pair", { at: at - 1 }),
    forward: () => (at + 1 < total ? move("pair", { at: at + 1 }) : move("next")),
  };
}

function awaitAgreement() {
  const content = el("div");
  ask("agreement").then(
    (/** @type {Agreement | undefined} */ found) =>
      found && fill(content, agreementView(found).content),
  );
  return { title: "Agreement", content };
}

// A held key or a double click would grade the next pair unseen.
addEventListener(
  "keydown",
  (event) => event.repeat && /^\d$/.test(event.key) && event.stopPropagation(),
  true,
);
addEventListener(
  "click",
  (event) =>
    event.detail > 1 &&
    /** @type {Element} */ (event.target).closest(".scale") &&
    event.stopPropagation(),
  true,
);

openSite({
  title: "label",
  hasNoLists: true,
  viewOf([section]) {
    if (section === "agreement") return awaitAgreement();
    return turn ? turnView(turn, movesFrom(turn)) : nameView(begin);
  },
  navigation: ([section]) => [
    tab("#", "Pairs", section !== "agreement"),
    tab("#agreement", "Agreement", section === "agreement"),
    turn &&
      el(
        "button",
        { class: "rater", title: "Change the rater", click: changeRater },
        "Grading as",
        el("bdi", "", rater),
      ),
  ],
  help: [
    ...SCALE.map(([grade, name]) => /** @type {[string, string]} */ ([String(grade), name])),
    ["p n", "The previous or next pair, to change a grade"],
  ],
});
document.querySelector("main")?.before(trouble);
if (rater) begin(rater);
