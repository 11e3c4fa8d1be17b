// What a seat does from the position on the board, and why.

/** @import { Choice, Thought, Timeline } from "./timeline.js" */

import { html, numeral, tint } from "./dom.js";
import { badge } from "./figures.js";

const PALETTE = ["blue", "orange", "green", "pink", "cyan", "red", "purple", "yellow", "grey"];
const FAULTS = ["timeout", "crash", "illegal"];

/**
 * @param {Choice} choice
 * @returns {number[]} The parts of its bar.
 */
function parts(choice) {
  return (choice.shares ?? [choice.value]).map((share) => share ?? 0);
}

/**
 * A bar for each choice on one scale: what counts for it to the right, and against it to the left.
 * @param {Choice[]} choices
 * @returns {HTMLElement[]}
 */
function bars(choices) {
  /** @type {(sign: number) => number} */
  const reach = (sign) =>
    choices.reduce((most, choice) => {
      const total = parts(choice).reduce((sum, part) => sum + Math.max(sign * part, 0), 0);
      return Math.max(most, total);
    }, 0);
  const unit = 100 / (reach(-1) + reach(1) || 1);
  const zero = reach(-1) * unit;
  return choices.map((choice) => {
    let left = zero;
    let right = zero;
    const segments = parts(choice).map((part, index) => {
      const width = Math.abs(part) * unit;
      if (part < 0) left -= width;
      else right += width;
      const start = part < 0 ? left : right - width;
      const colour = tint(PALETTE[index % PALETTE.length]);
      return html("i", { style: `left: ${start}%; width: ${width}%; ${colour}` });
    });
    return html("span", { class: "shares", style: `--zero: ${zero}%` }, ...segments);
  });
}

/**
 * The choices, and below them the shares of the one that was played or is pointed at.
 * @param {Thought} thought
 * @param {string} action
 * @returns {HTMLElement[]}
 */
function choiceList({ choices = [], criteria = [] }, action) {
  if (choices.length === 0) return [];
  const legend = html("div", { class: "criteria" });
  /** @type {(choice: Choice) => void} */
  const explain = ({ name, shares }) => {
    const entries = criteria.map((criterion, index) => {
      const dot = html("i", { class: "dot", style: tint(PALETTE[index % PALETTE.length]) });
      const share = html("b", {}, numeral(shares?.[index] ?? null));
      return html("p", {}, dot, html("span", {}, criterion), share);
    });
    legend.replaceChildren(html("small", {}, `The value of ${name}`), ...entries);
  };
  const list = html("div", { class: "choices" });
  bars(choices).forEach((bar, index) => {
    const choice = choices[index];
    const chosen = choice.name === action;
    const row = html(
      "button",
      { type: "button", "aria-current": `${chosen}` },
      html("span", {}, choice.name),
      bar,
      html("span", {}, numeral(choice.value)),
    );
    for (const event of ["pointerenter", "focus"]) {
      row.addEventListener(event, () => explain(choice));
    }
    list.append(row);
  });
  explain(choices.find(({ name }) => name === action) ?? choices[0]);
  return criteria.length > 0 ? [list, legend] : [list];
}

export class Seat {
  #timeline;
  #seat;
  #action = html("span", { class: "action" });
  #thought = html("div", { class: "thought" });

  /**
   * @param {Timeline} timeline
   * @param {number} seat
   */
  constructor(timeline, seat) {
    this.#timeline = timeline;
    this.#seat = seat;
    const shape = timeline.stage.actors.find((actor) => actor.seat === seat)?.shape ?? "disc";
    const name = html("b", { class: "bot" }, timeline.bots[seat]);
    const head = html("p", {}, badge(shape, timeline.colour(seat)), name, this.#action);
    this.element = html("section", { class: "card seat" }, head, this.#thought);
    // The card grows but never shrinks, so that the cards below it keep still.
    new ResizeObserver(() => {
      this.element.style.minHeight = `${this.element.offsetHeight}px`;
    }).observe(this.#thought);
  }

  /** @returns {string} A shared win says so, since this seat's own score may be the lowest. */
  #outcome() {
    const outcomes = this.#timeline.ending?.outcomes ?? [];
    const own = outcomes[this.#seat] ?? "";
    const winners = outcomes.filter((outcome) => outcome === "win").length;
    return own === "win" && winners > 1 ? "shared win" : own;
  }

  /** @param {number} turn */
  show(turn) {
    // A frame holds the thoughts that led to it, so this position's are in the next.
    const next = this.#timeline.frames[turn + 1];
    const action = next?.actions?.[this.#seat] ?? "";
    const thought = next?.thoughts?.[this.#seat] ?? {};
    this.#action.textContent = next ? action && `next: ${action}` : this.#outcome();
    this.#action.classList.toggle("faulty", FAULTS.includes(action));
    const note = thought.note ? [html("p", { class: "muted" }, thought.note)] : [];
    for (const advice of this.#timeline.advice(turn).filter(({ seat }) => seat === this.#seat)) {
      const text = `${this.#timeline.advisor} would play ${advice.action}`;
      note.unshift(html("p", { class: "advice" }, text));
    }
    // A choice that has the focus is about to go, and the keys would go with it.
    if (this.#thought.contains(document.activeElement)) {
      const player = this.element.closest("arena-player");
      if (player instanceof HTMLElement) player.focus({ preventScroll: true });
    }
    this.#thought.replaceChildren(...note, ...choiceList(thought, action));
  }
}
