// What the checks of the pages share. Each is run as: node FILE ARENA CHROMIUM FOLDER

/** @import { Locator, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const [ARENA, CHROMIUM, FOLDER] = process.argv.slice(2).map((path) => resolve(path));

const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
after(() => browser.close());

/**
 * @param {string} command
 * @param {string[]} more Arguments that may hold spaces.
 * @returns {string}
 */
export function arena(command, ...more) {
  const words = [...command.split(" "), ...more];
  return execFileSync(ARENA, words, { cwd: FOLDER, encoding: "utf8", stdio: "pipe" });
}

/**
 * Opens a page at a phone's width, and fails if it logs, loads or overflows anything.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} check
 */
export async function visit(name, check) {
  const page = await browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true });
  const url = pathToFileURL(resolve(FOLDER, name)).href;
  /** @type {string[]} */
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.url() === url || troubles.push(request.url()));
  try {
    await page.goto(url);
    await page.waitForFunction(() => !document.querySelector("arena-player:not([data-turn])"));
    await check(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  } finally {
    await page.close();
    assert.deepEqual(troubles, []);
  }
}

/** @type {(player: Locator) => Promise<number>} */
export const turnOf = async (player) => Number(await player.getAttribute("data-turn"));
