// The <arena-player> element: it unpacks its replay, and keeps every panel at the same turn.

import { adviceBar } from "./advice.js";
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { html } from "./dom.js";
import { legend } from "./legend.js";
import { resultCard, Scores } from "./scores.js";
import { Seat } from "./seats.js";
import { Timeline, unpack } from "./timeline.js";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const ABRIDGED = "To keep this page small, long routes and the worst choices are left out.";

/** @returns {Element | undefined} The player of which most is on the screen, if any is. */
function playerInView() {
  /** @type {(player: Element) => number} */
  const shown = (player) => {
    const { top, bottom } = player.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const players = [...document.querySelectorAll("arena-player")];
  return players.filter((player) => shown(player) > 0).sort((a, b) => shown(b) - shown(a))[0];
}

class Player extends HTMLElement {
  async connectedCallback() {
    const packed = this.dataset.replay;
    if (!packed) return;
    delete this.dataset.replay;
    try {
      this.#build(new Timeline(await unpack(packed)));
    } catch (error) {
      this.replaceChildren(html("p", { class: "card" }, `This replay cannot be shown: ${error}`));
      throw error;
    }
  }

  /** @param {Timeline} timeline */
  #build(timeline) {
    const board = new Board(timeline);
    const scores = new Scores(timeline, (turn) => controls.seek(turn));
    const seats = timeline.bots.map((_, seat) => new Seat(timeline, seat));
    const caption = html("p", { class: "happening" });
    const controls = new Controls(timeline, (time) => {
      const turn = Math.floor(time);
      if (this.dataset.turn !== `${turn}`) {
        this.dataset.turn = `${turn}`;
        for (const panel of [board, scores, ...seats]) panel.show(turn);
        caption.textContent = timeline.frames[turn]?.caption ?? "";
      }
      board.move(turn, REDUCED_MOTION.matches ? 0 : time - turn);
    });

    const screen = html("section", { class: "card" }, board.element, caption, controls.element);
    if (timeline.advisor) {
      const now = () => Number(this.dataset.turn);
      screen.append(adviceBar(timeline, now, (turn) => controls.seek(turn)));
    }
    screen.append(legend(timeline));
    const side = html("aside", {}, scores.element, ...seats.map((seat) => seat.element));
    side.append(resultCard(timeline, this.dataset.result ?? ""));
    if ("abridged" in this.dataset) side.append(html("small", { class: "muted" }, ABRIDGED));
    this.replaceChildren(html("div", { class: "panels" }, screen, side));
    this.tabIndex = 0;
    this.role = "group";
    this.ariaLabel = "Replay";

    controls.seek(0);
    // Space plays whatever has the focus here, so its release must not click a button too.
    this.addEventListener("keyup", (event) => {
      if (event.key === " ") event.preventDefault();
    });
    if (!this.parentElement?.matches("main.replay")) {
      this.addEventListener("keydown", (event) => controls.press(event));
      document.addEventListener("keydown", (event) => {
        const isFree = event.key === " " && event.target === document.body;
        if (isFree && playerInView() === this) controls.press(event);
      });
      return;
    }
    // On a page of its own it takes every key, and the address can name a turn.
    document.addEventListener("keydown", (event) => controls.press(event));
    const follow = () => {
      const turn = Number(location.hash.match(/^#turn=(\d+)$/)?.[1] ?? 0);
      controls.seek(turn - timeline.skipped);
    };
    window.addEventListener("hashchange", follow);
    follow();
  }
}

customElements.define("arena-player", Player);
