// What the chart page shows, as its URL holds it.

import { unitOf } from "../chart/periods.js";
import { parseCountry, parseWindow, urlWithout } from "./query.js";

/**
 * @typedef {Required<import("../chart/api.js").Filter>} Filter
 * @typedef {{ window: import("../chart/api.js").LiveName, period: string }} Span a period takes the window's place
 * @typedef {Span & Filter & { country: string, k: string, video: string }} State
 */

/** @type {State} */
export const DEFAULTS = {
  window: "1d",
  period: "",
  country: "",
  region: "",
  category: "",
  tag: "",
  channel: "",
  publishedWithin: "",
  exclude: "",
  k: "10",
  video: "",
};
const MAX_K = 1000;
const RECENCIES = ["1d", "7d", "30d"];

/**
 * A value that breaks its rule gives way to the default. Labels and ids may hold any text.
 * @param {string} search
 * @returns {State}
 */
export function parseState(search) {
  const query = new URLSearchParams(search);
  const window = query.get("window")?.toLowerCase() === "trending" ? "trending" : parseWindow(query.get("window"));
  const periodText =
    query
      .get("period")
      ?.trim()
      .toLowerCase()
      .replace(/-w(?=\d)/, "-W") ?? "";
  const period = unitOf(periodText) ? periodText : "";
  const region = /^[A-Z][A-Z0-9-]{0,31}$/.exec(query.get("region")?.toUpperCase() ?? "")?.[0] ?? "";
  const recency = parseWindow(query.get("publishedWithin")) ?? "";
  const k = Number(query.get("k"));
  return {
    window: window && !period ? window : DEFAULTS.window,
    period,
    country: region ? DEFAULTS.country : parseCountry(query.get("country")),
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

/** @param {State} state */
export function urlOf(state) {
  return urlWithout(DEFAULTS, state);
}

/**
 * A window that holds the chart's views, for what only windows have.
 * @param {Span} span
 */
export function windowAround({ window, period }) {
  return period ? "all" : window === "trending" ? "1d" : window;
}
