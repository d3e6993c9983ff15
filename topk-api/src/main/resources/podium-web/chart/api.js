/**
 * @typedef {{ rank: number, videoId: string, views: number, title?: string, url?: string, thumbnailUrl?: string }} Place
 * @typedef {{ window: string, country: string | null, to: string, videos: Place[] }} List
 * @typedef {{ views: number, windows: Record<string, number> }} Counts
 */

const REQUEST_MILLIS = 10_000;

/** The API's root, which may be a path behind a proxy. */
export const ROOT = new URL("..", import.meta.url);

/** The API found fault with the question, so asking again is of no use. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {Record<string, string | null>} parameters empty ones are left out
 */
async function read(route, parameters) {
  const url = new URL(route, ROOT);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, value);
  }
  // The browser would keep an answer for 30 s. This asks the CDN or the API each time, with the ETag.
  const answer = await fetch(url, {
    cache: "no-cache",
    credentials: "same-origin",
    signal: AbortSignal.timeout(REQUEST_MILLIS),
  });
  if (answer.status === 400) throw new Refusal((await answer.json()).detail);
  if (!answer.ok) throw new Error(`${route} answered ${answer.status}`);
  return answer.json();
}

/**
 * @param {{ window: string | null, country: string | null, k: string }} query
 * @returns {Promise<List>}
 */
export async function readList(query) {
  const list = await read("v1/top", { ...query, details: "true" });
  if (!Array.isArray(list.videos) || Number.isNaN(Date.parse(list.to))) throw new Error("The answer is not a list");
  return list;
}

/**
 * The id goes in the query, because a browser would drop "." and ".." from a path.
 * @param {string} id
 * @param {string | null} country
 * @returns {Promise<Counts>}
 */
export async function readCounts(id, country) {
  return (await read("v1/videos", { id, country })).videos[0];
}

/**
 * @param {string} window
 * @returns {Promise<string[]>}
 */
export async function readCountries(window) {
  return (await read("v1/countries", { window })).countries;
}

/** The server's time, in epoch milliseconds. */
export async function readClock() {
  return Date.parse((await read("v1/status", {})).now);
}
