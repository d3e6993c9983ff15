import { element, setText } from "./dom.js";
import { Row } from "./row.js";

const MOVE = { duration: 700, easing: "cubic-bezier(0.3, 0, 0.1, 1)" };
const MAX_ROWS_WITHOUT_SKIPS = 5;

/** The ranked rows. A refresh changes them in place and slides each from where it was. */
export class Rows {
  // Safari takes the role away from a list that has no markers.
  node = element("ol", { part: "list", role: "list", tabindex: "-1" });
  #toEnd = element("button", { type: "button", class: "pill skip", hidden: "" });
  #toStart = element("button", { type: "button", class: "pill skip last", hidden: "" });
  frame = element("div", { class: "rows" }, this.#toEnd, this.node, this.#toStart);
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #onToggle;

  /** @param {(videoId: string) => void} onToggle */
  constructor(onToggle) {
    this.#onToggle = onToggle;
    this.#toEnd.addEventListener("click", () => this.#toStart.focus());
    this.#toStart.addEventListener("click", () => this.#toEnd.focus());
  }

  /** Forgets the rows, so that the next list is not compared with this one. */
  clear() {
    this.#rows.clear();
    this.node.replaceChildren();
    this.node.removeAttribute("aria-label");
    this.#toEnd.hidden = this.#toStart.hidden = true;
  }

  /**
   * @param {import("./api.js").List} list
   * @param {import("./words.js").Words} words
   */
  show(list, words) {
    const isFirst = this.#rows.size === 0;
    const topsBefore = this.#tops();
    const earlier = [...this.#rows.values()];
    const focused = earlier.find((row) => this.#hasFocus(row));
    const isFollowed = focused?.node.querySelector(":focus-visible") && isOnScreen(focused.node);

    this.#rows = new Map(list.videos.map(({ videoId: id }) => [id, this.#rows.get(id) ?? this.#newRow(id, !isFirst)]));
    for (const row of earlier) {
      if (!this.#rows.has(row.videoId)) row.node.remove();
    }
    this.#arrange();
    // Measuring gives the rows that were moved a style again, without which their bars would jump.
    this.node.getBoundingClientRect();
    const mostViews = Math.max(0, ...list.videos.map((video) => video.views));
    for (const video of list.videos) this.#rows.get(video.videoId)?.show(video, list.videos[0] ?? video, words);
    this.node.style.setProperty("--figure-length", String(words.say("row.views", { count: mostViews }).length));
    this.node.setAttribute("aria-label", words.listName(list));
    setText(this.#toEnd, words.say("list.skipToEnd"));
    setText(this.#toStart, words.say("list.skipToStart"));
    this.#toEnd.hidden = this.#toStart.hidden = list.videos.length <= MAX_ROWS_WITHOUT_SKIPS;

    if (focused) this.#keepFocus(focused, earlier.indexOf(focused), Boolean(isFollowed));
    if (!isFirst && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#slideFrom(topsBefore);
  }

  /**
   * Opens the row of these counts, and closes every other.
   * @param {import("./counts.js").Counts | null} counts
   * @returns {Row | undefined} the open row, if the list has it
   */
  open(counts) {
    for (const row of this.#rows.values()) row.open(row.videoId === counts?.videoId ? counts.node : null);
    return counts ? this.#rows.get(counts.videoId) : undefined;
  }

  /**
   * The focus stays with its row, or goes to the row that took the place of one that has left.
   * @param {Row} row
   * @param {number} indexBefore
   * @param {boolean} isFollowed whether a reader at the keyboard could see it, and so must go on seeing it
   */
  #keepFocus(row, indexBefore, isFollowed) {
    const rows = [...this.#rows.values()];
    const heir = this.#rows.has(row.videoId) ? row : (rows[indexBefore] ?? rows.at(-1));
    if (heir !== row) (heir?.toggle ?? this.node).focus({ preventScroll: true });
    if (!isFollowed || !heir) return;
    for (const slide of heir.node.getAnimations()) slide.finish();
    heir.node.scrollIntoView({ block: "nearest", behavior: "instant" });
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
      if (before === top || this.#hasFocus(row) || !(isNearScreen(top) || isNearScreen(before ?? top))) continue;
      const start =
        before === undefined ? { translate: "0 1.5em", opacity: 0 } : { translate: `0 ${before - top}px`, opacity: 1 };
      row.node.animate([start, { translate: "0 0", opacity: 1 }], MOVE);
    }
  }
}

/** @param {Element} node */
function isOnScreen(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
