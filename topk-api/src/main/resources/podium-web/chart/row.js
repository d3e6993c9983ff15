import { element, setAttribute, setText, webUrl } from "./dom.js";
import { Thumbnail } from "./thumbnail.js";

const MARK_MILLIS = 15_000;

/** @typedef {import("./words.js").Words} Words */

/** One video's place in the list. It lasts while the video is listed, so that it can move and keep the focus. */
export class Row {
  #rank = element("span", { class: "rank", part: "rank" });
  #mark = element("span", { class: "mark", role: "img", hidden: "" });
  #title = element("a", { class: "title", part: "title", dir: "auto" });
  #bar = element("span", { class: "bar", part: "bar" });
  #views = element("span", { class: "views", part: "views" });
  #beforeViews = element("span", { class: "unit" });
  #afterViews = element("span", { class: "unit" });
  toggle = element("button", { type: "button", class: "toggle", "aria-expanded": "false" });
  #thumbnail;
  /** @type {HTMLElement | null} */
  #counts = null;
  /** @type {number | null} */
  #lastRank = null;
  /** Places gained in the present run of moves: negative for a fall, Infinity for a newcomer. */
  #climb = 0;
  #movedAt = -Infinity;

  /**
   * @param {string} videoId
   * @param {boolean} isNewcomer whether the list was on show without it
   */
  constructor(videoId, isNewcomer) {
    this.videoId = videoId;
    this.#thumbnail = new Thumbnail(videoId);
    if (isNewcomer) this.#lastRank = Infinity;
    const line = element(
      "div",
      { class: "line" },
      element("span", { class: "standing" }, this.#rank, this.#mark),
      this.#thumbnail.node,
      this.#title,
      element("span", { class: "figure" }, element("bdi", {}, this.#beforeViews, this.#views, this.#afterViews)),
      element("span", { class: "track" }, this.#bar),
      this.toggle,
    );
    this.node = element("li", { part: "row" }, line);
  }

  /**
   * @param {import("./api.js").Place} video
   * @param {number} mostViews the leader's
   * @param {Words} words
   */
  show(video, mostViews, words) {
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
    this.#bar.style.width = `${(100 * video.views) / mostViews}%`;
    setAttribute(this.node, "data-rank", String(video.rank));
    this.#markMove(video.rank, words);
  }

  /**
   * Moves in one direction add up, and the mark stays until the video has been still for a while.
   * @param {number} rank
   * @param {Words} words
   */
  #markMove(rank, words) {
    const now = performance.now();
    if (now - this.#movedAt > MARK_MILLIS) this.#climb = 0;
    const step = (this.#lastRank ?? rank) - rank;
    this.#lastRank = rank;
    if (step !== 0) {
      const continues = Number.isFinite(this.#climb) && Math.sign(step) === Math.sign(this.#climb);
      this.#climb = continues ? this.#climb + step : step;
      this.#movedAt = now;
    }

    const places = Math.abs(this.#climb);
    const move = places === Infinity ? "new" : this.#climb > 0 ? "up" : "down";
    this.#mark.hidden = places === 0;
    if (places === 0) return;
    this.#mark.dataset.move = move;
    setText(this.#mark, move === "new" ? words.say("row.new") : words.number(places));
    const label = move === "new" ? words.say("row.newEntry") : words.say(`row.${move}`, { count: places });
    setAttribute(this.#mark, "aria-label", label);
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
