// What was skipped or not judged. It must never pass for work that was found to be unlike.

import { el, panel } from "./dom.js";
import { dataTable, textColumn } from "./table.js";
import { count, figure } from "./words.js";

/** @import { Notice, View } from "./types.js" */
/** @typedef {{ heading: string, one: string, many: string, notices: Notice[] }} Omission */

const NAMED_IN_OVERVIEW = 3;

/** @param {{ skipped: Notice[], notices: Notice[] }} record @param {Notice[]} [unjudged] @returns {Omission[]} */
export function omissionsOf(record, unjudged = []) {
  return [
    {
      heading: "Not judged",
      one: "submission was not judged",
      many: "submissions were not judged",
      notices: unjudged,
    },
    {
      heading: "Skipped",
      one: "file or folder was skipped",
      many: "files or folders were skipped",
      notices: record.skipped,
    },
    { heading: "Notices", one: "notice", many: "notices", notices: record.notices },
  ].filter(({ notices }) => notices.length);
}

/** @param {Omission[]} omissions @param {string} address That of the full lists. */
export function omissionsNotice(omissions, address) {
  const lines = omissions.map(({ one, many, notices }) => {
    const named = notices
      .slice(0, NAMED_IN_OVERVIEW)
      .map(([path, reason], i) => [
        i ? ", " : ": ",
        el("bdi", "", path),
        ` (${reason.replace(/^not compared: /, "")})`,
      ]);
    const rest = notices.length - named.length;
    return el(
      "p",
      "",
      el("a", { href: address }, count(notices.length, one, many)),
      named,
      rest > 0 && ` and ${figure(rest)} more`,
    );
  });
  return !!lines.length && el("div", "notice", lines);
}

/** @param {string} heading @param {Notice[]} notices @param {string} address */
function noticesPanel(heading, notices, address) {
  const table = dataTable({
    id: `${address}/${heading}`,
    label: "names and reasons",
    rows: notices,
    text: (notice) => notice.join(" "),
    columns: [textColumn("Name", ([path]) => path), textColumn("Reason", ([, reason]) => reason)],
  });
  return panel(`${heading} (${figure(notices.length)})`, table);
}

/** @param {Omission[]} omissions @param {string} address @param {Notice[]} readings @returns {View} */
export function leftOutView(omissions, address, readings = []) {
  const about = omissions.length
    ? "Code that was skipped or not judged may still be a copy: the report says nothing of it."
    : "Nothing: every file was compared.";
  const content = el(
    "div",
    "page",
    el("h1", "", "Left out"),
    el("p", "muted", about),
    omissions.map(({ heading, notices }) => noticesPanel(heading, notices, address)),
    readings.length > 0 && noticesPanel("How the input was read", readings, address),
  );
  return { title: "Left out", content };
}
