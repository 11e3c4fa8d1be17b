// The turns on which an advisor would have chosen otherwise.

/** @import { Timeline } from "./timeline.js" */

import { html, svg } from "./dom.js";

/**
 * A mark for each such turn, and a button that goes to the next.
 * @param {Timeline} timeline
 * @param {() => number} now
 * @param {(turn: number) => void} seek
 * @returns {HTMLElement}
 */
export function adviceBar(timeline, now, seek) {
  const { frames, last, advisor } = timeline;
  const turns = [...frames.keys()].filter((turn) => timeline.advice(turn).length > 0);
  const marks = svg(
    "svg",
    { viewBox: `0 0 ${last || 1} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { d: turns.map((turn) => `M${turn} 0v1`).join("") }),
  );
  const count = `${turns.length} ${turns.length === 1 ? "turn" : "turns"}`;
  const summary = html("span", {}, `${advisor} would have chosen otherwise on ${count}.`);
  const next = html("button", { type: "button" }, "Next difference");
  next.hidden = turns.length === 0;
  next.addEventListener("click", () => seek(turns.find((turn) => turn > now()) ?? turns[0]));
  return html("div", { class: "advice-bar" }, marks, summary, next);
}
