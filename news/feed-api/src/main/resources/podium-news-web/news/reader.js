// What the signed-in reader follows and reads.

import { element, setAttribute } from "../chart/dom.js";
import { asReader, isSignedIn } from "./account.js";
import { address, refusalOf, session } from "./api.js";
import { byId, tell, told } from "./notice.js";
import { beginSignIn } from "./sign-in.js";
import { inAllTabs, inThisTab } from "./storage.js";
import { say } from "./words.js";

/** @typedef {"topics" | "sources"} Kind */
/** @typedef {{ kind: Kind, id: string }} Follow */

const RETRY_MILLIS = 2000;

/** @type {Record<Kind, string[]> | null} null while it is not known */
let follows = null;
let retry = 0;
/** @type {(() => void) | null} reports the story that is open */
let finishReading = null;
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

/** Tries until it succeeds, and then follows what the reader pressed before signing in. */
export async function loadFollows() {
  clearTimeout(retry);
  setFollows(isSignedIn() ? null : { topics: [], sources: [] });
  if (!isSignedIn()) return;
  try {
    setFollows(await asReader()("GET", address("v1/me/follows")));
  } catch (failure) {
    // Either way the reader has changed, which loads the follows again.
    if ([401, 409].includes(refusalOf(failure).status)) return;
    tell(say("followsUnknown"));
    retry = setTimeout(loadFollows, RETRY_MILLIS);
    return;
  }
  if (byId("notice").textContent === say("followsUnknown")) tell("");
  const wish = inThisTab.take("wish");
  if (wish) await told(() => setFollowed(wish, true))();
}

/** @param {typeof follows} now */
function setFollows(now) {
  follows = now;
  showFollows();
}

export function showFollows() {
  for (const button of document.querySelectorAll(".follow")) button.dispatchEvent(new Event("follows"));
}

/** @param {Kind} kind */
export function followed(kind) {
  return follows?.[kind] ?? [];
}

/**
 * @param {Kind} kind
 * @param {string} id
 * @param {string} name
 */
export function followButton(kind, id, name) {
  const label = say("followName", { name });
  const button = element("button", { type: "button", class: "follow", "aria-label": label }, say("follow"));
  function show() {
    setAttribute(button, "aria-pressed", follows && String(follows[kind].includes(id)));
    setAttribute(button, "aria-disabled", follows ? null : "true");
  }
  const press = told(() =>
    isSignedIn() ? setFollowed({ kind, id }, !followed(kind).includes(id)) : beginSignIn({ kind, id }),
  );
  button.addEventListener("follows", show);
  button.addEventListener("click", () => follows && press());
  show();
  return button;
}

/**
 * Reads first, since another tab may have followed something meanwhile.
 * @param {Follow} follow
 * @param {boolean} wanted
 */
function setFollowed({ kind, id }, wanted) {
  const request = asReader();
  return enqueue(async () => {
    /** @type {Record<Kind, string[]>} */
    const now = await request("GET", address("v1/me/follows"));
    const others = now[kind].filter((each) => each !== id);
    setFollows(await request("PUT", address("v1/me/follows"), { ...now, [kind]: wanted ? [...others, id] : others }));
  });
}

/**
 * @param {{ type: "view" | "click", storyId: string, readSec?: number }} event
 * @param {ReturnType<typeof asReader>} [request]
 */
export function report(event, request = asReader()) {
  if (!isSignedIn()) return;
  // Sent at once, since the page may be closing.
  const sent = request("POST", address("v1/events"), [{ ...event, sessionId: session() }]).catch(() => {});
  void enqueue(() => sent);
}

/**
 * Reports the story that was open, with the time spent on it, unless the reader has changed or erased their data since.
 * @param {string | null} storyId the one that is open now
 */
export function nowReading(storyId) {
  finishReading?.();
  finishReading = null;
  if (!storyId) return;
  const [request, erasure, sinceMillis] = [asReader(), inAllTabs.get("erased"), performance.now()];
  finishReading = () => {
    const readSec = Math.round((performance.now() - sinceMillis) / 1000);
    if (erasure === inAllTabs.get("erased")) report({ type: "view", storyId, readSec }, request);
  };
}

/** @param {ReturnType<typeof asReader>} request */
export async function erase(request) {
  // Before, so that no tab reports a story meanwhile; and after, so that each loads its follows again.
  const mark = () => inAllTabs.set("erased", String(Math.random()));
  mark();
  await enqueue(() => request("DELETE", address("v1/me")));
  mark();
}
