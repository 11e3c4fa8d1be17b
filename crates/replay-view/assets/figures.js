// A drawing for each shape, in a square from -50 to 50. The paints are classes of board.css.

import { svg, tint } from "./dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @returns {string} A circle, as path data.
 */
export function disc(x, y, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @returns {string} A circle and its mirror image.
 */
function pair(x, y, radius) {
  return disc(-x, y, radius) + disc(x, y, radius);
}

const COIL = "M-36 32C-18 38 27 42 27 21C27 2-25 14-25-10C-25-26-8-27 6-26";

/** @type {Record<string, [paint: string, path: string][]>} */
const FIGURES = {
  rat: [
    ["body", pair(26, -23, 20)],
    ["skin", pair(27, -24, 12)],
    ["body", "M0-24C22-24 33-9 30 7C27 22 10 41 0 41S-27 22-30 7C-33-9-22-24 0-24z"],
    ["white", pair(12, 3, 8)],
    ["ink", pair(11, 4, 4.5)],
    ["thin", "M14 25l31-7M13 30l30 6M-14 25l-31-7M-13 30l-30 6"],
    ["skin", disc(0, 35, 7)],
  ],
  snake: [
    ["tongue", "M30-22l11 3l7-5m-7 5l4 8"],
    ["coil-edge", COIL],
    ["coil", COIL],
    ["scales", COIL],
    ["body", "M-8-27C-8-47 20-46 33-30C40-19 24-11 9-11C-2-11-8-18-8-27z"],
    ["white", disc(11, -30, 8)],
    ["ink", disc(13, -30, 4.5)],
  ],
  pacman: [
    ["body", "M-6 0L36-25A44 44 0 1 0 36 25z"],
    ["ink", disc(2, -24, 6)],
  ],
  ghost: [
    ["body", "M-38 42V-4a38 38 0 0 1 76 0V42l-13-12l-12 12l-13-12l-13 12l-12-12z"],
    ["white", pair(15, -6, 12)],
    ["ink", pair(14, -4, 6)],
  ],
  hero: [
    ["steel", "M31 14V-28l5-10l5 10V14z"],
    ["wood", "M26 12h20v6h-7v12h-6V18h-7z"],
    ["body", "M-25 43L-19 6Q0-6 19 6L25 43z"],
    ["skin", disc(0, -16, 19)],
    ["body", "M-21-8V-21a21 21 0 0 1 42 0V-8h-6V-22h-30V-8z"],
    ["ink", pair(7, -13, 3.2)],
    ["body", "M-43 4h30v16q0 14-15 20q-15-6-15-20z"],
    ["white", "M-30 9h4v8h7v4h-7v11h-4V21h-7v-4h7z"],
  ],
  cheese: [
    ["body", "M-36-4L12-30Q32-24 36-4V27H-36z"],
    ["gleam", "M-34-5L12-28Q30-23 34-5z"],
    ["shade", disc(-19, 11, 7) + disc(4, 17, 5) + disc(21, 7, 6) + disc(11, -15, 4.5)],
  ],
  flag: [
    ["pole", "M-20 38V-38M-31 38h22"],
    ["body", "M-19-43L44-15L-19 13z"],
  ],
  flagpole: [["pole faint", "M-20 38V-6M-31 38h22"]],
  spikes: [
    ["body", "M-38 26l12-42l12 42zM14 26l12-42l12 42zM-14 26L0-34L14 26z"],
    ["shade", "M-26-16l12 42h-12zM26-16l12 42h-12zM0-34L14 26H0z"],
    ["body", "M-40 26h80v8h-80z"],
  ],
  monster: [
    ["bone", "M-28-12Q-42-26-34-42Q-28-28-12-25zM28-12Q42-26 34-42Q28-28 12-25z"],
    ["body", "M-35 6C-35-38 35-38 35 6C35 32 22 37 0 37S-35 32-35 6z"],
    ["white", "M-25-12L-5-3C-9 8-27 5-25-12zM25-12L5-3C9 8 27 5 25-12z"],
    ["ink", `${pair(14, -2, 3.5)}M-21 13h42q-3 17-21 17t-21-17z`],
    ["white", "M-17 13l5 11l5-11zM17 13l-5 11l-5-11z"],
  ],
  trap: [
    ["body", disc(0, 0, 36)],
    ["ink", disc(0, 0, 28)],
    ["white", "M-24-15l8 13l6-25zM-9-27L0-6L9-27zM24-15l-8 13l-6-25z"],
    ["white", "M-24 15l8-13l6 25zM-9 27L0 6L9 27zM24 15l-8-13l-6 25z"],
  ],
  exit: [
    ["body", "M-35 41V-6a35 35 0 0 1 70 0V41z"],
    ["ink", "M-23 41V-5a23 23 0 0 1 46 0V41z"],
    ["white", "M0-13L15 6H6V29H-6V6H-15z"],
  ],
  block: [
    ["flat", "M-39-47h78q8 0 8 8v78q0 8-8 8h-78q-8 0-8-8v-78q0-8 8-8z"],
    ["gleam", "M-38-38h76l-8 8h-60v60l-8 8z"],
    ["shade", "M38 38h-76l8-8h60v-60l8-8z"],
  ],
  outline: [["hollow", "M-36-43h72q7 0 7 7v72q0 7-7 7h-72q-7 0-7-7v-72q0-7 7-7z"]],
  disc: [["body", disc(0, 0, 24)]],
};

/**
 * @param {string} shape
 * @param {string} colour
 * @returns {SVGElement}
 */
export function figure(shape, colour) {
  const paths = (FIGURES[shape] ?? FIGURES.disc).map(([paint, d]) =>
    svg("path", { class: paint, d }),
  );
  return svg("g", { class: "figure", style: tint(colour) }, ...paths);
}

/**
 * A figure that stands in a line of text.
 * @param {string} shape
 * @param {string} colour
 * @returns {SVGElement}
 */
export function badge(shape, colour) {
  const attributes = { class: "badge", viewBox: "-50 -50 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, figure(shape, colour));
}
