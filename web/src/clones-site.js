// The report of duplicates: which view each address leads to.

import { classView } from "./clone-class.js";
import { filesView, folderView } from "./folder.js";
import { leftOutView, omissionsOf } from "./left-out.js";
import { tab } from "./shell.js";
import { readTree } from "./tree.js";

/** @import { Report, TreeRecord } from "./types.js" */
/** @import { Site } from "./shell.js" */

/** @param {Report} report @param {TreeRecord} record @returns {Site} */
export function clonesSite(report, record) {
  const tree = readTree(record);
  return {
    title: report.title ?? tree.root.name,
    viewOf([section, item]) {
      const cloneClass = section === "class" && tree.classes[Number(item) - 1];
      if (cloneClass) return classView(tree, cloneClass);
      if (section === "files") return filesView(tree);
      if (section === "left-out") return leftOutView(omissionsOf(record), "#left-out");
      return folderView(
        report,
        tree,
        (section === "folder" && tree.folders[Number(item)]) || tree.root,
      );
    },
    navigation: ([section]) => [
      tab("#", "Overview", !section || section === "folder"),
      tab("#files", "Files", section === "files"),
      tab(
        "#left-out",
        "Left out",
        section === "left-out",
        record.skipped.length + record.notices.length,
      ),
    ],
    help: [
      ["j k", "Next or previous copy; in a table, row"],
      ["n p", "Next or previous class"],
      ["d", "Next difference"],
    ],
  };
}
