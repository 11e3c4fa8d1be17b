// The counters, their chart over time, and the result.

/** @import { Timeline } from "./timeline.js" */

import { assign, html, numeral, svg, tint } from "./dom.js";

const CHART = { width: 320, height: 96, top: 14, bottom: 80 };
const DASHES = ["none", "6 3", "2 3", "8 3 2 3"];

export class Scores {
  #timeline;
  #values;
  #teams;
  #cursor = svg("path", { class: "cursor", d: `M0 ${CHART.top}V${CHART.bottom}` });

  /**
   * @param {Timeline} timeline
   * @param {(turn: number) => void} seek
   */
  constructor(timeline, seek) {
    const { counters } = timeline.stage;
    this.#timeline = timeline;
    this.#values = counters.map(({ name }) => html("b", { "data-counter": name }));
    const tiles = counters.map(({ name, seat, colour }, index) => {
      const shared = counters.some((other) => other.seat !== seat);
      const label = html("span", {}, shared ? `${timeline.bots[seat]} · ${name}` : name);
      const line = svg("path", { d: "M0 2H24", "stroke-dasharray": DASHES[index % DASHES.length] });
      const key = svg("svg", { class: "series", viewBox: "0 0 24 4", width: 24, height: 4 }, line);
      return html("div", { style: tint(colour) }, html("p", {}, this.#values[index], key), label);
    });
    const chart = this.#chart();
    chart.addEventListener("click", (event) => {
      const { left, width } = chart.getBoundingClientRect();
      seek(Math.round(((event.clientX - left) / width) * timeline.last));
    });
    const row = html("div", { class: "counters" }, ...tiles);
    this.#teams = timeline.teams().map((members) => ({ members, total: html("b") }));
    const totals = this.#teams.map(({ members, total }) => {
      const name = members.map((seat) => timeline.bots[seat]).join(" + ");
      return html("p", { class: "team" }, total, html("span", {}, name));
    });
    this.element = html("section", { class: "card" }, ...totals, row, chart);
    this.element.hidden = counters.length === 0;
  }

  /**
   * @param {number} turn
   * @returns {number}
   */
  #x(turn) {
    return (CHART.width * turn) / Math.max(this.#timeline.last, 1);
  }

  /** @returns {SVGElement} */
  #chart() {
    const { scores, stage, last, skipped } = this.#timeline;
    const { width, height, top, bottom } = CHART;
    const low = scores.reduce((least, row) => Math.min(least, ...row), 0);
    const high = scores.reduce((most, row) => Math.max(most, ...row), 0);
    const lines = stage.counters.map(({ colour }, index) => {
      /** @type {(turn: number) => number} */
      const y = (turn) =>
        bottom - ((bottom - top) * ((scores[turn][index] ?? 0) - low)) / (high - low || 1);
      let d = `M0 ${y(0)}`;
      for (let turn = 1; turn <= last; turn++) {
        if (y(turn) !== y(turn - 1)) d += `H${this.#x(turn)}V${y(turn)}`;
      }
      const dashes = DASHES[index % DASHES.length];
      const look = { class: "series", style: tint(colour), "stroke-dasharray": dashes };
      return svg("path", { ...look, d: `${d}H${width}` });
    });
    const label = { role: "img", "aria-label": "The score over time" };
    return svg(
      "svg",
      { class: "score-chart", viewBox: `0 0 ${width} ${height}`, ...label },
      svg("path", { class: "rule", d: `M0 ${top}H${width}M0 ${bottom}H${width}` }),
      svg("text", { y: top - 4 }, numeral(high)),
      svg("text", { y: height - 3 }, numeral(low)),
      svg("text", { x: width, y: height - 3, "text-anchor": "end" }, `turn ${skipped + last}`),
      ...lines,
      this.#cursor,
    );
  }

  /** @param {number} turn */
  show(turn) {
    this.#values.forEach((value, index) => {
      value.textContent = numeral(this.#timeline.scores[turn][index] ?? null);
    });
    for (const { members, total } of this.#teams) {
      total.textContent = numeral(this.#timeline.teamScore(members, turn));
    }
    assign(this.#cursor, { transform: `translate(${this.#x(turn)})` });
  }
}

/**
 * A metric that bears a counter's name, but not its value, is a share of the most it can count.
 * @param {Timeline} timeline
 * @param {string} metric
 * @param {number} value The first seat's.
 * @returns {string}
 */
function metricLabel({ stage, scores, last }, metric, value) {
  const counted = scores[last][stage.counters.findIndex(({ name }) => name === metric)];
  const isShare = counted !== undefined && counted !== value && value <= 1;
  return isShare ? `share of all ${metric}` : metric.replaceAll("_", " ");
}

/**
 * How the game ended, with each seat's metrics.
 * @param {Timeline} timeline
 * @param {string} result Who won, in a sentence.
 * @returns {HTMLElement}
 */
export function resultCard(timeline, result) {
  const { ending, bots, last, skipped } = timeline;
  const card = html("section", { class: "card ending" });
  if (!ending) {
    card.append(html("p", {}, "The record stops before the end of the game."));
    return card;
  }
  // Sides that are not ranked against each other share one set of figures.
  const unranked = ending.outcomes.every((outcome) => outcome === null);
  const shared = unranked && new Set(ending.values.map(String)).size === 1;
  const columns = shared ? ending.values.slice(0, 1) : ending.values;
  const names = columns.map((_, seat) => {
    const dot = html("i", { class: "dot", style: tint(timeline.colour(seat)) });
    return html("th", {}, dot, bots[seat] ?? "");
  });
  /** @type {(values: (number | null)[], index: number) => HTMLElement} */
  const cell = (values, index) =>
    html("td", { "data-metric": ending.metrics[index] }, numeral(values[index] ?? null));
  const labels = ending.metrics.map((metric, index) =>
    html("th", {}, metricLabel(timeline, metric, columns[0]?.[index] ?? 0)),
  );
  // A phone has room for two names side by side. More seats get a row each.
  const hasSeatRows = columns.length > 2;
  const rows = hasSeatRows
    ? columns.map((values, seat) => [names[seat], ...labels.map((_, at) => cell(values, at))])
    : labels.map((label, at) => [label, ...columns.map((values) => cell(values, at))]);
  const table = html("table", {}, html("tr", {}, html("td"), ...(hasSeatRows ? labels : names)));
  for (const [head, ...cells] of rows) {
    table.append(html("tr", {}, assign(head, { scope: "row" }), ...cells));
  }
  table.classList.toggle("by-seat", hasSeatRows);
  const shown = last < ending.turns ? ` Turns ${skipped} to ${skipped + last} are shown.` : "";
  card.append(html("p", {}, result + shown), html("div", {}, table));
  return card;
}
