import { ageMillis } from "./age.js";
import { Refusal } from "./api.js";
import { element, setText } from "./dom.js";
import { span } from "./words.js";

// A healthy list is under 60 s old when it leaves a CDN.
const STALE_MILLIS = 90_000;

const LABELS = {
  loading: "Loading",
  live: "Live",
  paused: "Paused",
  stale: "Delayed",
  down: "Offline",
  refused: "Error",
};

/**
 * @typedef {object} Situation
 * @property {import("./api.js").List | null} list the one on show
 * @property {unknown} failure why the last request failed, or null
 * @property {boolean} paused
 * @property {number} refreshMillis
 */

/** The line that says how fresh the list is, and the notice that says what is wrong. */
export class Status {
  #label = element("strong");
  #age = element("span", { class: "age" });
  #notice = element("p", { class: "notice", part: "notice", role: "status" });
  pause = element("button", { type: "button", class: "pause" });
  #line = element("div", { class: "status", part: "status" }, this.#label, " ", this.#age, this.pause);
  nodes = [this.#line, this.#notice];

  /** @param {Situation} situation */
  show(situation) {
    const { list, paused } = situation;
    const [state, notice] = judge(situation);
    this.#line.dataset.state = state;
    setText(this.#label, LABELS[state]);
    setText(this.#age, list ? `As of ${span(ageMillis(list))} ago` : "");
    // The notice is read aloud whenever it changes, so it holds nothing that ticks.
    setText(this.#notice, notice);
    setText(this.pause, paused ? "Resume" : "Pause");
  }
}

/**
 * @param {Situation} situation
 * @returns {[keyof typeof LABELS, string]}
 */
function judge({ list, failure, paused, refreshMillis }) {
  if (failure instanceof Refusal) return ["refused", `This chart cannot be shown. ${failure.message}`];
  if (paused) return ["paused", ""];
  if (failure) {
    return [
      "down",
      `The chart's server is not answering. ${list ? "This is the last list it sent. " : ""}Trying again.`,
    ];
  }
  if (!list) return ["loading", ""];
  if (ageMillis(list) > STALE_MILLIS + refreshMillis) {
    const time = new Date(list.to).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return ["stale", `This list is out of date. Views since ${time} are not in it yet.`];
  }
  return ["live", ""];
}
