// The clock of a replay, and the buttons, scrubber and keys that drive it.

/** @import { Timeline } from "./timeline.js" */

import { assign, html, svg } from "./dom.js";

/** Turns a second. */
const SPEEDS = [1, 2, 4, 8, 16, 32, 64, 128];
const ICONS = {
  Start: "M5 5h3v14H5zM19 5v14L9 12z",
  Back: "M16 5l-7 7l7 7l-2 2l-9-9l9-9z",
  Play: "M8 4l12 8l-12 8z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  Forward: "M8 5l7 7l-7 7l2 2l9-9l-9-9z",
  End: "M16 5h3v14h-3zM5 5v14l10-7z",
};
const KEY_HELP = "Space play · ← → step · Shift ten turns · Home End · + − speed";

/**
 * @param {HTMLElement} button
 * @param {keyof ICONS} name
 * @returns {HTMLElement}
 */
function label(button, name) {
  button.replaceChildren(svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] })));
  return assign(button, { "aria-label": name, title: name });
}

export class Controls {
  #last;
  #skipped;
  #draw;
  /** In turns, with a fraction while playing. */
  #time = 0;
  /** The pending animation frame, or 0 while paused. */
  #request = 0;
  #play;
  #scrubber;
  #speed = html("select", { "aria-label": "Speed" });
  #position = html("span", { class: "position" });

  /**
   * @param {Timeline} timeline
   * @param {(time: number) => void} draw
   */
  constructor({ last, skipped }, draw) {
    this.#skipped = skipped;
    this.#last = last;
    this.#draw = draw;
    this.#scrubber = html("input", { type: "range", min: 0, max: last, "aria-label": "Turn" });
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    this.#speed.append(...SPEEDS.map((value) => html("option", { value }, `${value} / s`)));
    this.#speed.value = last > 100 ? "8" : "4";
    /** @type {(name: keyof ICONS, act: () => void) => HTMLElement} */
    const button = (name, act) => {
      const element = html("button", { type: "button" });
      element.addEventListener("click", act);
      return label(element, name);
    };
    this.#play = assign(
      button("Play", () => this.#toggle()),
      { class: "play" },
    );
    this.element = html(
      "div",
      { class: "controls" },
      this.#scrubber,
      this.#position,
      button("Start", () => this.seek(0)),
      button("Back", () => this.#step(-1)),
      this.#play,
      button("Forward", () => this.#step(1)),
      button("End", () => this.seek(last)),
      html("small", { class: "keys" }, KEY_HELP),
      this.#speed,
    );
  }

  /**
   * Pauses at a turn.
   * @param {number} turn
   */
  seek(turn) {
    if (this.#request) label(this.#play, "Play");
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#show(Math.min(Math.max(turn, 0), this.#last));
  }

  /** @param {number} turns */
  #step(turns) {
    this.seek(Math.floor(this.#time) + turns);
  }

  /** @param {number} time */
  #show(time) {
    this.#time = time;
    this.#scrubber.value = `${Math.floor(time)}`;
    this.#position.textContent = `${this.#skipped + Math.floor(time)} / ${this.#skipped + this.#last}`;
    this.#draw(time);
  }

  #toggle() {
    if (this.#request) {
      this.seek(Math.round(this.#time));
      return;
    }
    if (this.#time >= this.#last) this.#show(0);
    label(this.#play, "Pause");
    let before = performance.now();
    /** @type {FrameRequestCallback} */
    const tick = (now) => {
      // The cap keeps the game from leaping ahead when a hidden tab comes back.
      const seconds = Math.min(Math.max(now - before, 0) / 1000, 0.25);
      const time = this.#time + seconds * Number(this.#speed.value);
      before = now;
      if (time >= this.#last) return this.seek(this.#last);
      this.#show(time);
      this.#request = requestAnimationFrame(tick);
    };
    this.#request = requestAnimationFrame(tick);
  }

  /** @param {number} steps */
  #changeSpeed(steps) {
    const index = this.#speed.selectedIndex + steps;
    if (index in SPEEDS) this.#speed.selectedIndex = index;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const bindings = {
      " ": () => this.#toggle(),
      ArrowLeft: () => this.#step(-stride),
      ArrowRight: () => this.#step(stride),
      Home: () => this.seek(0),
      End: () => this.seek(this.#last),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
      "-": () => this.#changeSpeed(-1),
    };
    if (!bindings[key]) return;
    event.preventDefault();
    bindings[key]();
  }
}
