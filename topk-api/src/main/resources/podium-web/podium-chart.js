// <podium-chart window="1d" country="VN" k="10">: a live list, for any page that loads this module.

import { Api, FILTERS, attributeOf } from "./chart/api.js";
import { setAttribute } from "./chart/dom.js";
import { Poller } from "./chart/poller.js";
import { View } from "./chart/view.js";
import { watchLanguage, wordsOf } from "./chart/words.js";

export { addLanguage } from "./chart/words.js";

/**
 * @typedef {import("./chart/words.js").Phrases} Phrases
 * @typedef {import("./chart/api.js").List} List
 */

/** The attributes that say which list is read. */
const QUERY = ["window", "period", "country", "k", ...FILTERS];
/** The attributes that do not change which list is read. */
const LOOKS = ["video", "heading", "lang", "video-url", "channel-url"];
const DEFAULT_K = "10";
const REFRESH_SECONDS = { least: 1, usual: 10, most: 3600 };

// A server that renders the page imports this module too, and has no elements.
const Base = globalThis.HTMLElement ?? Object;

export class PodiumChart extends Base {
  static observedAttributes = [
    // HTML makes publishedWithin, as the API spells it, into publishedwithin.
    ...new Set(QUERY.flatMap((name) => [attributeOf(name), name.toLowerCase()])),
    ...["server", "refresh", "paused", ...LOOKS],
  ];

  /** @type {Poller<List>} */
  #poller = new Poller(() => this.#show());
  #view = new View(this.attachShadow({ mode: "open" }), {
    onPause: () => this.toggleAttribute("paused"),
    onToggle: (videoId) => this.#toggle(videoId),
  });
  /** @type {AbortController | null} */
  #connection = null;
  #isUpdateDue = false;
  #isOrderStale = false;

  connectedCallback() {
    const { signal } = (this.#connection = new AbortController());
    const wake = () => this.#update(true);
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    watchLanguage(() => this.#update(false), signal);
    const ticker = setInterval(() => this.#update(false), 1000);
    signal.addEventListener("abort", () => clearInterval(ticker));
    wake();
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#poller.stop();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (value !== before) this.#update(!LOOKS.includes(name));
  }

  /** The API's answer for the present attributes, or null until it has come. */
  get list() {
    return this.#poller.question === this.#order.question ? this.#poller.answer : null;
  }

  /** Scrolls the page to the open video, if there is one. */
  scrollToVideo() {
    this.#view.scrollToVideo();
  }

  /**
   * Waits for the attributes that are being set together, so that they make one read.
   * @param {boolean} changesOrder
   */
  #update(changesOrder) {
    this.#isOrderStale ||= changesOrder;
    if (this.#isUpdateDue) return;
    this.#isUpdateDue = true;
    queueMicrotask(() => {
      this.#isUpdateDue = false;
      if (!this.isConnected) return;
      if (this.#isOrderStale) this.#poller.follow(this.#order);
      this.#isOrderStale = false;
      this.#show();
    });
  }

  /** @returns {import("./chart/view.js").ListOrder} */
  get #order() {
    const { least, usual, most } = REFRESH_SECONDS;
    const given = Object.fromEntries(
      QUERY.map((name) => [name, this.getAttribute(attributeOf(name)) || this.getAttribute(name) || null]),
    );
    const api = Api.at(this.getAttribute("server"));
    const query = { ...given, k: given.k ?? DEFAULT_K };
    return {
      api,
      k: Number(query.k),
      question: `${api.root} ${JSON.stringify(query, (_, value) => value ?? undefined)}`,
      read: (signal) => api.list(query, signal),
      refreshMillis: 1000 * Math.min(most, Math.max(least, Number(this.getAttribute("refresh")) || usual)),
      isResting: this.hasAttribute("paused") || document.hidden,
    };
  }

  #show() {
    const isNewList = this.#view.show({
      reading: this.#poller,
      order: this.#order,
      words: wordsOf(this),
      paused: this.hasAttribute("paused"),
      heading: this.getAttribute("heading"),
      videoId: this.getAttribute("video") || null,
      links: { video: this.getAttribute("video-url"), channel: this.getAttribute("channel-url") },
    });
    if (isNewList) this.dispatchEvent(new Event("podium-list", { bubbles: true }));
  }

  /** @param {string} videoId */
  #toggle(videoId) {
    const opened = this.getAttribute("video") === videoId ? null : videoId;
    setAttribute(this, "video", opened);
    this.dispatchEvent(new CustomEvent("podium-open", { bubbles: true, detail: { videoId: opened } }));
  }
}

if (globalThis.customElements && !customElements.get("podium-chart")) {
  customElements.define("podium-chart", PodiumChart);
}
