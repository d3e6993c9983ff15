// The news routes, and the reader's token. Paths are relative to the site, which may lie under a prefix.

/**
 * @typedef {object} Story
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string | null} imageUrl
 * @property {string} topic
 * @property {string} publishedAt
 * @property {string} articleId
 * @property {number} sourceCount
 * @property {string} source
 * @property {string} [why]
 * @property {number} [clicks]
 */
/** @typedef {{ id: string, title: string, summary: string, imageUrl: string | null, source: string, sourceId: string, publishedAt: string }} Article */
/** @typedef {{ stories: Story[], nextCursor?: string | null, personal?: boolean }} Feed */
/** @typedef {{ id: string, name: string, host: string, topic: string }} Source */

const SITE = new URL("..", import.meta.url);
const TIMEOUT_MILLIS = 15_000;
const TOKEN = "podium-news-token";

/** Random, and gone with the tab. The server needs it only to count a click once. */
export const session = crypto.getRandomValues(new BigUint64Array(1)).join("");

export class Refusal extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** @type {string | null} */
let token = null;
try {
  token = localStorage.getItem(TOKEN);
} catch {
  // Where storage is forbidden, a sign-in lasts as long as the page.
}

export function isSignedIn() {
  return token !== null;
}

/** @param {string | null} value null signs out */
export function keepToken(value) {
  token = value;
  try {
    if (value === null) localStorage.removeItem(TOKEN);
    else localStorage.setItem(TOKEN, value);
  } catch {
    // As above.
  }
}

/**
 * @param {string} path
 * @param {Record<string, string>} [query] empty values are left out
 */
export function address(path, query = {}) {
  const url = new URL(path, SITE);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return url.href;
}

/**
 * A public route. It is asked with no token, so that a CDN can answer.
 * @param {string} url
 */
export function read(url) {
  return send(url, { cache: "no-cache" });
}

/**
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 */
export function asReader(method, url, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  return send(url, { method, headers, body: JSON.stringify(body), keepalive: method === "POST" });
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function send(url, options) {
  const answer = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MILLIS) }).catch(() => {
    throw new Refusal(0, "The server cannot be reached.");
  });
  const body = await answer.json().catch(() => null);
  if (!answer.ok) throw new Refusal(answer.status, body?.detail ?? `The server answered ${answer.status}.`);
  return body;
}
