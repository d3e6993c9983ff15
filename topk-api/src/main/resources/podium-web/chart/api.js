import { Clock } from "./clock.js";

/**
 * @typedef {Partial<Record<"title" | "url" | "thumbnailUrl" | "channel" | "category" | "publishedAt", string>>} Details
 * @typedef {{ previousRank?: number | null, expected?: number, score?: number }} Reasons a period's, or trending's
 * @typedef {Details & Reasons & { rank: number, videoId: string, views: number }} Place
 * @typedef {import("./words.js").WindowName | "trending"} LiveName
 * @typedef {Partial<Record<typeof FILTERS[number], string>>} Filter
 * @typedef {{ window?: LiveName, period?: string, country: string | null, filter?: Filter }} ListName
 * @typedef {{ zone?: string, next?: string | null, until?: string, completeSince?: string }} Calendar a period's
 * @typedef {ListName & Calendar & { to: string, videos: Place[] }} List
 * @typedef {Details & { to: string, views: number, windows: Record<string, number> }} Counts
 * @typedef {Record<string, string | null>} Query parameters of a route; empty ones are left out
 */

/** The parameters that narrow a list, in the order in which its name gives them. */
export const FILTERS = /** @type {const} */ (["region", "category", "tag", "channel", "publishedWithin", "exclude"]);

/**
 * The element's attribute for a parameter of the API.
 * @param {string} parameter
 */
export function attributeOf(parameter) {
  return parameter.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/**
 * @param {Counts} counts
 * @param {import("./words.js").WindowName} window
 */
export function viewsIn(counts, window) {
  return window === "all" ? counts.views : (counts.windows[window] ?? NaN);
}

const REQUEST_MILLIS = 10_000;
const USUAL_RETRY_SECONDS = 2;
// A bundler would take `new URL("..", import.meta.url)` for a file to bundle.
const THIS_FILE = import.meta.url;

/** The question is at fault, so asking again is of no use. */
export class Refusal extends Error {}

/** The server is still counting a period's chart, or cannot just now. */
export class Unready extends Error {
  /** @param {Response} answer a 503 */
  constructor(answer) {
    super("it answered 503");
    this.retryMillis = 1000 * Math.max(1, Number(answer.headers.get("Retry-After")) || USUAL_RETRY_SECONDS);
  }
}

/** One Podium's read API. */
export class Api {
  /** @type {Map<string, Api>} */
  static #byRoot = new Map();

  /** @param {string | null} [server] Podium's address, which may have a path. By default, where this file came from. */
  static at(server) {
    const root = server ? server.replace(/\/*$/, "/") : new URL("..", THIS_FILE).href;
    const api = Api.#byRoot.get(root) ?? new Api(root);
    Api.#byRoot.set(root, api);
    return api;
  }

  clock = new Clock(async () => Date.parse((await this.read("v1/status")).now));

  /** @param {string} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {Query} query a `period` takes the place of its `window`, which may be "trending"
   * @param {AbortSignal} signal
   * @returns {Promise<List>}
   */
  async list({ window, period, ...query }, signal) {
    const isTrending = !period && window === "trending";
    const route = period ? `v1/charts/${encodeURIComponent(period)}` : isTrending ? "v1/trending" : "v1/top";
    const list = await this.read(
      route,
      { window: period || isTrending ? null : (window ?? null), ...query, details: "true" },
      signal,
    );
    if (!Array.isArray(list.videos) || Number.isNaN(Date.parse(list.to))) throw new Error("the answer is not a list");
    // A CDN that drops a parameter answers with another list, which could show what a filter was to keep out.
    const dropped = FILTERS.find((name) => query[name]?.trim() && !list.filter?.[name]);
    if (dropped) throw new Refusal(`The answer is not filtered by ${dropped}. Add it to the CDN's cache key.`);
    await this.clock.check(list);
    return isTrending ? { ...list, window } : list;
  }

  /**
   * The id goes in the query, because a browser would drop "." and ".." from a path.
   * @param {string} id
   * @param {string | null} country
   * @param {AbortSignal} [signal]
   * @returns {Promise<Counts>}
   */
  async counts(id, country, signal) {
    return (await this.read("v1/videos", { id, country }, signal)).videos[0];
  }

  /**
   * What a window's lists can be narrowed to.
   * @param {string} window
   * @returns {Promise<{ countries: string[], regions: string[], categories: string[] }>}
   */
  async choices(window) {
    const [{ countries, regions }, { categories }] = await Promise.all([
      this.read("v1/countries", { window }),
      this.read("v1/categories", { window }),
    ]);
    return { countries, regions: Object.keys(regions), categories };
  }

  /**
   * @param {string} route
   * @param {Query} [query]
   * @param {AbortSignal} [signal]
   */
  async read(route, query = {}, signal) {
    const url = new URL(this.root + route, document.baseURI);
    for (const [name, value] of Object.entries(query)) {
      if (value) url.searchParams.set(name, value);
    }
    const request = new AbortController();
    signal?.addEventListener("abort", () => request.abort());
    const deadline = setTimeout(() => request.abort(), REQUEST_MILLIS);
    try {
      // The browser would keep an answer for 30 s. This asks the CDN or the API each time, with the ETag.
      const answer = await fetch(url, { cache: "no-cache", signal: request.signal });
      if (answer.status === 400) throw new Refusal((await answer.json()).detail);
      if (answer.status === 503 && route.startsWith("v1/charts/")) throw new Unready(answer);
      if (!answer.ok) throw new Error(`it answered ${answer.status}`);
      return await answer.json();
    } finally {
      clearTimeout(deadline);
    }
  }
}
