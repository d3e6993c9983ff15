import { element, setAttribute, setText, webUrl } from "./dom.js";
import { WINDOWS } from "./words.js";

/** The open video's views in each window. */
export class Counts {
  #figures = WINDOWS.map((window) => ({ window, label: element("bdi"), value: element("dd") }));
  #place = element("bdi");
  #channel = element("a", { dir: "auto" });
  #channelLine = element("p", { hidden: "" }, this.#channel);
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
      element("p", {}, this.#place, " · ", element("code", { dir: "auto" }, videoId)),
      this.#channelLine,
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
   * @param {string | null} [channelUrl] where a channel's name leads, with {channel} for its id
   */
  show(words, channelUrl) {
    const { answer } = this;
    for (const { window, label, value } of this.#figures) {
      setText(label, words.say(`window.${window}`));
      setText(value, answer ? words.number(answer.windows[window] ?? answer.views) : "…");
    }
    setText(this.#place, words.place(this.#country));
    const channel = answer?.channel ?? "";
    const link = channelUrl?.replaceAll("{channel}", encodeURIComponent(channel));
    this.#channelLine.hidden = !channel;
    setText(this.#channel, words.filter("channel", channel));
    setAttribute(
      this.#channel,
      "href",
      link && URL.canParse(link, document.baseURI) ? webUrl(new URL(link, document.baseURI).href) : null,
    );
    setText(this.#note, this.#hasFailed ? words.say("row.countsFailed") : "");
  }
}
