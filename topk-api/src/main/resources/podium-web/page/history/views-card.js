import { element, setText } from "../../chart/dom.js";
import { byId } from "../by-id.js";
import { Plot } from "./plot.js";
import { Series } from "./series.js";

/** Views over time: the plot, the point that the reader is at, and the same numbers as a table. */
export class ViewsCard {
  #figure = element("strong");
  #time = element("span");
  #table = /** @type {HTMLDetailsElement} */ (byId("numbers"));
  #plot = new Plot(byId("plot"), (index) => this.#readOut(index));
  /** @type {Series | null} */
  #series = null;

  constructor() {
    byId("readout").append(this.#figure, this.#time);
    this.#table.addEventListener("toggle", () => this.#showTable());
  }

  /**
   * @param {import("./report.js").Report | null} report
   * @param {import("../../chart/words.js").Words} words
   */
  show(report, words) {
    const series = (this.#series = report && new Series(report, words));
    setText(
      byId("step"),
      series ? words.say(`history.${series.step}`, { zone: series.zone.replaceAll("_", " ") }) : "",
    );
    const firstKnown = series?.points.find((point) => point.views !== null);
    const isPartial = series && firstKnown && firstKnown !== series.points[0];
    const date = isPartial && words.date(Date.parse(firstKnown.at), { dateStyle: "long", timeZone: series.zone });
    setText(byId("unknown"), date ? words.say("list.partial", { date }) : "");
    this.#plot.show(series);
    this.#table.hidden = !series;
    this.#showTable();
  }

  /** @param {number | null} chosen with none, the highest point is read out */
  #readOut(chosen) {
    const series = this.#series;
    const index = chosen ?? series?.peak ?? null;
    if (!series || index === null) {
      setText(this.#figure, "");
      setText(this.#time, series?.words.say("history.none") ?? "");
      return;
    }
    const time = series.when(index);
    setText(this.#figure, series.views(index));
    setText(this.#time, chosen === null ? series.words.say("history.peak", { time }) : time);
  }

  /** Newest first. Rows are changed in place, so that a screen reader keeps its place over a refresh. */
  #showTable() {
    const series = this.#series;
    const body = /** @type {HTMLTableSectionElement} */ (this.#table.querySelector("tbody"));
    if (!series || !this.#table.open) return body.replaceChildren();
    const { points, words } = series;
    while (body.rows.length > points.length) body.deleteRow(-1);
    const rows = [...body.rows];
    [...points].reverse().forEach(({ views }, i) => {
      const row = rows[i] ?? body.appendChild(element("tr", {}, element("th", { scope: "row" }), element("td")));
      const texts = [
        series.when(points.length - 1 - i),
        views === null ? words.say("history.unknown") : words.number(views),
      ];
      [...row.cells].forEach((cell, column) => setText(cell, texts[column] ?? ""));
    });
  }
}
