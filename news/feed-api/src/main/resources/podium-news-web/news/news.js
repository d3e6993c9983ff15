// The news page: its address says what it shows, so any view can be linked to.

import { setAttribute, setText } from "../chart/dom.js";
import { address, isSignedIn, keepToken, read, Refusal } from "./api.js";
import { languageOf, routeLink } from "./cards.js";
import { loadFollows, nowReading, settled } from "./reader.js";
import { viewOf } from "./views.js";

const LOOK_AGAIN_MILLIS = 4000;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (byId("sign-in"));
const tokenField = /** @type {HTMLInputElement} */ (byId("token"));

/** @type {Map<string, string>} */
let topics = new Map();
let turn = 0;

/** @param {boolean} [moved] whether the reader has just come from another view */
async function show(moved = false) {
  const mine = ++turn;
  nowReading(null);
  setText(byId("account"), isSignedIn() ? "Sign out" : "Sign in");
  /** @type {import("./views.js").View} */
  let view;
  try {
    if (topics.size === 0) await loadTopics();
    view = await viewOf(new URLSearchParams(location.search), topics);
  } catch (failure) {
    if (hasExpired(failure)) return show(moved);
    const passing = !(failure instanceof Refusal) || failure.status === 0 || failure.status >= 500;
    const status = passing ? `${detailOf(failure)} Trying again.` : "It may have been removed, or the link is wrong.";
    view = { eyebrow: "", heading: passing ? "News is unavailable" : "Nothing is here", status, waiting: passing };
  }
  if (mine !== turn) return;
  draw(view);
  nowReading(view.storyId ?? null);
  if (moved) {
    scrollTo(0, 0);
    byId("heading").focus({ preventScroll: true });
  }
  if (view.waiting) setTimeout(() => mine === turn && show(), LOOK_AGAIN_MILLIS);
}

async function loadTopics() {
  /** @type {{ topics: { slug: string, name: string }[] }} */
  const answer = await read(address("v1/topics"));
  topics = new Map(answer.topics.map(({ slug, name }) => [slug, name]));
  byId("sections").replaceChildren(
    routeLink({}, "Top stories"),
    routeLink({ view: "for-you" }, "For you"),
    routeLink({ view: "most-read" }, "Most read"),
    routeLink({ view: "sources" }, "Sources"),
    ...answer.topics.map(({ slug, name }) => routeLink({ topic: slug }, name)),
  );
}

/** @param {import("./views.js").View} view */
function draw(view) {
  document.title = `${view.heading} · Podium News`;
  setText(byId("eyebrow"), view.eyebrow);
  setText(byId("heading"), view.heading);
  Object.assign(byId("heading"), languageOf(view.heading));
  setText(byId("status"), view.status ?? "");
  byId("actions").replaceChildren(...(view.actions ?? []));
  byId("content").replaceChildren(...(view.content ?? []));
  for (const link of byId("sections").querySelectorAll("a")) {
    setAttribute(link, "aria-current", link.search === location.search ? "page" : null);
  }
}

/** @param {unknown} failure */
function detailOf(failure) {
  return failure instanceof Refusal ? failure.message : "The answer could not be read.";
}

/**
 * Signs out if the server no longer takes the token.
 * @param {unknown} failure
 */
function hasExpired(failure) {
  if (!(failure instanceof Refusal && failure.status === 401 && isSignedIn())) return false;
  keepToken(null);
  setText(byId("account"), "Sign in");
  askToSignIn("That token is wrong or has expired.");
  return true;
}

/** @param {string} reason */
function askToSignIn(reason) {
  setText(byId("sign-in-error"), reason);
  tokenField.value = "";
  if (!dialog.open) dialog.showModal();
}

/** @param {string | null} token */
async function signIn(token) {
  nowReading(null);
  await settled();
  dialog.close();
  if (token === null || /^[\w.-]+$/.test(token)) keepToken(token);
  else askToSignIn("That is no token. It has three parts with dots between them.");
  await start();
}

async function start() {
  await loadFollows().catch(hasExpired);
  await show();
}

/** A site's own sign-in can hand its token over in the fragment, which no server or log sees. */
function takeHandedToken() {
  const handed = new URLSearchParams(location.hash.slice(1)).get("token");
  if (handed) {
    history.replaceState(null, "", location.pathname + location.search);
    void signIn(handed);
  }
  return Boolean(handed);
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[data-route]") : null;
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState(null, "", link.href);
  void show(true);
});
addEventListener("popstate", () => takeHandedToken() || show(true));
addEventListener("pagehide", () => nowReading(null));
addEventListener("refused", (event) => {
  const failure = /** @type {CustomEvent<unknown>} */ (event).detail;
  if (failure === null) askToSignIn("");
  else if (!hasExpired(failure)) {
    setText(byId("status"), detailOf(failure));
    byId("status").scrollIntoView({ block: "nearest" });
  }
});
byId("account").addEventListener("click", () => (isSignedIn() ? signIn(null) : askToSignIn("")));
byId("cancel").addEventListener("click", () => dialog.close());
byId("sign-in-form").addEventListener("submit", (event) => {
  event.preventDefault();
  void signIn(tokenField.value.trim().replace(/^Bearer\s+/i, ""));
});

if (!takeHandedToken()) void start();
