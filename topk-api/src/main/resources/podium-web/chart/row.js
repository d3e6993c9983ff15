import { element, setAttribute, setText, webUrl } from "./dom.js";
import { Move } from "./move.js";
import { Thumbnail } from "./thumbnail.js";

/** @typedef {import("./words.js").Words} Words */

/** One video's place in the list. It lasts while the video is listed, so that it can move and keep the focus. */
export class Row {
  #rank = element("span", { class: "rank", part: "rank" });
  #title = element("a", { class: "title", part: "title", dir: "auto" });
  #bar = element("span", { class: "bar", part: "bar" });
  #views = element("span", { class: "views", part: "views" });
  #beforeViews = element("span", { class: "unit" });
  #afterViews = element("span", { class: "unit" });
  #usual = element("bdi", { class: "usual" });
  toggle = element("button", { type: "button", class: "toggle", "aria-expanded": "false" });
  #thumbnail;
  #move;
  /** @type {HTMLElement | null} */
  #counts = null;

  /**
   * @param {string} videoId
   * @param {boolean} isNewcomer whether the list was on show without it
   */
  constructor(videoId, isNewcomer) {
    this.videoId = videoId;
    this.#thumbnail = new Thumbnail(videoId);
    this.#move = new Move(isNewcomer);
    const line = element(
      "div",
      { class: "line" },
      element("span", { class: "standing" }, this.#rank, this.#move.node),
      this.#thumbnail.node,
      this.#title,
      element(
        "span",
        { class: "figure" },
        element("bdi", {}, this.#beforeViews, this.#views, this.#afterViews),
        this.#usual,
      ),
      element("span", { class: "track" }, this.#bar),
      this.toggle,
    );
    this.node = element("li", { part: "row" }, line);
  }

  /**
   * @param {import("./api.js").Place} video
   * @param {import("./api.js").Place} leader
   * @param {Words} words
   */
  show(video, leader, words) {
    const title = video.title?.trim() || video.videoId;
    setText(this.#rank, words.number(video.rank));
    setText(this.#title, title);
    setAttribute(this.#title, "href", webUrl(video.url));
    setAttribute(this.toggle, "aria-label", words.say("row.open", { title }));
    const [before = "", after = ""] = words.phrase("row.views", video.views).split("{count}");
    setText(this.#beforeViews, before);
    setText(this.#views, words.number(video.views));
    setText(this.#afterViews, after);
    this.#thumbnail.show(video.thumbnailUrl);
    const { expected } = video;
    const count = expected === undefined ? null : Number(expected.toFixed(expected < 10 ? 1 : 0));
    setText(this.#usual, count === null ? "" : words.say("row.usual", { count }));
    // A bar shows what the list is ranked by.
    this.#bar.style.width = `${(100 * (video.score ?? video.views)) / (leader.score ?? leader.views)}%`;
    setAttribute(this.node, "data-rank", String(video.rank));
    this.#move.show(video, words);
  }

  /** @param {HTMLElement | null} counts to show under the row; null closes it */
  open(counts) {
    if (counts === this.#counts) return;
    if (this.#counts?.parentNode === this.node) this.#counts.remove();
    this.#counts = counts;
    if (counts) this.node.append(counts);
    this.node.classList.toggle("open", counts !== null);
    this.toggle.setAttribute("aria-expanded", String(counts !== null));
  }
}
