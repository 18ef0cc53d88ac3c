// Marks: kept, exported, imported, and never shown on the wrong pair.

import assert from "node:assert/strict";
import { COURSE, deskTest, leaving, rowsOf, textOf, visit } from "./support.js";

/** @import { Page } from "playwright-core" */
/** @import { Desk } from "./support.js" */

/** Confirms student-03 and -08, and dismisses student-04 and -11. @param {Desk} desk */
async function markTwo(desk, words = COURSE) {
  const page = await desk.report(words, "#0/pair/0");
  for (const key of "ce") await page.keyboard.press(key);
  await page.keyboard.type("=cmd");
  await page.keyboard.press("Escape");
  for (const key of "nd") await page.keyboard.press(key);
  return page;
}

/** @param {Page} page */
async function marked(page) {
  return (await rowsOf(page, "pairs"))
    .filter((row) => row[6])
    .map((row) => `${row[0]} ${row[1]} ${row[6]}`)
    .sort();
}

/** @param {Desk} desk @param {Page} page @param {string} format */
async function exported(desk, page, format) {
  if (!page.url().endsWith("marks")) await visit(page, "#0/marks");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click(`text=Export ${format}`),
  ]);
  await download.saveAs(desk.path(`marks.${format.toLowerCase()}`));
  return desk.read(`marks.${format.toLowerCase()}`);
}

/** @param {Page} page @param {string} path */
async function imported(page, path) {
  await leaving(page, () => page.setInputFiles("input[type=file]", path));
  return textOf(page, ".toast");
}

const BOTH = ["student-03 student-08 ✓ Confirmed", "student-04 student-11 ✕ Dismissed"];

deskTest("marks outlast a reload, and a rerun with late work", async (desk) => {
  await markTwo(desk);
  assert.deepEqual(await marked(await desk.open("report.html")), BOTH);

  desk.run(
    "cp -r submissions/student-08 submissions/late; echo 'print(1)' >> submissions/student-11/maze.py; mv submissions second",
  );
  const page = await desk.report("check second --base starter");
  assert.deepEqual(await marked(page), [BOTH[0], `${BOTH[1]}files changed since`]);
  await leaving(page, () => page.click("tr:has-text('Dismissed') >> a >> nth=0"));
  await page.fill("textarea", "A note does not vouch for the new files.");
  assert.match(await textOf(page, ".mark-form"), /The files of student-11 have changed/);
  await page.click("text=The mark still holds");
  assert.equal(await page.locator(".mark-form .notice").count(), 0);
  assert.equal(JSON.parse(await exported(desk, page, "JSON")).marks.length, 2);
});

deskTest("another course with the same names shows none", async (desk) => {
  await exported(desk, await markTwo(desk), "JSON");
  desk.run("for file in submissions/*/maze.py; do echo 'print(2)' >> $file; done");
  assert.match(
    desk.run(`akin ${COURSE} --marks marks.json --report report.html 2>&1`),
    /left out 2 marks/,
  );
  assert.ok(!desk.read("report.html").includes("=cmd"));
  const page = await desk.open("report.html");
  assert.deepEqual(await marked(page), []);
  assert.deepEqual(JSON.parse(await exported(desk, page, "JSON")).marks, []);
});

deskTest("the same two files show a mark on their own, but not in another class", async (desk) => {
  await markTwo(desk);
  const two = "submissions/student-03 submissions/student-08";
  desk.run(`mkdir two; cp -r ${two} two`);
  assert.deepEqual(await marked(await desk.report("check two --base starter")), [BOTH[0]]);
  desk.run(
    "for file in submissions/*/maze.py; do echo 'print(2)' >> $file; done; cp -r two/* submissions",
  );
  assert.deepEqual(await marked(await desk.report(COURSE)), []);
});

deskTest("a mark stays off a name that has passed to someone else", async (desk) => {
  await markTwo(desk);
  desk.run("cd submissions; mv student-08 x; mv student-14 student-08; mv x student-14");
  const page = await desk.report(COURSE);
  assert.deepEqual(await marked(page), [BOTH[1]]);
  assert.match(
    await exported(desk, page, "CSV"),
    /"student-03","student-08","","confirmed","'=cmd",".*","not listed in this report"/,
  );
  assert.equal(JSON.parse(await exported(desk, page, "JSON")).marks.length, 2);
});

deskTest("exported marks come back by --marks and by import", async (desk) => {
  let page = await markTwo(desk);
  const json = await exported(desk, page, "JSON");
  await page.evaluate(() => localStorage.clear());
  page = await desk.report(`${COURSE} --marks marks.json`, "#0/pair/1");
  await page.keyboard.press("d");
  assert.deepEqual(await marked(await desk.open("report.html")), [BOTH[0]]);

  page = await desk.report(COURSE, "#0/marks");
  desk.write("newer.json", json.replace('"version": 1', '"version": 2'));
  desk.write("damaged.json", json.replace('"confirmed"', '"guilty"'));
  assert.match(await imported(page, desk.path("newer.json")), /Nothing was imported.*newer akin/);
  assert.match(await imported(page, desk.path("damaged.json")), /Nothing was imported.*damaged/);
  assert.equal(await imported(page, desk.path("marks.json")), "2 marks imported.");
  assert.deepEqual(await marked(await desk.open("report.html")), BOTH);
});

deskTest("a group is dismissed at once, and marks of its own stay", async (desk) => {
  const page = await markTwo(desk);
  await visit(page, "#0/group/1");
  await page.click("text=Dismiss the 2 unmarked");
  assert.deepEqual(await marked(page), [
    BOTH[0],
    "student-03 student-14 ✕ Dismissed",
    "student-08 student-14 ✕ Dismissed",
  ]);
  await page.click("text=Unmark the 2");
  assert.deepEqual(await marked(page), [BOTH[0]]);
});

deskTest("a browser that stores nothing is said to", async (desk) => {
  await desk.context.addInitScript(() =>
    Object.defineProperty(window, "localStorage", { get: () => JSON.parse("") }),
  );
  const page = await markTwo(desk);
  assert.match(await textOf(page, ".mark-form"), /does not keep marks/);
  assert.equal(JSON.parse(await exported(desk, page, "JSON")).marks.length, 2);
});
