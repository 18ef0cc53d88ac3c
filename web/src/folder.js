// The duplicates in one folder or file, and the table of all files.

import { el, panel } from "./dom.js";
import { omissionsNotice, omissionsOf } from "./left-out.js";
import { provenance } from "./overview.js";
import { go } from "./shell.js";
import { dataTable, numberColumn, textColumn } from "./table.js";
import { classAddress, classTitle, CLONE_KINDS, copyText, duplicatedShare } from "./tree.js";
import { treemap } from "./treemap.js";
import { count, figure } from "./words.js";

/** @import { CloneClass, Folder, Report, Tree, View } from "./types.js" */

/** The list that the reader saw last. A class's view steps through it and returns to it. */
export const classList = { address: "#", classes: /** @type {CloneClass[]} */ ([]) };

/** @param {Folder} folder */
function folderAddress(folder) {
  return folder.parent ? `#folder/${folder.index}` : "#";
}

/** @param {Tree} tree @param {CloneClass[]} classes @param {string} address */
function classTable(tree, classes, address) {
  /** @param {CloneClass} c */
  const places = ({ copies }) => [
    copies.slice(0, 2).map((copy) => el("bdi", "path", copyText(tree, copy))),
    copies.length > 2 && el("small", "", `and ${figure(copies.length - 2)} more`),
  ];
  /** @type {[string, (c: CloneClass) => boolean][]} */
  const byKind = CLONE_KINDS.map((kind) => [`Only ${kind}`, (c) => c.kind === kind]);
  /** @type {typeof byKind} */
  const alerted = classes.some((c) => c.alert) ? [["New or drifted", (c) => !!c.alert]] : [];
  return dataTable({
    id: address,
    label: "classes",
    rows: classes,
    text: ({ copies }) =>
      copies.map(([file, , , , , name]) => `${tree.paths[file]} ${name ?? ""}`).join(" "),
    link: classAddress,
    columns: [
      textColumn("Code", (c) => classTitle(tree, c)),
      numberColumn("Lines saved", (c) => c.saved),
      numberColumn("Copies", (c) => c.copies.length),
      {
        title: "Kind",
        value: (c) => CLONE_KINDS.indexOf(c.kind),
        cell: (c) => [
          el("span", "chip", c.kind),
          c.alert && el("span", "chip warning", c.alert),
          el("small", "", c.unit, c.inTests && " in tests"),
        ],
      },
      { title: "Where", value: (c) => copyText(tree, c.copies[0]), cell: places },
    ],
    filters: [
      ["All", () => true],
      ...alerted,
      ["Outside tests", (c) => !c.inTests],
      ["In tests", (c) => c.inTests],
      ...byKind,
    ],
    divider: (c, previous) => c.inTests && !previous?.inTests && "In tests",
    arranged: (rows) => Object.assign(classList, { address, classes: rows }),
  });
}

/** @param {Folder} folder */
function breadcrumbs(folder) {
  const trail = [];
  for (let at = folder.parent; at; at = at.parent)
    trail.unshift(el("a", { href: folderAddress(at) }, at.name), " / ");
  return [trail, el("bdi", "", folder.name)];
}

/** @param {Report} report @param {Tree} tree @param {Folder} folder @returns {View} */
export function folderView(report, tree, folder) {
  const files = new Set(folder.files);
  const classes = tree.classes.filter(({ copies }) => copies.some(([file]) => files.has(file)));
  const inTests = classes.filter((c) => c.inTests).length;
  const finding = classes.length
    ? `${count(classes.length, "class", "classes")} of duplicates`
    : "No duplicates were found";
  const { parent } = folder;
  const { since, accepted } = tree.record;
  const content = el(
    "div",
    "page",
    el(
      "h1",
      "",
      finding,
      since && ` in code changed since ${since}`,
      inTests > 0 && `, ${figure(inTests)} of them in tests`,
    ),
    el(
      "p",
      "lede",
      `${figure(folder.duplicated)} of ${count(folder.lines, "line")} (${duplicatedShare(folder)}) in ${count(files.size, "file")} have a copy. `,
      "A class is the copies of one piece of code; those that would save the most lines come first.",
      accepted > 0 &&
        ` Not listed: ${count(accepted, "class", "classes")} that the baseline accepts.`,
    ),
    !parent && omissionsNotice(omissionsOf(tree.record), "#left-out"),
    panel(breadcrumbs(folder), folder.children.size > 0 && treemap(folder)),
    panel("Classes", classTable(tree, classes, folderAddress(folder))),
    el("footer", "", provenance(report)),
  );
  return {
    title: folder.name,
    content,
    keys: { Escape: () => parent && go(folderAddress(parent)) },
  };
}

/** @param {Tree} tree @returns {View} */
export function filesView(tree) {
  const files = tree.folders.filter((folder) => !folder.children.size && folder.parent);
  /** @param {Folder} file */
  const pathOf = (file) => tree.paths[file.files[0]];
  const table = dataTable({
    id: "files",
    label: "files",
    rows: files.sort((a, b) => b.duplicated - a.duplicated),
    text: pathOf,
    link: folderAddress,
    columns: [
      textColumn("File", pathOf),
      numberColumn("Lines", (file) => file.lines),
      numberColumn("Duplicated", (file) => file.duplicated),
      {
        title: "Share",
        numeric: true,
        value: (file) => file.duplicated / file.lines,
        cell: duplicatedShare,
      },
    ],
  });
  return {
    title: "Files",
    content: el(
      "div",
      "page",
      el("h1", "", count(files.length, "file")),
      el("section", "panel", table),
    ),
  };
}
