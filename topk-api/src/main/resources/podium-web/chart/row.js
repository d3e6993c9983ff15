import { Counts } from "./counts.js";
import { element, setAttribute, setText, webUrl } from "./dom.js";
import { Thumbnail } from "./thumbnail.js";
import { counted, number } from "./words.js";

const MARK_MILLIS = 15_000;

/** One video's place in the list. It lasts while the video is listed, so that it can move and keep the focus. */
export class Row {
  #rank = element("span", { class: "rank", part: "rank" });
  #mark = element("span", { class: "mark", role: "img", hidden: "" });
  #title = element("a", { class: "title", part: "title", dir: "auto" });
  #bar = element("span", { class: "bar", part: "bar" });
  #views = element("span", { class: "views", part: "views" });
  #unit = element("span", { class: "unit" });
  toggle = element("button", { type: "button", class: "toggle", "aria-expanded": "false" });
  #thumbnail;
  /** @type {Counts | null} */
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
      element("span", { class: "figure" }, this.#views, " ", this.#unit),
      element("span", { class: "track" }, this.#bar),
      this.toggle,
    );
    this.node = element("li", { part: "row" }, line);
  }

  /**
   * @param {import("./api.js").Place} video
   * @param {number} mostViews the leader's
   */
  show(video, mostViews) {
    const title = video.title?.trim() || video.videoId;
    setText(this.#rank, number(video.rank));
    setText(this.#title, title);
    setAttribute(this.#title, "href", webUrl(video.url));
    setAttribute(this.toggle, "aria-label", `Views by window: ${title}`);
    setText(this.#views, number(video.views));
    setText(this.#unit, video.views === 1 ? "view" : "views");
    this.#thumbnail.show(video.thumbnailUrl);
    this.#bar.style.width = `${(100 * video.views) / mostViews}%`;
    this.node.dataset.rank = String(video.rank);
    this.#markMove(video.rank);
  }

  /**
   * Moves in one direction add up, and the mark stays until the video has been still for a while.
   * @param {number} rank
   */
  #markMove(rank) {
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
    this.#mark.dataset.move = move;
    setText(this.#mark, move === "new" ? "new" : number(places));
    setAttribute(this.#mark, "aria-label", move === "new" ? "new entry" : `${move} ${counted(places, "place")}`);
  }

  /**
   * Shows the counts, or reads them again.
   * @param {string | null} country
   */
  open(country) {
    if (!this.#counts) {
      this.#counts = new Counts(this.videoId, country);
      this.node.append(this.#counts.node);
      this.#setOpen(true);
    }
    void this.#counts.refresh();
  }

  close() {
    if (!this.#counts) return;
    this.#counts.node.remove();
    this.#counts = null;
    this.#setOpen(false);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.node.classList.toggle("open", open);
    this.toggle.setAttribute("aria-expanded", String(open));
  }
}
