// Measures a report: its size, the time that it adds to a run, and how long Chromium takes to open
// it. The two commands take turns, and each figure is the best of five.
//
//     node web/bench/report.js check FOLDER
//     node web/bench/report.js clones FOLDER --no-cache

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "../test/browser.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const program = process.env.AKIN ?? fileURLToPath(new URL("../../build/akin", import.meta.url));

/** @param {() => unknown} action */
async function secondsFor(action) {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** Each figure's least value. @param {() => Promise<number[]>} round */
async function best(round) {
  /** @type {number[][]} */
  const table = [];
  while (table.length < ROUNDS) table.push(await round());
  return table[0].map((_, i) => Math.min(...table.map((row) => row[i])));
}

/** Until the element has been painted. @param {import("playwright-core").Page} page @param {string} selector */
async function painted(page, selector) {
  await page.waitForSelector(selector);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** @param {string[]} words @param {string} report */
async function measure(words, report) {
  /** @param {string[]} more */
  const run = (...more) =>
    secondsFor(() => execFileSync(program, [...words, ...more], { stdio: "ignore" }));
  const [without, withReport] = await best(async () => [
    await run(),
    await run("--report", report),
  ]);
  console.log(`Size                  ${(statSync(report).size / 1e6).toFixed(1)} MB`);
  console.log(
    `Run with over without ${(withReport / without).toFixed(2)} x (${withReport.toFixed(2)} s / ${without.toFixed(2)} s)`,
  );

  const browser = await launch();
  const [opening, first] = await best(async () => {
    const page = await browser.newPage();
    const times = [
      await secondsFor(() =>
        page.goto(pathToFileURL(report).href).then(() => painted(page, ".row-link")),
      ),
      await secondsFor(() =>
        page.dispatchEvent(".row-link", "click").then(() => painted(page, ".line")),
      ),
    ];
    await page.close();
    return times;
  });
  await browser.close();
  console.log(`Opening the report    ${opening.toFixed(2)} s`);
  console.log(`Opening its first row ${first.toFixed(2)} s`);
}

if (process.argv.length < 4) throw new Error("Give a verb of akin and what to run it on.");
const scratch = mkdtempSync(join(tmpdir(), "akin-"));
try {
  await measure(process.argv.slice(2), join(scratch, "report.html"));
} finally {
  rmSync(scratch, { recursive: true });
}
