// Reads all that the page shows of a video or a channel.

import { Api, Refusal } from "../../chart/api.js";

/**
 * @typedef {keyof typeof STEP_MILLIS} Step
 * @typedef {{ at: string, views: number | null }} Point views are null where they are not known
 * @typedef {{ step: Step, zone: string, points: Point[] }} History
 * @typedef {{ country: string | null, views: number }} CountryViews
 *
 * @typedef {object} Report
 * @property {string} to
 * @property {import("../../chart/words.js").WindowName} window
 * @property {import("../../chart/api.js").Counts} counts
 * @property {History} history
 * @property {CountryViews[]} countries
 */

export const STEP_MILLIS = { minute: 60_000, hour: 3_600_000, day: 86_400_000 };

/** @type {Record<Report["window"], [Step, points: number]>} */
const SPANS = {
  "1h": ["minute", 60],
  "1d": ["hour", 24],
  // Hours would leave out what was imported by the day.
  "7d": ["day", 7],
  "30d": ["day", 30],
  // Five years. The API gives 2,000 points at most.
  all: ["day", 1827],
};
const MIN_DAYS = 30;

/**
 * @param {import("./state.js").State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
export async function readReport({ video, channel, window, country }, signal) {
  const api = Api.at();
  const id = video || channel;
  if (id === "." || id === "..") throw new Refusal(`A browser cannot put the id "${id}" in a path.`);
  const route = `v1/${video ? "videos" : "channels"}/${encodeURIComponent(id)}`;
  const counts = await (video ? api.counts(video, country, signal) : api.read(`${route}/views`, { country }, signal));

  // By the server's clock, and rounded so that readers share a CDN's copy.
  const [step, length] = SPANS[window];
  const start = new Date((Math.floor(Date.parse(counts.to) / STEP_MILLIS[step]) - length + 1) * STEP_MILLIS[step]);
  const from = step === "day" ? start.toISOString().slice(0, 10) : start.toISOString();
  const [history, { countries }] = await Promise.all([
    api.read(`${route}/history`, { step, from, country }, signal),
    api.read(`${route}/countries`, { window }, signal),
  ]);
  const points = window === "all" ? sinceFirstView(history.points) : history.points;
  return { to: counts.to, window, counts, history: { ...history, points }, countries };
}

/**
 * One point before the first view stays, which shows whether the time before it is unknown or had no views.
 * @param {Point[]} points
 */
function sinceFirstView(points) {
  const first = points.findIndex((point) => point.views);
  return points.slice(Math.max(0, Math.min(first < 0 ? Infinity : first - 1, points.length - MIN_DAYS)));
}
