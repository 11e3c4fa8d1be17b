// The <arena-records> element: one bot's record against each of its rivals.

import { html } from "./dom.js";

/**
 * @typedef {object} Records
 * @property {string[]} bots The best first.
 * @property {([number, number, number] | null)[][]} results For each bot, its wins, draws and
 *   losses against each better one.
 */

const RECORD_HEADS = ["rival", "won", "drawn", "lost"];

class RecordFinder extends HTMLElement {
  connectedCallback() {
    /** @type {Records} */
    const { bots, results } = JSON.parse(this.dataset.records ?? "");
    const byName = [...bots.keys()].sort((a, b) => bots[a].localeCompare(bots[b]));
    const options = byName.map((value) => html("option", { value }, bots[value]));
    const menu = html("select", {}, html("option", { value: "" }, "choose a bot"), ...options);
    const listing = html("div", { class: "listing narrow", "aria-live": "polite" });

    /** @type {(bot: number, rival: number) => HTMLElement[]} */
    const row = (bot, rival) => {
      const record = rival < bot ? results[bot][rival] : results[rival][bot]?.slice().reverse();
      const texts = [`${rival + 1}. ${bots[rival]}`, ...(record ?? [])];
      return record ? [html("tr", {}, ...texts.map((text) => html("td", {}, `${text}`)))] : [];
    };
    menu.addEventListener("change", () => {
      if (menu.value === "") return listing.replaceChildren();
      const heads = html("tr", {}, ...RECORD_HEADS.map((head) => html("th", {}, head)));
      const rows = bots.flatMap((_, rival) => row(Number(menu.value), rival));
      listing.replaceChildren(html("table", {}, heads, ...rows));
    });
    this.replaceChildren(html("label", {}, "The record of ", menu), listing);
  }
}

customElements.define("arena-records", RecordFinder);
