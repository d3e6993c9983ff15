import { Refusal } from "./api.js";
import { element, setAttribute, setText } from "./dom.js";

// A healthy list is under 60 s old when it leaves a CDN.
const STALE_MILLIS = 90_000;

/**
 * @typedef {import("./words.js").Words} Words
 * @typedef {"loading" | "counting" | "live" | "ended" | "paused" | "stale" | "down" | "refused"} State
 *
 * @typedef {object} Situation
 * @property {import("./poller.js").Poller<import("./api.js").List>} reading
 * @property {number} ageMillis the list's
 * @property {boolean} paused
 * @property {number} refreshMillis
 */

/** The line that says how fresh the list is, and the notice that says what is wrong. */
export class Status {
  #label = element("strong", { dir: "auto" });
  #age = element("bdi", { class: "age" });
  pause = element("button", { type: "button", class: "pill", dir: "auto" });
  line = element("div", { class: "status", part: "status" }, element("p", {}, this.#label, " ", this.#age), this.pause);
  notice = element("p", { class: "notice", part: "notice", role: "status", dir: "auto" });

  /**
   * @param {Situation} situation
   * @param {Words} words
   */
  show(situation, words) {
    const { reading, ageMillis, paused } = situation;
    const [state, notice = ""] = judge(situation, words);
    setAttribute(this.line, "data-state", state);
    setText(this.#label, words.say(`status.${state}`));
    setText(this.#age, reading.answer ? words.say("status.age", { ago: words.ago(ageMillis) }) : "");
    // The notice is read aloud whenever it changes, so it holds nothing that ticks.
    setText(this.notice, notice);
    setText(this.pause, words.say(paused ? "status.resume" : "status.pause"));
  }
}

/**
 * @param {Situation} situation
 * @param {Words} words
 * @returns {[State, notice?: string]}
 */
function judge({ reading: { answer: list, failure, isCurrent, isWaiting }, ageMillis, paused, refreshMillis }, words) {
  if (failure instanceof Refusal) return ["refused", words.say("notice.refused", { reason: failure.message })];
  if (paused && list) return ["paused"];
  if (failure) return ["down", words.say(list ? "notice.downWithList" : "notice.down")];
  if (isWaiting) return ["counting", words.say("notice.counting")];
  if (!list || !isCurrent) return ["loading"];
  if (ageMillis > STALE_MILLIS + refreshMillis) {
    return ["stale", words.say("notice.stale", { time: words.time(list.to) })];
  }
  return [list.until && Date.parse(list.until) <= Date.parse(list.to) ? "ended" : "live"];
}
