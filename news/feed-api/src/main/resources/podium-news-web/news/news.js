// The news page: its address says what it shows, so any view can be linked to.

import { account, isSignedIn, signOut } from "./account.js";
import { refusalOf } from "./api.js";
import { draw, drawAccount, drawSections, drawTexts, translate } from "./frame.js";
import { byId, tell, told } from "./notice.js";
import { loadFollows, nowReading, settled } from "./reader.js";
import { beginSignIn, finishSignIn } from "./sign-in.js";
import { inAllTabs } from "./storage.js";
import { loadTopics, topics } from "./topics.js";
import { viewOf } from "./views.js";
import { say } from "./words.js";

/** @import { View } from "./views.js" */

const WAITING_MILLIS = 4000;
/** With the 15 s for which the server may keep a story, what is taken down is gone well within a minute. */
const REFRESH_MILLIS = 20_000;
const PLACES_KEPT = 10;

/** @type {Map<string, { view: View, top: number, focused: Element | null }>} where the reader was, by history entry */
const places = new Map();
/** @type {{ entry: string, view: View } | null} null while a view is loading */
let current = null;
let turn = 0;
let timer = 0;

/** @param {"opened" | "moved" | "redrawn"} cause the page was opened, the reader came from another view, or neither */
async function show(cause) {
  const mine = ++turn;
  clearTimeout(timer);
  current = null;
  if (cause !== "redrawn") nowReading(null);
  if (!history.state?.entry) history.replaceState({ entry: String(Math.random()) }, "");
  const { entry } = history.state;
  const place = cause === "moved" ? places.get(entry) : undefined;
  const view = place?.view ?? (await load());
  if (mine !== turn) return;

  current = { entry, view };
  draw(view);
  if (cause !== "redrawn") nowReading(view.storyId ?? null);
  if (cause === "moved") {
    scrollTo(0, place?.top ?? 0);
    const focused =
      place?.focused instanceof HTMLElement && place.focused.isConnected ? place.focused : byId("heading");
    focused.focus({ preventScroll: true });
  }
  timer = setTimeout(refresh, place ? 0 : view.waiting ? WAITING_MILLIS : REFRESH_MILLIS);
}

/** @returns {Promise<View>} */
async function load() {
  try {
    if (topics.size === 0 && (await loadTopics())) drawSections();
    return await viewOf(new URLSearchParams(location.search));
  } catch (failure) {
    const { status, message } = refusalOf(failure);
    return status === 0 || status === 429 || status >= 500
      ? { eyebrow: "", heading: say("unavailable"), status: `${message} ${say("tryingAgain")}`, waiting: true }
      : { eyebrow: "", heading: say("nothingHere"), status: say("removedOrWrong") };
  }
}

/** Through an outage, what is shown stays. A hidden tab waits until it is looked at. */
async function refresh() {
  clearTimeout(timer);
  if (!current || document.hidden) return;
  const [mine, { view }] = [turn, current];
  if (!view.refresh) return view.waiting ? show("opened") : undefined;
  try {
    await view.refresh();
    if (await loadTopics()) drawSections();
  } catch (failure) {
    if (mine === turn && refusalOf(failure).status === 404) return show("redrawn");
  }
  if (mine !== turn) return;
  drawTexts(view);
  clearTimeout(timer);
  timer = setTimeout(refresh, view.waiting ? WAITING_MILLIS : REFRESH_MILLIS);
}

/** @param {Element | null} focused */
function leave(focused) {
  tell("");
  if (!current) return;
  places.delete(current.entry);
  places.set(current.entry, { view: current.view, top: scrollY, focused });
  for (const entry of [...places.keys()].slice(0, -PLACES_KEPT)) places.delete(entry);
}

/** Drops all that was the reader's. A view that is the same for everybody stays as it is. */
async function readerChanged() {
  places.clear();
  drawAccount();
  const name = new URLSearchParams(location.search).get("view");
  if (name === "for-you") byId("content").replaceChildren();
  await loadFollows();
  if (name === "for-you" || name === "sources") await show("redrawn");
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[data-route]") : null;
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  leave(link);
  history.scrollRestoration = "manual";
  history[link.href === location.href ? "replaceState" : "pushState"](null, "", link.href);
  void show("moved");
});
addEventListener("popstate", () => {
  leave(document.activeElement);
  void told(finishSignIn)();
  void show("moved");
});
addEventListener("pagehide", () => nowReading(null));
document.addEventListener("visibilitychange", refresh);
addEventListener("storage", (event) => event.key?.endsWith("-erased") && readerChanged());
addEventListener("erased", async () => {
  await readerChanged();
  byId("heading").focus();
  tell(say("erased"));
});
byId("account").addEventListener(
  "click",
  told(async () => {
    if (!isSignedIn()) return beginSignIn(null);
    nowReading(null);
    await settled();
    inAllTabs.set("signed-out", "true");
    signOut();
  }),
);

translate();
drawSections();
await told(finishSignIn)();
account.addEventListener("change", readerChanged);
drawAccount();
await loadFollows();
await show("opened");
