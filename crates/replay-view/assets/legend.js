// What the marks on the board mean. It lists those that this game has.

/** @import { Timeline } from "./timeline.js" */

import { html, svg, tint } from "./dom.js";
import { badge, disc } from "./figures.js";
import { mudPatch } from "./stage.js";

/** @type {Record<string, string | undefined>} */
const MEANINGS = {
  cheese: "cheese",
  flag: "a flag to take",
  flagpole: "a taken flag",
  ghost: "a ghost",
  spikes: "spikes, which hurt all but their own colour",
  monster: "a monster, which hurts all but its own colour",
  trap: "a trap, which all but its own colour spring",
  exit: "the exit of the player of its colour",
  block: "a piece; the next one waits at the top",
};

/**
 * One cell's worth of the board, in the board's own paints.
 * @param {SVGElement} mark
 * @returns {SVGElement}
 */
function sample(mark) {
  const attributes = { class: "board badge", viewBox: "-0.5 -0.5 1 1", "aria-hidden": "true" };
  return svg("svg", attributes, mark);
}

/**
 * @param {Timeline} timeline
 * @returns {HTMLElement}
 */
export function legend(timeline) {
  const { stage, frames, advisor } = timeline;
  const list = html("ul", { class: "legend", "aria-label": "Legend" });
  /** @type {(picture: SVGElement, meaning: string) => void} */
  const add = (picture, meaning) => list.append(html("li", {}, picture, html("span", {}, meaning)));
  /** @type {(paint: string, d?: string) => SVGElement} */
  const stroke = (paint, d = "M-0.4 0H0.4") =>
    sample(svg("path", { class: paint, d, style: tint(timeline.colour(0)) }));

  const colours = new Map(stage.actors.map(({ shape, colour }) => [shape, colour]));
  for (const [, shape, colour] of frames.flatMap((frame) => frame.added ?? [])) {
    if (!colours.has(shape)) colours.set(shape, colour);
  }
  for (const [shape, colour] of colours) {
    const meaning = MEANINGS[shape];
    if (meaning) add(badge(shape, colour), meaning);
  }
  const barriers = stage.borders.map(([, , barrier]) => barrier);
  if (barriers.some((barrier) => typeof barrier !== "string")) {
    add(sample(mudPatch(0, 0, false, 5)), "mud, with the turns that it takes to cross");
  }
  if (barriers.includes("line")) add(stroke("line"), "the limit line: a stack above it loses");
  if (stage.actors.length > 0) add(stroke("trail"), "a trail of the last few steps");
  if (frames.some((frame) => frame.thoughts?.some((thought) => thought?.route))) {
    add(stroke("route"), "the route that a bot plans");
  }
  if (advisor) add(stroke("advised", disc(0, 0, 0.36)), `where ${advisor} would go instead`);
  return list;
}
