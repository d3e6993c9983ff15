// What each address of the page shows.

import { element } from "../chart/dom.js";
import { counted } from "./words.js";
import { address, asReader, isSignedIn, read, Refusal } from "./api.js";
import { articleCard, sourceCard, storyCard } from "./cards.js";
import { erase, followButton, isFollowed, settled } from "./reader.js";

/** @import { Article, Feed, Source, Story } from "./api.js" */
/**
 * @typedef {object} View
 * @property {string} eyebrow
 * @property {string} heading
 * @property {Node[]} [actions]
 * @property {Node[]} [content]
 * @property {string} [status]
 * @property {boolean} [waiting] whether to look again in a moment
 * @property {string} [storyId]
 */

const MOST_SOURCES_SHOWN = 120;

/**
 * @param {URLSearchParams} query
 * @param {Map<string, string>} topics names by slug
 * @returns {Promise<View>}
 */
export async function viewOf(query, topics) {
  const nameOf = (/** @type {string} */ slug) => topics.get(slug) ?? slug;
  const [story, topic] = [query.get("story"), query.get("topic") ?? ""];
  if (story) return storyView(story, nameOf);
  switch (query.get("view")) {
    case "for-you":
      return forYouView(nameOf);
    case "sources":
      return sourcesView(nameOf);
    case "most-read": {
      const feed = await feedView(
        () => read(address("v1/feed/most-read")),
        nameOf,
        "Nobody has clicked a story today.",
      );
      return { eyebrow: "Past day", heading: "Most read", ...feed };
    }
  }
  const page = (/** @type {string} */ cursor) => read(address("v1/feed", { topic, cursor }));
  const feed = await feedView(page, nameOf, "No stories yet. They appear here as soon as a source has been fetched.");
  return topic
    ? { eyebrow: "Topic", heading: nameOf(topic), actions: [followButton("topics", topic, nameOf(topic))], ...feed }
    : { eyebrow: "Right now", heading: "Top stories", ...feed };
}

/**
 * @param {string} text
 * @param {() => Promise<unknown>} action
 */
function actionButton(text, action) {
  const button = element("button", { type: "button" }, text);
  let busy = false;
  button.addEventListener("click", async () => {
    if (busy) return;
    busy = true;
    await action().catch((failure) => dispatchEvent(new CustomEvent("refused", { detail: failure })));
    busy = false;
  });
  return button;
}

/**
 * @param {(cursor: string) => Promise<Feed>} page
 * @param {(slug: string) => string} nameOf
 * @param {string} whenEmpty
 */
async function feedView(page, nameOf, whenEmpty) {
  const list = element("ol", { class: "stories feed" });
  const shown = new Set();
  let cursor = "";
  const more = actionButton("More stories", async () => {
    // After a long pause the order is gone. The new one is read from its start, without what is here already.
    const next = await page(cursor).catch((failure) => {
      if (failure instanceof Refusal && failure.status === 410) return page("");
      throw failure;
    });
    append(next)[0]?.querySelector("h2")?.querySelector("a")?.focus();
  });
  /** @param {Feed} feed */
  function append(feed) {
    const fresh = feed.stories.filter((story) => !shown.has(story.id));
    const cards = fresh.map((story) => storyCard(story, nameOf(story.topic), shown.add(story.id).size === 1));
    list.append(...cards);
    cursor = feed.nextCursor ?? "";
    more.hidden = !cursor;
    return cards;
  }
  const first = await page("");
  const waiting = append(first).length === 0;
  const fellBack =
    first.personal === false ? "Your own feed cannot be made just now, so these are the top stories." : "";
  return { content: [list, more], waiting, status: waiting ? whenEmpty : fellBack };
}

/** @param {(slug: string) => string} nameOf */
async function forYouView(nameOf) {
  const title = { eyebrow: "From what you follow and read", heading: "For you" };
  if (!isSignedIn()) {
    return { ...title, status: "Sign in to follow topics and sources, and to get a feed of your own." };
  }
  await settled();
  const page = (/** @type {string} */ cursor) => asReader("GET", address("v1/feed/for-you", { cursor }));
  const forget = actionButton("Erase my data", async () => {
    if (!confirm("Erase what you follow and what you have read?")) return;
    await erase();
    location.reload();
  });
  return {
    ...title,
    actions: [forget],
    ...(await feedView(page, nameOf, "You have read everything. Come back later.")),
  };
}

/**
 * @param {string} id
 * @param {(slug: string) => string} nameOf
 */
async function storyView(id, nameOf) {
  /** @type {Story & { articles: Article[] }} */
  const story = await read(address(`v1/stories/${encodeURIComponent(id)}`));
  return {
    eyebrow: `${nameOf(story.topic)} · ${counted(story.sourceCount, "source")}`,
    heading: story.title,
    content: [element("ol", { class: "stories" }, ...story.articles.map((article) => articleCard(story.id, article)))],
    storyId: story.id,
  };
}

/** @param {(slug: string) => string} nameOf */
async function sourcesView(nameOf) {
  /** @type {{ sources: Source[] }} */
  const { sources } = await read(address("v1/sources"));
  const plain = (/** @type {string} */ text) =>
    text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
  const entries = sources
    .sort((a, b) => Number(isFollowed("sources", b.id)) - Number(isFollowed("sources", a.id)))
    .map((source) => ({ source, words: plain(`${source.name} ${source.host} ${nameOf(source.topic)}`) }));
  const search = element("input", { type: "search", placeholder: "Find a source", "aria-label": "Find a source" });
  const list = element("ul", { class: "stories" });
  const tally = element("p", { class: "tally", "aria-live": "polite" });
  function filter() {
    const wanted = plain(search.value.trim());
    const found = entries.filter(({ words }) => words.includes(wanted));
    list.replaceChildren(
      ...found.slice(0, MOST_SOURCES_SHOWN).map(({ source }) => sourceCard(source, nameOf(source.topic))),
    );
    tally.textContent =
      counted(found.length, "source") + (found.length > MOST_SOURCES_SHOWN ? ". Search to see the others." : "");
  }
  search.addEventListener("input", filter);
  filter();
  return { eyebrow: "Publishers", heading: "Sources", actions: [search], content: [list, tally] };
}
