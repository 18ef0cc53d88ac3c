// Turns the record of a search for duplicates into folders and classes.

/** @import { CloneClass, CopyRecord, Folder, Tree, TreeRecord } from "./types.js" */

/** By akin_clone_kind. */
export const CLONE_KINDS = ["exact", "renamed", "edited", "same behaviour"];

/** A folder that holds only one other is joined with it. @param {Folder[]} folders Parents come first. */
function joinChains(folders) {
  for (const folder of folders.toReversed()) {
    const [only] = folder.children.values();
    if (folder.children.size !== 1 || !only.children.size) continue;
    folder.name = folder.parent ? `${folder.name}/${only.name}` : only.name;
    folder.children = only.children;
    for (const child of folder.children.values()) child.parent = folder;
  }
}

/** @param {TreeRecord} record @returns {Tree} */
export function readTree(record) {
  /** @type {Folder[]} */
  const folders = [];
  /** @param {string} name @param {Folder} [parent] */
  function addFolder(name, parent) {
    /** @type {Folder} */
    const folder = {
      index: folders.length,
      name,
      parent,
      children: new Map(),
      lines: 0,
      duplicated: 0,
      files: [],
    };
    parent?.children.set(name, folder);
    folders.push(folder);
    return folder;
  }
  const root = addFolder("");
  record.files.forEach(([path, lines, duplicated], index) => {
    const chain = [root];
    for (const name of lines ? path.split("/") : []) {
      const parent = chain[chain.length - 1];
      chain.push(parent.children.get(name) ?? addFolder(name, parent));
    }
    for (const folder of chain) {
      folder.lines += lines;
      folder.duplicated += duplicated;
      folder.files.push(index);
    }
  });
  joinChains(folders);

  const shared = root.name;
  root.name = shared.split("/").findLast((part) => !/^\.*$/.test(part)) ?? "All files";
  const paths = record.files.map(([path]) =>
    shared && path.startsWith(`${shared}/`) ? path.slice(shared.length + 1) : path,
  );
  const classes = record.classes.map(
    ([kind, isFunction, saved, inTests, copies, alert], index) => ({
      index,
      kind: CLONE_KINDS[kind],
      unit: isFunction ? "function" : "fragment",
      saved,
      inTests: !!inTests,
      alert,
      copies,
    }),
  );
  return { record, root, folders, paths, classes };
}

/** "src/a.c:3-9". @param {Tree} tree @param {CopyRecord} copy */
export function copyText(tree, [file, first, last]) {
  return `${tree.paths[file]}:${first}-${last}`;
}

/** Its function's name, or else its first file's. @param {Tree} tree @param {CloneClass} cloneClass */
export function classTitle(tree, { copies: [[file, , , , , name]], unit }) {
  if (name && unit === "function") return name;
  return `in ${name ?? tree.paths[file].split("/").at(-1)}`;
}

/** @param {CloneClass} cloneClass */
export function classAddress({ index }) {
  return `#class/${index + 1}`;
}

/** "12.5%"; never 0 or 100 unless it is. @param {{ lines: number, duplicated: number }} of */
export function duplicatedShare({ lines, duplicated }) {
  const tenths = lines ? Math.floor((1000 * duplicated) / lines) : 0;
  return duplicated && !tenths ? "<0.1%" : `${tenths / 10}%`;
}
