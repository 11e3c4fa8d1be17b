// The parts of a board that never change. A cell is one unit wide, around its whole coordinates.

/** @import { Place, Stage } from "./timeline.js" */

import { svg } from "./dom.js";

const OUTWARDS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

/**
 * @param {Stage} stage
 * @returns {SVGElement}
 */
export function drawStage(stage) {
  const drawing = svg("g", {}, ...floor(stage), solids(stage.solid));
  const edges = { wall: "", line: "" };
  for (const [[x, y], side, barrier] of stage.borders) {
    const [dx, dy] = OUTWARDS[side];
    if (typeof barrier === "string") {
      edges[barrier] += `M${x + (dx - dy) / 2} ${y + (dy - dx) / 2}l${dy} ${dx}`;
    } else {
      drawing.append(mudPatch(x + dx / 2, y + dy / 2, dx !== 0, barrier.mud));
    }
  }
  for (const [kind, d] of Object.entries(edges)) drawing.append(svg("path", { class: kind, d }));
  return drawing;
}

/**
 * A faint chequerboard, by which to count cells.
 * @param {Stage} stage
 * @returns {SVGElement[]}
 */
function floor(stage) {
  const missing = new Set(stage.void.map(String));
  /** @type {string[]} */
  const squares = [];
  /** @type {string[]} */
  const tiles = [];
  for (let y = 0; y < stage.height; y++) {
    for (let x = 0; x < stage.width; x++) {
      if (missing.has(`${x},${y}`)) continue;
      const square = `M${x - 0.5} ${y - 0.5}h1v1h-1z`;
      squares.push(square);
      if ((x + y) % 2) tiles.push(square);
    }
  }
  return [
    svg("path", { class: "floor", d: squares.join("") }),
    svg("path", { class: "tiles", d: tiles.join("") }),
  ];
}

/**
 * Cells of wall, joined to their neighbours by a thick round stroke.
 * @param {Place[]} cells
 * @returns {SVGElement}
 */
function solids(cells) {
  const solid = new Set(cells.map(String));
  const pieces = cells.map(([x, y]) => {
    const east = solid.has(`${x + 1},${y}`);
    const south = solid.has(`${x},${y + 1}`);
    if (east && south && solid.has(`${x + 1},${y + 1}`)) return `M${x} ${y}h1v1h-1z`;
    return `M${x} ${y}h${Number(east)}M${x} ${y}v${Number(south)}`;
  });
  return svg("path", { class: "solid", d: pieces.join("") });
}

/**
 * @param {number} x
 * @param {number} y
 * @param {boolean} upright
 * @param {number} turns
 * @returns {SVGElement}
 */
export function mudPatch(x, y, upright, turns) {
  const [rx, ry] = upright ? [24, 38] : [38, 24];
  // Browsers round tiny type badly, so this is drawn large and scaled down.
  const attributes = { class: "mud", transform: `translate(${x} ${y}) scale(0.01)` };
  return svg("g", attributes, svg("ellipse", { rx, ry }), svg("text", {}, `${turns}`));
}
