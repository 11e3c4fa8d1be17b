// Uses the pages as a student would on a phone, by touch and by keyboard.

/** @import { Locator, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { test } from "node:test";
import { arena, turnOf, visit } from "./browser.js";

/** @typedef {{a: string, b: string, wins: number, draws: number, losses: number}} Comparison */

/**
 * Fails if a part of these elements lies beyond the sides of the screen, or of what scrolls them.
 * @param {Locator} elements
 */
async function assertWhole(elements) {
  const cut = await elements.evaluateAll((all) =>
    all.map((element) => {
      const { left, right } = element.getBoundingClientRect();
      const frame = element.closest(".chart, .card")?.getBoundingClientRect();
      return left < (frame?.left ?? 0) || right > Math.min(frame?.right ?? Infinity, innerWidth);
    }),
  );
  assert.ok(cut.length > 0 && !cut.includes(true), `${cut}`);
}

/** @type {(player: Locator, name: string) => Locator} */
const button = (player, name) => player.getByRole("button", { name, exact: true });

test("a record against any rival is found among 31 bots", async () => {
  const bots = Array.from({ length: 30 }, (_, at) => `density:radius=${at + 1}`).join(" ");
  const command = `pyrat tournament ${bots} greedy --games 4 --seed 1 --json --html class.html`;
  /** @type {Comparison[]} */
  const comparisons = JSON.parse(arena(command)).comparisons;
  await visit("class.html", async (page) => {
    const menu = page.getByLabel("The record of");
    await menu.tap();
    await page.keyboard.press("Escape");
    await menu.pressSequentially("greedy");
    for (const { a, wins, draws, losses } of comparisons.filter(({ b }) => b === "greedy")) {
      const row = page.locator("arena-records tr", { hasText: new RegExp(`${a}(?=\\d{3}$)`) });
      const cells = await row.locator("td + td").allTextContents();
      assert.deepEqual(cells.map(Number), [losses, draws, wins], a);
    }
    await assertWhole(page.locator("arena-records td"));

    const cells = await page.locator(".cross td[title]").allTextContents();
    assert.equal(cells.filter((text) => /^\d–\d–\d$/.test(text)).length, 31 * 30);
    await page.locator(".cross").evaluate((table) => table.scrollTo(table.scrollWidth, 0));
    await assertWhole(page.locator(".cross tbody th, .cross td:last-child"));
  });
});

test("a gauntlet's verdicts and a result of four seats are whole", async () => {
  arena(
    "pyrat tournament density greedy-each-turn random --gauntlet --seed 1 --html gauntlet.html",
  );
  await visit("gauntlet.html", async (page) => {
    assert.equal(await page.locator("[data-label=verdict]").count(), 2);
    await assertWhole(page.locator(".listing td"));
  });
  arena("pyrat play greedy-each-turn density lookahead two-opt --seed 1 --html four.html");
  await visit("four.html", async (page) => {
    await assertWhole(page.locator(".ending :is(th, td)"));
    const digits = await page.locator("svg[role=img] .mud text").first().boundingBox();
    assert.ok(digits && digits.height >= 12, `${digits?.height}`);
  });
});

for (const [command, result, marks] of /** @type {const} */ ([
  ["pyrat play lookahead greedy", /wins/, ["mud", "route", "trail", "cheese"]],
  ["pacman play random", /^Pacman is caught/, ["flag", "ghost"]],
  ["pacman play planner --ghosts random", /^Pacman wins with every flag/, ["a taken flag"]],
  ["synchro play planner", /all four players have escaped/, ["trap", "exit", "spikes", "monster"]],
  ["tetris play random", /^The stack is over the ceiling/, ["limit line"]],
])) {
  test(`${command} says how it ended, and what is on its board`, async () => {
    arena(`${command} --seed 1 --html ending.html`);
    await visit("ending.html", async (page) => {
      assert.match(await page.locator(".ending > p").innerText(), result);
      const legend = await page.getByRole("list", { name: "Legend" }).innerText();
      for (const mark of marks) assert.ok(legend.includes(mark), mark);
      const share = await page.getByText("share of all flags").count();
      assert.equal(share, Number(command.includes("--ghosts")));
    });
  });
}

/**
 * @param {Page} page
 * @param {Locator} player
 */
async function playAndPause(page, player) {
  await page.keyboard.press("Space");
  await button(player, "Pause").waitFor();
  await page.keyboard.press("Space");
  await button(player, "Play").waitFor();
}

test("Space plays after a tap on Forward, and in a report", async () => {
  arena("pyrat duel density greedy --games 2 --seed 1 --html space.html");
  await visit("space.html", async (page) => {
    const player = page.locator("arena-player").last();
    await player.evaluate((element) => element.scrollIntoView());
    const place = await page.evaluate(() => scrollY);
    await playAndPause(page, player);
    assert.equal(await page.evaluate(() => scrollY), place);
    await button(player, "Forward").tap();
    await playAndPause(page, player);
    await button(player, "Start").tap();
    await button(player, "Forward").press("Enter");
    assert.equal(await turnOf(player), 1);
  });
});

test("an advisor's choice is marked and shown", async () => {
  const text = arena("pyrat play greedy random --advisor density --seed 1 --html advice.html");
  const turns = [...text.matchAll(/turn (\d+): (\w+) instead/g)].filter(([, turn]) => turn !== "1");
  await visit("advice.html", async (page) => {
    const player = page.locator("arena-player");
    await button(player, "Next difference").tap();
    assert.equal(await turnOf(player), Number(turns[0][1]) - 1);
    assert.equal(await page.locator(".advice").innerText(), `density would play ${turns[0][2]}`);
    assert.ok(await page.locator("svg[role=img] .advised").getAttribute("d"));
  });
});
