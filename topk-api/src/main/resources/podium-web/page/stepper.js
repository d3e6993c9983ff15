// The controls of a past chart: its unit, a step to either side, and a date to jump to.

import { element, setAttribute } from "../chart/dom.js";
import { UNITS, neighboursOf, parsePeriod, periodAt, unitOf } from "../chart/periods.js";

const FIRST_DAY = "1970-01-01";

export class Stepper {
  #units = UNITS.map((value) => element("input", { type: "radio", name: "unit", value }));
  #date = element("input", { type: "date", name: "date", min: FIRST_DAY, required: "", "data-label": "page.date" });
  #previous = element("button", { type: "button", class: "step previous", "data-label": "page.previous" });
  #next = element("button", { type: "button", class: "step next", "data-label": "page.next" });
  /** @type {import("../chart/periods.js").Unit} */
  #unit = "week";
  /** @type {import("../chart/periods.js").Period | null} */
  #period = null;
  #node;

  /**
   * @param {HTMLElement} node in the page's form, which takes the changes of the unit and the date
   * @param {(period: string) => void} onStep
   */
  constructor(node, onStep) {
    this.#node = node;
    const tabs = this.#units.map((tab) =>
      element("label", {}, tab, element("bdi", { "data-words": `unit.${tab.value}` })),
    );
    node.append(
      element("div", { class: "tabs", role: "radiogroup", "data-label": "page.unit" }, ...tabs),
      element("div", { class: "steps" }, this.#previous, this.#date, this.#next),
    );
    for (const button of [this.#previous, this.#next]) {
      button.addEventListener("click", () => button.value && onStep(button.value));
    }
    // A date that is being typed passes through the years 2, 20 and 202.
    this.#date.addEventListener("change", (event) => this.#date.validity.valid || event.stopPropagation());
  }

  /**
   * The period that a change of the unit or the date asks for. Another unit keeps the reader's place in time.
   * @param {string} name the control's
   * @param {string} value
   */
  chosen(name, value) {
    if (name === "date") return periodAt(this.#unit, new Date(value));
    const unit = /** @type {import("../chart/periods.js").Unit} */ (value);
    if (!this.#date.validity.valid) return unit === "day" ? "today" : `this-${unit}`;
    return periodAt(unit, new Date(this.#date.value));
  }

  /**
   * @param {string} name the period in the URL, or empty
   * @param {import("../chart/api.js").List | null} list its chart, once that has come
   */
  show(name, list) {
    this.#node.hidden = !name;
    this.#unit = unitOf(name) ?? this.#unit;
    for (const tab of this.#units) tab.checked = tab.value === this.#unit;
    const before = this.#period;
    const period = (this.#period = parsePeriod(list?.period ?? name));

    // The calendar steps on without waiting for each chart, but only the server knows where the present is.
    const { previous = "", next = "" } = period ? neighboursOf(period) : {};
    const hasNext = list ? list.next : period && period.last.getTime() < Date.now();
    offerStep(this.#previous, period && dayOf(period.first) > FIRST_DAY ? previous : "");
    offerStep(this.#next, hasNext ? next : "");
    if (list?.zone) setAttribute(this.#date, "max", dayIn(list.zone, list.to));

    const [first, last] = period ? [dayOf(period.first), dayOf(period.last)] : ["", ""];
    const isOtherPeriod = before?.unit !== period?.unit || before?.first.getTime() !== period?.first.getTime();
    if (isOtherPeriod && (this.#date.value < first || this.#date.value > last)) this.#date.value = first;
  }
}

/** @param {Date} date */
const dayOf = (date) => periodAt("day", date);

/**
 * @param {string} timeZone
 * @param {string} instant
 */
function dayIn(timeZone, instant) {
  // Sweden writes its dates as ISO 8601 does.
  return new Date(instant).toLocaleDateString("sv", { timeZone });
}

/**
 * A button that is really disabled would lose the focus.
 * @param {HTMLButtonElement} button
 * @param {string} period empty for none
 */
function offerStep(button, period) {
  button.value = period;
  setAttribute(button, "aria-disabled", String(!period));
}
