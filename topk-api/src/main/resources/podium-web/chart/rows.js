import { element } from "./dom.js";
import { Row } from "./row.js";
import { heading, number, place } from "./words.js";

const MOVE = { duration: 700, easing: "cubic-bezier(0.3, 0, 0.1, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The ranked rows. A refresh changes them in place and slides each from where it was. */
export class Rows {
  // Safari takes the role away from a list that has no markers.
  node = element("ol", { part: "list", role: "list", tabindex: "-1" });
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {string | null} */
  #country = null;
  #onToggle;

  /** @param {(videoId: string) => void} onToggle */
  constructor(onToggle) {
    this.#onToggle = onToggle;
  }

  /** Forgets the rows, so that the next list is not compared with this one. */
  clear() {
    this.#rows.clear();
    this.node.replaceChildren();
  }

  /** @param {import("./api.js").List} list */
  show(list) {
    const isFirst = this.#rows.size === 0;
    const topsBefore = this.#tops();
    const earlier = this.#rows;
    this.#rows = new Map(list.videos.map(({ videoId: id }) => [id, earlier.get(id) ?? this.#newRow(id, !isFirst)]));
    const mostViews = list.videos[0]?.views ?? 0;
    this.#country = list.country;
    this.node.style.setProperty("--digits", String(number(mostViews).length));
    this.node.setAttribute("aria-label", `${heading(list.window)}, ${place(list.country)}`);

    for (const [id, row] of earlier) {
      if (this.#rows.has(id)) continue;
      if (this.#hasFocus(row)) this.node.focus({ preventScroll: true });
      row.node.remove();
    }
    this.#arrange();
    // Measuring gives the rows that were moved a style again, without which their bars would jump.
    this.node.getBoundingClientRect();
    for (const video of list.videos) this.#rows.get(video.videoId)?.show(video, mostViews);
    if (!isFirst && !stillness.matches) this.#slideFrom(topsBefore);
  }

  /** @param {string | null} videoId the one row to have open */
  open(videoId) {
    for (const row of this.#rows.values()) {
      if (row.videoId === videoId) row.open(this.#country);
      else row.close();
    }
  }

  /**
   * @param {string} videoId
   * @param {boolean} isNewcomer
   */
  #newRow(videoId, isNewcomer) {
    const row = new Row(videoId, isNewcomer);
    row.toggle.addEventListener("click", () => this.#onToggle(videoId));
    return row;
  }

  /** @param {Row} row */
  #hasFocus(row) {
    return row.node.contains(/** @type {ShadowRoot} */ (this.node.getRootNode()).activeElement);
  }

  /** An element that is moved loses the focus, so the other rows move around the one that has it. */
  #arrange() {
    /** @type {Node | null} */
    let next = null;
    for (const row of [...this.#rows.values()].reverse()) {
      const inPlace = row.node.parentNode && row.node.nextSibling === next;
      if (!inPlace && !this.#hasFocus(row)) this.node.insertBefore(row.node, next);
      next = row.node;
    }
  }

  /** Within the list, so that neither scrolling nor a notice above it counts as a move. */
  #tops() {
    return new Map([...this.#rows.values()].map((row) => [row, row.node.offsetTop]));
  }

  /** @param {Map<Row, number>} topsBefore */
  #slideFrom(topsBefore) {
    const screenTop = -this.node.getBoundingClientRect().top;
    /** @param {number} top */
    const isNearScreen = (top) => Math.abs(top - screenTop) < 2 * innerHeight;
    for (const [row, top] of this.#tops()) {
      const before = topsBefore.get(row);
      if (before === top || !(isNearScreen(top) || isNearScreen(before ?? top))) continue;
      const start =
        before === undefined ? { translate: "0 1.5em", opacity: 0 } : { translate: `0 ${before - top}px`, opacity: 1 };
      row.node.animate([start, { translate: "0 0", opacity: 1 }], MOVE);
    }
  }
}
