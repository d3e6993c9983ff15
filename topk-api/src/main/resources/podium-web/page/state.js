// What the page shows, as its URL holds it.

import { WINDOWS } from "../chart/words.js";
import { COUNTRIES } from "./countries.js";

/**
 * @typedef {Required<import("../chart/api.js").Filter>} Filter
 * @typedef {Filter & { window: import("../chart/words.js").WindowName, country: string, k: string, video: string }} State
 */

/** @type {Filter} */
export const NO_FILTER = { region: "", category: "", tag: "", channel: "", publishedWithin: "", exclude: "" };

/** @type {State} */
const DEFAULTS = { window: "1d", country: "", ...NO_FILTER, k: "10", video: "" };
const MAX_K = 1000;
const RECENCIES = ["1d", "7d", "30d"];
const ALIASES = new Map([
  ["24h", "1d"],
  ["1mo", "30d"],
  ["1w", "7d"],
  ["UK", "GB"],
]);

/**
 * A value that breaks its rule gives way to the default. Labels and ids may hold any text.
 * @param {string} search
 * @returns {State}
 */
export function parseState(search) {
  const query = new URLSearchParams(search);
  const window = canonical(query.get("window") ?? "");
  const country = canonical(query.get("country")?.toUpperCase() ?? "");
  const region = /^[A-Z][A-Z0-9-]{0,31}$/.exec(query.get("region")?.toUpperCase() ?? "")?.[0] ?? "";
  const recency = canonical(query.get("publishedWithin") ?? "");
  const k = Number(query.get("k"));
  return {
    window: WINDOWS.find((each) => each === window) ?? DEFAULTS.window,
    country: COUNTRIES.has(country) && !region ? country : DEFAULTS.country,
    region,
    category: query.get("category")?.trim().toLowerCase() ?? "",
    tag: query.get("tag")?.trim() ?? "",
    channel: query.get("channel") ?? "",
    publishedWithin: RECENCIES.includes(recency) ? recency : "",
    exclude: query.get("exclude")?.toLowerCase() === "restricted" ? "restricted" : "",
    k: Number.isInteger(k) && k >= 1 ? String(Math.min(k, MAX_K)) : DEFAULTS.k,
    video: query.get("video") ?? DEFAULTS.video,
  };
}

/**
 * This page's URL for the state, without the defaults.
 * @param {State} state
 */
export function urlOf(state) {
  const url = new URL(location.href);
  for (const name of /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS))) {
    if (state[name] === DEFAULTS[name]) url.searchParams.delete(name);
    else url.searchParams.set(name, state[name]);
  }
  return url;
}

/** @param {string} value */
function canonical(value) {
  return ALIASES.get(value) ?? value;
}
