// What the tests in Chromium share. They run the program in $AKIN, or else build/akin.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./browser.js";

/** @import { Browser, BrowserContext, Page } from "playwright-core" */

const repository = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(process.env.AKIN ?? join(repository, "build/akin"));

/** @type {Browser} */
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A scratch folder with a copy of the example course, and a browser that has stored nothing. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "akin-"));
  /** @type {string[]} Errors, breaches of the page's policy, dialogs and requests. */
  incidents = [];

  /** @param {BrowserContext} context */
  constructor(context) {
    this.context = context;
    cpSync(join(repository, "examples/course"), this.folder, { recursive: true });
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  /** Runs a shell command in which `akin` is the program under test. @param {string} command */
  run(command) {
    const env = { ...process.env, AKIN: program, XDG_CACHE_HOME: this.path(".cache") };
    return execFileSync("sh", ["-ec", `akin() { "$AKIN" "$@"; }; ${command}`], {
      cwd: this.folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  /** @param {string} address A file or a site, perhaps followed by "#" and a view. */
  async open(address) {
    const page = await this.context.newPage();
    page.on("pageerror", (error) => this.incidents.push(String(error.stack)));
    page.on(
      "console",
      (message) => message.type() === "error" && this.incidents.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.isNavigationRequest() || this.incidents.push(request.url()),
    );
    page.on("dialog", (dialog) => this.incidents.push(dialog.message()) && dialog.dismiss());
    await page.goto(new URL(address, `${pathToFileURL(this.folder)}/`).href);
    await page.waitForSelector("h1");
    return page;
  }

  /** Writes a report and opens it. @param {string} words What follows `akin`. @param {string} view */
  report(words, view = "") {
    this.run(`akin ${words} --report report.html`);
    return this.open(`report.html${view}`);
  }

  /** The text of what the page prints. @param {Page} page */
  async printed(page) {
    await page.pdf({ path: this.path("printed.pdf") });
    return this.run("pdftotext -layout printed.pdf -");
  }
}

/** It also fails on any incident. @param {string} name @param {(desk: Desk) => Promise<void>} body */
export function deskTest(name, body) {
  test(name, async () => {
    const desk = new Desk(await browser.newContext({ viewport: { width: 1280, height: 720 } }));
    desk.context.setDefaultTimeout(20_000);
    try {
      await body(desk);
      assert.deepEqual(desk.incidents, []);
    } finally {
      await desk.context.close();
      rmSync(desk.folder, { recursive: true });
    }
  });
}

/** Does something that leads to another view, and waits for it. @param {Page} page @param {() => Promise<unknown>} action */
export async function leaving(page, action) {
  const old = await page.$("main > *");
  await action();
  await page.waitForFunction((element) => !element?.isConnected, old);
}

/** @param {Page} page @param {string} view */
export function visit(page, view) {
  return leaving(page, () => page.evaluate((hash) => (location.hash = hash), view));
}

/** The cells of a table's rows. @param {Page} page @param {string} label */
export function rowsOf(page, label) {
  return page.$$eval(`table[aria-label="${label}"] tbody tr:not(.divider)`, (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.textContent ?? "")),
  );
}

/** @param {Page} page @param {string} selector */
export function textOf(page, selector) {
  return page.locator(selector).first().innerText();
}

export const COURSE = "check submissions --base starter";
