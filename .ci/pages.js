// Drives the pages that `arena` writes in headless Chromium.

/** @import { Locator } from "playwright-core" */

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { arena, FOLDER, turnOf, visit } from "./browser.js";

/** @typedef {{bots: {name: string, metrics: Record<string, {mean: number}>}[]}} Report */

const HOSTILE = `<img src=x onerror=alert(1)>&amp;"'<script>`;

/** A command, a counter, its metric, and the counter's value when the metric is 1. */
const GAMES = /** @type {const} */ ([
  ["pyrat play lookahead greedy", "cheese", "score", 1],
  ["pacman play evaluator --board blocks", "flags", "flags", 4],
  ["synchro play planner", "points left", "score", 1],
  ["tetris play dellacherie", "lines", "lines", 1],
]);

/** @type {(player: Locator) => Promise<string[]>} */
const drawn = (player) =>
  player
    .locator("[data-item], [data-actor][visibility=visible]")
    .evaluateAll((figures) => figures.map((figure) => figure.outerHTML).sort());

/** @type {(cells: Locator) => Promise<number[]>} */
const numbers = async (cells) => (await cells.allTextContents()).map(Number);

/**
 * Steps, scrubs and plays, and leaves the player at its last turn.
 * @param {Locator} player
 */
async function drive(player) {
  const scrubber = player.getByRole("slider");
  const last = Number(await scrubber.getAttribute("max"));
  const opening = await drawn(player);
  await player.getByRole("button", { name: "Forward", exact: true }).click();
  await player.press("ArrowRight");
  assert.equal(await turnOf(player), 2);
  await player.press("ArrowLeft");
  assert.equal(await turnOf(player), 1);
  const stepped = await drawn(player);
  await player.press("End");
  assert.equal(await turnOf(player), last);
  assert.notDeepEqual(await drawn(player), opening);
  await scrubber.fill("1");
  assert.deepEqual(await drawn(player), stepped);
  await player.press("Home");
  assert.deepEqual(await drawn(player), opening);
  await scrubber.fill(`${last - 2}`);
  await player.press("Space");
  await player.and(player.page().locator(`[data-turn="${last}"]`)).waitFor();
}

for (const [command, counter, metric, unit] of GAMES) {
  test(command, async () => {
    const name = `${command.split(" ")[0]}.html`;
    /** @type {Report} */
    const { bots } = JSON.parse(arena(`${command} --seed 1 --json --html ${name}`));
    await visit(name, async (page) => {
      await drive(page.locator("arena-player"));
      const scores = bots.map((bot) => bot.metrics[metric].mean);
      const counted = await numbers(page.locator(`[data-counter="${counter}"]`));
      assert.deepEqual(
        counted.map((count) => count / unit),
        scores,
      );
      const results = await numbers(page.locator(`[data-metric="${metric}"]`));
      assert.deepEqual(results.slice(0, bots.length), scores);
    });
  });
}

test("a team's total and its win are shown", async () => {
  arena("pyrat play random density greedy random --teams a,a,b,b --seed 1 --html teams.html");
  await visit("teams.html", async (page) => {
    await page.locator("arena-player").press("End");
    assert.deepEqual(await numbers(page.locator(".team b")), [11, 9]);
    const result = await page.locator(".ending > p").innerText();
    assert.match(result, /^random and density win as a team, 11 to 9,/);
  });
});

test("2,000 turns with their thoughts take less than 1 MB", async () => {
  arena("tetris play dt20 --width 16 --height 20 --max-pieces 2000 --seed 1 --html long.html");
  assert.ok(statSync(resolve(FOLDER, "long.html")).size < 1e6);
  await visit("long.html", async (page) => {
    await page.getByRole("slider").fill("1999");
    const chosen = await page.locator("[aria-current=true] > :first-child").textContent();
    assert.equal(await page.locator(".action").textContent(), `next: ${chosen}`);
    assert.equal(await page.locator(".criteria p").count(), 9);
  });
});

for (const command of ["pyrat duel greedy-each-turn greedy", "tetris eval dellacherie bcts"]) {
  test(command, async () => {
    const name = `${command.split(" ")[1]}.html`;
    arena(`${command} --games 20 --seed 1 --html ${name}`);
    await visit(name, async (page) => {
      const [worst, best] = await page.locator("arena-player").all();
      await drive(best);
      assert.equal(await turnOf(worst), 0, "keys go to the player that has the focus");
    });
  });
}

test("the solvers' pages", async () => {
  const cities = Array.from(
    { length: 30 },
    (_, at) => `${at + 1} ${(at * 37) % 101} ${at ** 2 % 53}`,
  );
  const header = `NAME: ${HOSTILE}\nTYPE: TSP\nDIMENSION: 30\nEDGE_WEIGHT_TYPE: EUC_2D`;
  writeFileSync(resolve(FOLDER, "a.tsp"), `${header}\nNODE_COORD_SECTION\n${cities.join("\n")}\n`);
  for (const command of ["tsp a.tsp", "tetris solve --size 4"]) {
    const name = `solve-${command.split(" ")[0]}.html`;
    arena(`${command} --html ${name}`);
    await visit(name, async (page) => {
      assert.ok((await page.locator("svg").count()) > 0);
      assert.equal(await page.locator("img").count(), 0);
    });
  }
});

test("a tour's names keep apart, and its stops add up", async () => {
  // Two thirds of the places crowd into one corner.
  const places = Array.from({ length: 30 }, (_, at) => {
    const spread = at < 10 ? 1 : 0.2;
    return `Saint-Place ${at},${((at * 37) % 101) * spread},${(at ** 2 % 53) * 2 * spread}`;
  });
  writeFileSync(resolve(FOLDER, "places.csv"), `name,x,y\n${places.join("\n")}\n`);
  /** @type {{tour: string[], length: number, read_as: string}} */
  const report = JSON.parse(arena("tsp places.csv --seed 1 --json --html places.html"));
  await visit("places.html", async (page) => {
    assert.ok((await page.locator("header").innerText()).includes(report.read_as));
    const stops = report.tour.map((name, at) => `${at + 1}. ${name}`);
    const listed = await page.locator("td:first-child").allTextContents();
    assert.deepEqual(listed, [...stops, `back to ${report.tour[0]}`]);
    const legs = await numbers(page.locator("td:nth-child(2)"));
    const totals = await numbers(page.locator("td:nth-child(3)"));
    assert.ok(Math.abs(legs.reduce((sum, leg) => sum + leg) - report.length) < 0.2);
    assert.ok(Math.abs(totals[30] - report.length) < 0.01);

    for (const width of [1280, 700, 500, 360]) {
      await page.setViewportSize({ width, height: 1000 });
      assert.equal(await page.locator(".route .arrows:visible").count(), 1);
      const boxes = await page
        .locator(".route text:visible")
        .evaluateAll((names) => names.map((name) => name.getBoundingClientRect().toJSON()));
      assert.equal(boxes.length, 30, `names at ${width}`);
      for (const [at, a] of boxes.entries()) {
        const covered = boxes
          .slice(0, at)
          .some(
            (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
          );
        assert.ok(!covered && a.left >= 0 && a.right <= width, `name ${at} at ${width}`);
      }
    }
  });
});

test("a bot's name is text", async () => {
  arena("pyrat new", `${HOSTILE}.py`);
  for (const command of ["play", "duel --games 4"]) {
    const options = "--seed 1 --max-turns 20 --html hostile.html";
    arena(`pyrat ${command} ${options}`, `${HOSTILE}.py`, "greedy");
    await visit("hostile.html", async (page) => {
      for (const selector of ["header", "arena-player"]) {
        assert.ok((await page.locator(selector).first().innerText()).includes(HOSTILE), selector);
      }
      assert.equal(await page.locator("img, main script").count(), 0);
    });
  }
});

test("a step glides, a jump does not, a crowd spreads, and a thought is text", async () => {
  const actors = ["rat", "ghost"].map((shape) => ({ seat: 0, shape, colour: "red" }));
  const stage = { width: 9, height: 1, solid: [], void: [], borders: [], actors, counters: [] };
  const thought = { note: HOSTILE, criteria: [HOSTILE], choices: [{ name: HOSTILE, value: 1 }] };
  const words = { caption: HOSTILE, actions: [HOSTILE], thoughts: [thought] };
  const frames = [1, 0, 8, 4].map((x) => ({ ...words, spots: [x, 4].map((at) => [at, 0]) }));
  const data = deflateSync(JSON.stringify({ header: { bots: ["toy"], stage }, frames }));
  const path = resolve(FOLDER, "toy.html");
  arena("synchro play greedy --seed 1 --html toy.html");
  const shell = readFileSync(path, "utf8");
  writeFileSync(path, shell.replace(/(?<=data-replay=")[^"]+/, data.toString("base64")));

  await visit("toy.html", async (page) => {
    // The caption, the action, the note, the choice, and the legend's heading and criterion.
    assert.equal(await page.getByText(HOSTILE).count(), 6);
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.getByLabel("Speed").selectOption("1");
    /** @type {(shape: string) => Promise<number>} */
    const column = async (shape) => {
      const transform = await page.locator(`[data-actor=${shape}]`).getAttribute("transform");
      return Number(transform?.split(/[( ]/)[1]);
    };
    /** @type {(turn: number) => Promise<number>} */
    const soonAfter = async (turn) => {
      await page.getByRole("slider").fill(`${turn}`);
      await page.keyboard.press("Space");
      await page.clock.runFor(300);
      return column("rat");
    };
    assert.ok(Math.abs((await soonAfter(0)) - 0.7) < 0.05);
    assert.equal(await soonAfter(1), 0);
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.equal(await soonAfter(0), 1);
    await page.keyboard.press("End");
    assert.ok(Math.abs((await column("rat")) - (await column("ghost"))) > 0.3);
  });
});
