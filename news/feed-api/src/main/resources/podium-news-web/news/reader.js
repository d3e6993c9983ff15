// What the signed-in reader follows and reads.

import { element } from "../chart/dom.js";
import { address, asReader, isSignedIn, session } from "./api.js";

/** @typedef {"topics" | "sources"} Kind */

/** @type {Record<Kind, string[]>} */
let follows = { topics: [], sources: [] };
/** @type {{ storyId: string, sinceMillis: number } | null} */
let reading = null;
/**
 * Writes go one after another, and "For you" waits for them.
 * @type {Promise<unknown>}
 */
let writes = Promise.resolve();

/** @param {() => Promise<unknown>} write */
function enqueue(write) {
  const done = writes.then(write);
  writes = done.catch(() => {});
  return done;
}

export function settled() {
  return writes;
}

export async function loadFollows() {
  follows = { topics: [], sources: [] };
  if (isSignedIn()) follows = await asReader("GET", address("v1/me/follows"));
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export function isFollowed(kind, id) {
  return follows[kind].includes(id);
}

/**
 * A failure, or a press by somebody who is not signed in, is told to the page as a "refused" event.
 * @param {Kind} kind
 * @param {string} id
 * @param {string} name
 */
export function followButton(kind, id, name) {
  const button = element("button", { type: "button", class: "follow", "aria-label": `Follow ${name}` }, "Follow");
  const show = () => button.setAttribute("aria-pressed", String(isFollowed(kind, id)));
  button.addEventListener("follows", show);
  button.addEventListener("click", () => {
    const wanted = button.getAttribute("aria-pressed") !== "true";
    const change = isSignedIn() ? enqueue(() => setFollowed(kind, id, wanted)) : Promise.reject(null);
    change.then(
      () => document.querySelectorAll(".follow").forEach((each) => each.dispatchEvent(new Event("follows"))),
      (failure) => dispatchEvent(new CustomEvent("refused", { detail: failure })),
    );
  });
  show();
  return button;
}

/**
 * Reads first, since another tab may have followed something meanwhile.
 * @param {Kind} kind
 * @param {string} id
 * @param {boolean} wanted
 */
async function setFollowed(kind, id, wanted) {
  /** @type {typeof follows} */
  const now = await asReader("GET", address("v1/me/follows"));
  const others = now[kind].filter((each) => each !== id);
  follows = await asReader("PUT", address("v1/me/follows"), { ...now, [kind]: wanted ? [...others, id] : others });
}

/**
 * @param {"view" | "click"} type
 * @param {string} storyId
 * @param {number} [readSec]
 */
export function report(type, storyId, readSec) {
  if (!isSignedIn()) return;
  const events = [{ type, storyId, sessionId: session, readSec }];
  // Sent at once, since the page may be closing.
  const sent = asReader("POST", address("v1/events"), events).catch(() => {});
  void enqueue(() => sent);
}

/**
 * Reports the story that was open, with the time spent on it.
 * @param {string | null} storyId the one that is open now
 */
export function nowReading(storyId) {
  if (reading) report("view", reading.storyId, Math.round((performance.now() - reading.sinceMillis) / 1000));
  reading = storyId ? { storyId, sinceMillis: performance.now() } : null;
}

export function erase() {
  return enqueue(() => asReader("DELETE", address("v1/me")));
}
