// What a video's or a channel's page shows, as its URL holds it.

import { parseCountry, parseWindow, urlWithout } from "../query.js";

/** @typedef {{ video: string, channel: string, window: import("../../chart/words.js").WindowName, country: string }} State */

/** @type {State} */
const DEFAULTS = { video: "", channel: "", window: "30d", country: "" };

/**
 * @param {string} search
 * @returns {State}
 */
export function parseState(search) {
  const query = new URLSearchParams(search);
  const video = query.get("video") ?? "";
  return {
    video,
    channel: video ? "" : (query.get("channel") ?? ""),
    window: parseWindow(query.get("window")) ?? DEFAULTS.window,
    country: parseCountry(query.get("country")),
  };
}

/** @param {State} state */
export function urlOf(state) {
  return urlWithout(DEFAULTS, state);
}

/**
 * The address of a video's or a channel's page from any of Podium's, with {video} or {channel} for the id.
 * @param {"video" | "channel"} kind
 * @param {Pick<State, "window" | "country">} state
 */
export function historyUrl(kind, { window, country }) {
  const lang = new URLSearchParams(location.search).get("lang");
  const given = Object.entries({ window: window === DEFAULTS.window ? "" : window, country, lang });
  const rest = given.map(([name, value]) => (value ? `&${name}=${encodeURIComponent(value)}` : ""));
  return `history?${kind}={${kind}}${rest.join("")}`;
}
