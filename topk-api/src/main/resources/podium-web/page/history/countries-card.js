import { element, setAttribute, setText } from "../../chart/dom.js";
import { byId } from "../by-id.js";

const FIRST_ROWS = 8;

/** Views by country, as a table with a bar in each row. */
export class CountriesCard {
  #table = /** @type {HTMLTableElement} */ (byId("countries").querySelector("table"));
  #more = byId("more");
  #isWhole = false;
  #redraw = () => {};

  constructor() {
    this.#more.addEventListener("click", () => {
      this.#isWhole = !this.#isWhole;
      this.#redraw();
    });
  }

  /**
   * @param {import("./report.js").Report | null} report
   * @param {string} chosen the country that the rest of the page is narrowed to
   * @param {import("../../chart/words.js").Words} words
   */
  show(report, chosen, words) {
    this.#redraw = () => this.show(report, chosen, words);
    const all = report?.countries ?? [];
    const total = all.reduce((sum, { views }) => sum + views, 0);
    const shown = all.filter(({ country }, i) => this.#isWhole || i < FIRST_ROWS || country === chosen);
    const rows = shown.map(({ country, views }) => {
      const bar = element("span", { class: "bar" });
      bar.style.width = `${(100 * views) / (all[0]?.views ?? views)}%`;
      const name = country ? words.place(country) : words.say("history.noCountry");
      return element(
        "tr",
        country === chosen ? { "aria-current": "true" } : {},
        element("th", { scope: "row" }, name, bar),
        element("td", {}, words.number(views)),
        element("td", {}, words.number(views / total, { style: "percent", minimumFractionDigits: 1 })),
      );
    });
    const body = /** @type {HTMLTableSectionElement} */ (this.#table.tBodies[0]);
    if (rows.length !== body.rows.length || rows.some((row, i) => !row.isEqualNode(body.rows.item(i)))) {
      body.replaceChildren(...rows);
    }
    this.#table.hidden = !all.length;
    setText(byId("countries-note"), report ? words.say(all.length ? `window.${report.window}` : "history.none") : "");
    this.#more.hidden = all.length <= FIRST_ROWS;
    setAttribute(this.#more, "aria-expanded", String(this.#isWhole));
    setText(this.#more, words.say(this.#isWhole ? "history.fewer" : "history.all", { count: all.length }));
  }
}
