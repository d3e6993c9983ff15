import { viewsIn } from "./api.js";
import { element, setAttribute, setText } from "./dom.js";
import { fillUrl } from "./links.js";
import { WINDOWS } from "./words.js";

/** @typedef {Record<"video" | "channel", string | null>} Links patterns of addresses, with {video} or {channel} for the id */

/** The open video's views in each window. */
export class Counts {
  #figures = WINDOWS.map((window) => ({ window, label: element("bdi"), value: element("dd") }));
  #place = element("bdi");
  #channel = element("a", { class: "pill", dir: "auto", hidden: "" });
  #history = element("a", { class: "pill", dir: "auto", hidden: "" });
  #note = element("p", { dir: "auto" });
  /** @type {import("./api.js").Counts | null} */
  answer = null;
  #isReading = false;
  #hasFailed = false;
  #api;
  #country;

  /**
   * @param {import("./api.js").Api} api
   * @param {string} videoId
   * @param {string | null} country
   */
  constructor(api, videoId, country) {
    this.#api = api;
    this.videoId = videoId;
    this.#country = country;
    const figures = this.#figures.map(({ label, value }) => element("div", {}, element("dt", {}, label), value));
    this.node = element(
      "div",
      { class: "counts", part: "counts" },
      element("dl", {}, ...figures),
      element(
        "div",
        { class: "foot" },
        element("p", {}, this.#place, " · ", element("code", { dir: "auto" }, videoId)),
        this.#channel,
        this.#history,
      ),
      this.#note,
    );
  }

  /** Never fails: the last counts stay, above a note. */
  async read() {
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      this.answer = await this.#api.counts(this.videoId, this.#country);
      this.#hasFailed = false;
    } catch {
      this.#hasFailed = true;
    }
    this.#isReading = false;
  }

  /**
   * @param {import("./words.js").Words} words
   * @param {Links} links
   */
  show(words, links) {
    const { answer } = this;
    for (const { window, label, value } of this.#figures) {
      setText(label, words.say(`window.${window}`));
      setText(value, answer ? words.number(viewsIn(answer, window)) : "…");
    }
    setText(this.#place, words.place(this.#country));
    const channel = answer?.channel ?? "";
    this.#channel.hidden = !channel;
    setText(this.#channel, words.filter("channel", channel));
    setAttribute(this.#channel, "href", fillUrl(links.channel, "channel", channel));
    const videoUrl = fillUrl(links.video, "video", this.videoId);
    this.#history.hidden = !videoUrl;
    setText(this.#history, words.say("history.views"));
    setAttribute(this.#history, "href", videoUrl);
    setText(this.#note, this.#hasFailed ? words.say("row.countsFailed") : "");
  }
}
