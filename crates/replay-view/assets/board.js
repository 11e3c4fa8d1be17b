// The board at any moment: items, trails, planned routes and actors, over the stage.

/** @import { Place, Timeline } from "./timeline.js" */

import { assign, svg, tint } from "./dom.js";
import { disc, figure } from "./figures.js";
import { drawStage } from "./stage.js";
import { isJump } from "./timeline.js";

/** @typedef {{x: number, y: number, size: number}} Pose */

const TRAIL_TURNS = 8;
const MARGIN = 0.15;
/** The usual size of a mud's digits, as a share of a cell. */
const MUD_DIGITS = 0.36;
const LEGIBLE_PIXELS = 12;
/** Larger digits would cover the next mud's. */
const MOST_MUD_SCALE = 2.4;

/**
 * A line through these places, broken where it jumps.
 * @param {(Place | null)[]} places
 * @returns {string}
 */
function polyline(places) {
  const steps = places.map((place, index) => {
    const before = places[index - 1];
    return place ? `${before && !isJump(before, place) ? "L" : "M"}${place}h0` : "";
  });
  return steps.join("");
}

export class Board {
  #timeline;
  #itemLayer = svg("g");
  /** @type {Map<string, SVGElement>} */
  #drawn = new Map();
  #trails;
  #routes;
  #actors;
  #advice = svg("path", { class: "advised" });

  /** @param {Timeline} timeline */
  constructor(timeline) {
    const { stage, bots } = timeline;
    this.#timeline = timeline;
    this.#trails = stage.actors.map(({ colour }) =>
      svg("path", { class: "trail", style: tint(colour) }),
    );
    this.#routes = bots.map((_, seat) => {
      // Each seat's route is a little to one side, so that none hides another.
      const shift = bots.length > 1 ? 0.16 * (seat / (bots.length - 1) - 0.5) : 0;
      const transform = `translate(${shift} ${shift})`;
      return svg("path", { class: "route", style: tint(timeline.colour(seat)), transform });
    });
    this.#actors = stage.actors.map(({ shape, colour }) =>
      assign(figure(shape, colour), { "data-actor": shape }),
    );
    const width = stage.width + 2 * MARGIN;
    const height = stage.height + 2 * MARGIN;
    this.element = svg(
      "svg",
      {
        class: "board",
        viewBox: `${-0.5 - MARGIN} ${-0.5 - MARGIN} ${width} ${height}`,
        role: "img",
        "aria-label": `The board, ${stage.width} by ${stage.height}`,
      },
      drawStage(stage),
      ...this.#trails,
      ...this.#routes,
      this.#itemLayer,
      ...this.#actors,
      this.#advice,
    );
    new ResizeObserver(([{ contentRect }]) => {
      const cell = Math.min(contentRect.width / width, contentRect.height / height);
      const scale = Math.min(Math.max(LEGIBLE_PIXELS / (MUD_DIGITS * cell), 1), MOST_MUD_SCALE);
      this.element.style.setProperty("--mud-scale", `${scale}`);
    }).observe(this.element);
  }

  /** @param {number} turn */
  show(turn) {
    const timeline = this.#timeline;
    this.#showItems(turn);
    const advised = timeline.advice(turn).flatMap(({ spots }) => spots);
    assign(this.#advice, { d: advised.map((spot) => disc(...spot, 0.36)).join("") });
    this.#trails.forEach((trail, actor) => {
      const spots = Array.from({ length: TRAIL_TURNS }, (_, ago) =>
        timeline.spot(turn - ago, actor),
      );
      assign(trail, { d: polyline(spots) });
    });
    this.#routes.forEach((path, seat) => {
      const route = timeline.frames[turn + 1]?.thoughts?.[seat]?.route ?? [];
      const goal = route.at(-1);
      assign(path, { d: goal ? polyline(route) + disc(...goal, 0.42) : "" });
    });
  }

  /** @param {number} turn */
  #showItems(turn) {
    const items = this.#timeline.items(turn);
    for (const [key, element] of this.#drawn) {
      if (items.has(key)) continue;
      element.remove();
      this.#drawn.delete(key);
    }
    for (const [key, [place, shape, colour]] of items) {
      if (this.#drawn.has(key)) continue;
      const transform = `translate(${place}) scale(0.01)`;
      const element = assign(figure(shape, colour), { transform, "data-item": shape });
      this.#drawn.set(key, element);
      // An outline marks its cell, so it stays above whatever else lies there.
      if (shape === "outline") this.#itemLayer.append(element);
      else this.#itemLayer.prepend(element);
    }
  }

  /**
   * Places the actors part of the way from one turn to the next.
   * @param {number} turn
   * @param {number} part
   */
  move(turn, part) {
    const timeline = this.#timeline;
    this.#actors.forEach((element, actor) => {
      const from = this.#pose(turn, actor);
      const to = this.#pose(turn + 1, actor);
      const here = timeline.spot(turn, actor);
      const there = timeline.spot(turn + 1, actor);
      let pose = part < 0.5 ? from : to;
      if (from && to && here && there && !isJump(here, there)) {
        /** @type {(key: keyof Pose) => number} */
        const blend = (key) => from[key] + (to[key] - from[key]) * part;
        pose = { x: blend("x"), y: blend("y"), size: blend("size") };
      } else if (pose) {
        // It shrinks away in one place, and grows in the other.
        pose = { ...pose, size: pose.size * Math.abs(1 - 2 * part) };
      }
      assign(element, { visibility: pose ? "visible" : "hidden" });
      if (!pose) return;
      const facing = this.#facing(part > 0 ? turn + 1 : turn, actor);
      assign(element, {
        transform: `translate(${pose.x} ${pose.y}) scale(${pose.size / 100}) ${facing}`,
      });
    });
  }

  /**
   * Where an actor is drawn. Those that share a cell stand smaller, in a ring.
   * @param {number} turn
   * @param {number} actor
   * @returns {Pose | null}
   */
  #pose(turn, actor) {
    const spot = this.#timeline.spot(turn, actor);
    if (!spot) return null;
    const [x, y] = spot;
    const crowd = [...this.#actors.keys()].filter((other) => {
      const near = this.#timeline.spot(turn, other);
      return near && Math.hypot(near[0] - x, near[1] - y) < 0.4;
    });
    if (crowd.length < 2) return { x, y, size: 1 };
    const angle = 2 * Math.PI * (crowd.indexOf(actor) / crowd.length + 0.58);
    const size = 1 / Math.sqrt(crowd.length);
    const radius = 0.6 - size / 2;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle), size };
  }

  /**
   * A transform that turns a figure drawn in profile towards its latest step.
   * @param {number} turn
   * @param {number} actor
   * @returns {string}
   */
  #facing(turn, actor) {
    const { shape } = this.#timeline.stage.actors[actor];
    if (shape !== "pacman" && shape !== "snake") return "";
    for (let at = turn; at > Math.max(turn - 50, 0); at--) {
      const from = this.#timeline.spot(at - 1, actor);
      const to = this.#timeline.spot(at, actor);
      if (!from || !to || isJump(from, to)) continue;
      if (to[0] !== from[0]) return to[0] < from[0] ? "scale(-1 1)" : "";
      if (to[1] !== from[1] && shape === "pacman") return `rotate(${to[1] < from[1] ? -90 : 90})`;
    }
    return "";
  }
}
