// The news routes. Paths are relative to the site, which may lie under a prefix.

import { inAllTabs } from "./storage.js";
import { say } from "./words.js";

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
 * @property {Story[]} related
 * @property {"followed_source" | "followed_topic" | "interest" | "popular" | "local" | "top"} [reason]
 * @property {string} [reasonSubject]
 * @property {number} [clicks]
 * @property {string} [askedId]
 */
/** @typedef {{ id: string, title: string, summary: string, imageUrl: string | null, source: string, sourceId: string, publishedAt: string }} Article */
/** @typedef {{ stories: Story[], nextCursor?: string | null, personal?: boolean }} Feed */
/** @typedef {{ id: string, name: string, host: string, topic: string }} Source */

const SITE = new URL("..", import.meta.url);
const TIMEOUT_MILLIS = 15_000;
const SESSION_MILLIS = 86_400_000;

/** Random, and new each day. The server needs it only to count a click once, whichever tab it came from. */
export function session() {
  const [since, id] = (inAllTabs.get("session") ?? "").split(" ");
  if (id && Date.now() - Number(since) < SESSION_MILLIS) return id;
  const made = crypto.getRandomValues(new BigUint64Array(1)).join("");
  inAllTabs.set("session", `${Date.now()} ${made}`);
  return made;
}

/** Its message is for the reader. */
export class Refusal extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {import("./words.js").Phrase} [phrase]
   */
  constructor(status, phrase = status === 0 ? "unreachable" : status >= 500 ? "busy" : "refused") {
    super(say(phrase));
    this.status = status;
  }
}

/** @param {unknown} failure */
export function refusalOf(failure) {
  return failure instanceof Refusal ? failure : new Refusal(502);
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
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function send(url, options) {
  const answer = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MILLIS) }).catch(() => {
    throw new Refusal(0);
  });
  if (!answer.ok) throw new Refusal(answer.status);
  return answer.status === 204 ? null : answer.json();
}
