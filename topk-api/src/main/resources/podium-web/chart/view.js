import { Absent } from "./absent.js";
import { Counts } from "./counts.js";
import { element, setAttribute, setText } from "./dom.js";
import { Rows } from "./rows.js";
import { Status } from "./status.js";
import { countsStyle } from "./styles/counts.js";
import { frameStyle } from "./styles/frame.js";
import { listStyle } from "./styles/list.js";
import { rowStyle } from "./styles/row.js";
import { statusStyle } from "./styles/status.js";
import { thumbnailStyle } from "./thumbnail.js";

const MAX_PLACEHOLDER_ROWS = 10;
// A later sheet may override an earlier one.
const STYLES = [frameStyle, statusStyle, listStyle, thumbnailStyle, rowStyle, countsStyle];

/**
 * @typedef {import("./api.js").List} List
 * @typedef {import("./poller.js").Order<List> & { api: import("./api.js").Api, k: number }} ListOrder
 *
 * @typedef {object} Scene everything that the chart shows
 * @property {import("./poller.js").Poller<List>} reading
 * @property {ListOrder} order
 * @property {import("./words.js").Words} words
 * @property {boolean} paused
 * @property {string | null} heading empty for the list's own name, null for none
 * @property {string | null} videoId the open video
 * @property {import("./counts.js").Links} links
 */

/** The element's contents. Showing a scene changes only what differs from the one before. */
export class View {
  #headingText = element("bdi");
  #heading = element("h2", { part: "heading" }, this.#headingText);
  #status = new Status();
  #partial = element("p", { class: "partial", dir: "auto" });
  #absent = new Absent();
  #placeholder = element("div", { class: "placeholder" });
  #emptyText = element("p", { class: "empty", dir: "auto" });
  #empty = element("slot", { name: "empty", hidden: "" }, this.#emptyText);
  #rows;
  #chart;
  /** @type {Counts | null} */
  #counts = null;
  /** @type {HTMLElement | undefined} */
  #openNode;
  /** @type {Partial<Pick<Scene, "words" | "links">> & { question?: string, list?: List | null }} */
  #shown = {};

  /**
   * @param {ShadowRoot} root
   * @param {{ onPause: () => void, onToggle: (videoId: string) => void }} actions
   */
  constructor(root, { onPause, onToggle }) {
    this.#rows = new Rows(onToggle);
    this.#status.pause.addEventListener("click", onPause);
    this.#absent.close.addEventListener("click", () => {
      this.#rows.node.focus({ preventScroll: true });
      if (this.#counts) onToggle(this.#counts.videoId);
    });
    const parts = [
      this.#status.line,
      this.#partial,
      this.#absent.node,
      this.#rows.frame,
      this.#placeholder,
      this.#empty,
    ];
    this.#chart = element("div", {}, ...parts, this.#status.notice);
    const heading = element("slot", { name: "heading" }, this.#heading);
    root.adoptedStyleSheets = STYLES.map((sheet) => sheet());
    root.append(element("div", { class: "frame" }, element("div", { class: "chart" }, heading, this.#chart)));
  }

  /**
   * @param {Scene} scene
   * @returns {boolean} whether it drew a list that was not on show
   */
  show(scene) {
    const { reading, order, words, paused, heading } = scene;
    const { question, answer: list, failure, isCurrent } = reading;
    const before = this.#shown;
    this.#shown = { question, list, words, links: scene.links };

    setAttribute(this.#chart, "lang", words.language);
    setText(this.#headingText, heading || (list ? words.listName(list) : ""));
    this.#heading.hidden = heading === null || !this.#headingText.textContent;
    const ageMillis = list ? order.api.clock.ageMillis(list) : 0;
    this.#status.show({ reading, ageMillis, paused, refreshMillis: order.refreshMillis }, words);

    if (question !== before.question) {
      this.#rows.clear();
      this.#counts = null;
    }
    const isNewList = list !== null && list !== before.list;
    if (list && (isNewList || words !== before.words)) this.#rows.show(list, words);
    setAttribute(this.#rows.node, "aria-busy", String(!isCurrent && !failure));
    this.#showPlaceholders(list || failure ? 0 : Math.min(MAX_PLACEHOLDER_ROWS, order.k || 0));
    this.#empty.hidden = list?.videos.length !== 0;
    setText(
      this.#emptyText,
      words.say(list?.period ? "list.emptyPeriod" : list?.window === "trending" ? "list.emptyTrending" : "list.empty"),
    );
    const date =
      list?.completeSince && words.date(Date.parse(list.completeSince), { dateStyle: "long", timeZone: list.zone });
    setText(this.#partial, date ? words.say("list.partial", { date }) : "");
    this.#openVideo(scene, isNewList);
    return isNewList;
  }

  scrollToVideo() {
    const { top = 0, bottom = 0 } = this.#openNode?.getBoundingClientRect() ?? {};
    if (top < 0 || bottom > innerHeight) this.#openNode?.scrollIntoView({ block: "center", behavior: "instant" });
  }

  /** @param {number} length */
  #showPlaceholders(length) {
    if (length === this.#placeholder.childElementCount) return;
    this.#placeholder.replaceChildren(...Array.from({ length }, () => element("div")));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isNewList
   */
  #openVideo({ reading: { answer: list }, order, videoId }, isNewList) {
    const isOtherVideo = videoId !== this.#counts?.videoId;
    if (isOtherVideo) this.#counts = list && videoId ? new Counts(order.api, videoId, list.country) : null;
    if (isOtherVideo || isNewList) void this.#counts?.read().then(() => this.#showCounts());
    this.#showCounts();
  }

  #showCounts() {
    const { words, links } = this.#shown;
    if (!words || !links) return;
    const counts = this.#counts;
    const row = this.#rows.open(counts);
    this.#absent.show(row ? null : counts, words);
    counts?.show(words, links);
    this.#openNode = counts ? (row ?? this.#absent).node : undefined;
  }
}
