// The site of `akin label`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { deskTest, leaving, program, textOf, visit } from "./support.js";

/** @import { AddressInfo } from "node:net" */
/** @import { Page } from "playwright-core" */
/** @import { Desk } from "./support.js" */

const MARKUP = "</script><img src=x onerror=alert(1)>";

/**
 * Runs `body` while akin serves five pairs, then stops akin and returns what it printed.
 * @param {Desk} desk @param {NodeJS.Signals} signal @param {(address: string) => Promise<void>} body
 */
async function serving(desk, signal, body) {
  for (const n of [1, 2, 3, 4, 5]) desk.write(`code/${n}.py`, `# ${MARKUP}\nprint(${n})\n`);
  desk.write("pairs.csv", "1.py,2.py\n1.py,3.py\n2.py,3.py\n3.py,4.py\n");
  desk.write("trust.csv", "4.py,5.py,yes\n");
  const words = "label code --grades our.grades --pairs pairs.csv --trust trust.csv -o labels.tsv";
  const akin = spawn(program, words.split(" "), { cwd: desk.folder });
  const ended = once(akin, "close");
  let printed = "";
  try {
    const address = await new Promise((resolve, reject) => {
      for (const stream of [akin.stdout, akin.stderr])
        stream.on("data", (text) => {
          const found = (printed += text).match(/(http:\S+)\n/);
          if (found) resolve(found[1]);
        });
      ended.then(() => reject(new Error(printed)));
    });
    await body(address);
  } finally {
    akin.kill(signal);
    await ended;
  }
  return printed;
}

/** @param {Page} page @param {string} name */
async function signIn(page, name) {
  await page.keyboard.insertText(name);
  await press(page, "Enter");
}

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) await leaving(page, () => page.keyboard.press(key));
}

/** The page's own requests are no incidents. @param {Desk} desk @param {string} address */
function allowRequests(desk, address) {
  desk.incidents = desk.incidents.filter((incident) => !incident.startsWith(address));
}

deskTest("two raters grade by keyboard, and a kill loses nothing", async (desk) => {
  await serving(desk, "SIGKILL", async (address) => {
    const page = await desk.open(address);
    await signIn(page, "Ann Sample");
    assert.equal(await textOf(page, ".t-c"), `# ${MARKUP}`);
    await press(page, "5", "p");
    assert.match(await textOf(page, "[aria-pressed=true]"), /^Very similar/);
    await press(page, "1");
    await leaving(page, () => page.dblclick("text=Pretty different", { delay: 100 }));
    assert.equal(await textOf(page, "h1"), "Pair 3 of 5");
    allowRequests(desk, address);
  });
  const printed = await serving(desk, "SIGINT", async (address) => {
    assert.throws(() => desk.run("akin label code --grades our.grades"), /another akin/);
    const page = await desk.open(address);
    await signIn(page, "ann sample");
    assert.equal(await textOf(page, "h1"), "Pair 3 of 5");
    await press(page, "3", "0", "4");
    assert.equal(await textOf(page, "h1"), "All done");
    await leaving(page, () => page.click(".rater"));
    await signIn(page, MARKUP);
    await press(page, "1", "3", "2", "5", "1");
    await visit(page, "#agreement");
    await page.waitForSelector("main td");
    const cells = await page.locator("main td").allTextContents();
    assert.deepEqual(cells, [MARKUP, "5", "Ann Sample", "5", "2", "3", "0.667"]);
    allowRequests(desk, address);
  });
  assert.match(printed, /3 +1 +1 +0 +yes +Ann Sample/);
  assert.match(printed, /Wrote the labels: 1 similar, 1 different/);
  assert.match(desk.run("akin eval code --labels labels.tsv --listed --question same"), /auc/i);
});

deskTest("another site cannot grade, and a grade that is not saved says so", async (desk) => {
  await serving(desk, "SIGKILL", async (address) => {
    const before = desk.read("our.grades");
    const other = createServer((_, response) => response.end("another site"));
    await once(other.listen(0, "127.0.0.1").unref(), "listening");
    const stranger = await desk.context.newPage();
    await stranger.goto(`http://127.0.0.1:${/** @type {AddressInfo} */ (other.address()).port}`);
    await stranger.evaluate(
      (url) => fetch(url, { method: "POST", mode: "no-cors" }).then(String, String),
      `${address}grade?rater=Eve&at=0&grade=5`,
    );
    other.close();
    assert.equal(desk.read("our.grades"), before);

    const page = await desk.open(address);
    await signIn(page, "Ann Sample");
    desk.run("rm our.grades");
    await page.keyboard.press("5");
    assert.match(await textOf(page, "[role=alert] p"), /^This grade was not saved: our.grades was/);
    assert.equal(await textOf(page, "h1"), "Pair 1 of 5");
    allowRequests(desk, address);
    desk.incidents = desk.incidents.filter((incident) => !incident.includes("status of 409"));
  });
});
