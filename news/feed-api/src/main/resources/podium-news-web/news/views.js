// What each address of the page shows.

import { element } from "../chart/dom.js";
import { asReader, isSignedIn } from "./account.js";
import { address, read } from "./api.js";
import { articleCard, followCard, relatedList } from "./cards.js";
import { feedView } from "./feed.js";
import { LiveList } from "./live-list.js";
import { told } from "./notice.js";
import { erase, followButton, followed, settled } from "./reader.js";
import { topicName, topics } from "./topics.js";
import { say } from "./words.js";

/** @import { Article, Source, Story } from "./api.js" */
/** @import { Followable } from "./cards.js" */

/**
 * @typedef {object} View
 * @property {string} eyebrow
 * @property {string} heading
 * @property {Node[]} [actions]
 * @property {Node[]} [content]
 * @property {string} [status]
 * @property {() => Promise<void>} [refresh] brings the view up to date, in place
 * @property {boolean} [waiting] whether to look again in a moment
 * @property {string} [storyId]
 */

const MOST_SOURCES_SHOWN = 120;

/**
 * @param {URLSearchParams} query
 * @returns {Promise<View>}
 */
export async function viewOf(query) {
  const [story, topic] = [query.get("story"), query.get("topic") ?? ""];
  if (story) return storyView(story);
  switch (query.get("view")) {
    case "for-you":
      return forYouView();
    case "sources":
      return sourcesView();
    case "most-read":
      return feedView(
        { eyebrow: say("pastDay"), heading: say("mostRead") },
        () => read(address("v1/feed/most-read")),
        "noClicks",
      );
  }
  const title = topic
    ? { eyebrow: say("topic"), heading: topicName(topic), actions: [followButton("topics", topic, topicName(topic))] }
    : { eyebrow: say("rightNow"), heading: say("topStories") };
  return feedView(title, (cursor) => read(address("v1/feed", { topic, cursor })), "noStories");
}

async function forYouView() {
  const title = { eyebrow: say("fromWhatYouFollow"), heading: say("forYou") };
  if (!isSignedIn()) return { ...title, status: say("signInForMore") };
  const request = asReader();
  const forget = element("button", { type: "button" }, say("erase"));
  forget.addEventListener(
    "click",
    told(async () => {
      if (!confirm(say("confirmErase"))) return;
      await erase(request);
      dispatchEvent(new Event("erased"));
    }),
  );
  await settled();
  return feedView(
    { ...title, actions: [forget] },
    (cursor) => request("GET", address("v1/feed/for-you", { cursor })),
    "allRead",
  );
}

/** @param {string} id */
async function storyView(id) {
  /** @type {LiveList<Article>} */
  const articles = new LiveList(element("ol", { class: "stories" }), (article) => articleCard(id, article));
  const related = element("div");
  /** @type {View} */
  const view = { eyebrow: "", heading: "", content: [articles.element, related], storyId: id, refresh };

  async function refresh() {
    /** @type {Story & { articles: Article[] }} */
    const story = await read(address(`v1/stories/${encodeURIComponent(id)}`));
    view.eyebrow = `${topicName(story.topic)} · ${say("sourceCount", { count: story.sourceCount })}`;
    view.heading = story.title;
    articles.show(story.articles);
    const fresh = element("div", {}, ...relatedList(story.related));
    if (!fresh.isEqualNode(related)) related.replaceChildren(...fresh.childNodes);
  }
  await refresh();
  return view;
}

/**
 * What the reader follows comes first. What is no longer on offer is listed too, so that it can be unfollowed.
 * @param {Source[]} sources
 * @returns {Followable[]}
 */
function followables(sources) {
  const offered = new Set(sources.map(({ id }) => id));
  const isFollowed = (/** @type {Source} */ source) => Number(followed("sources").includes(source.id));
  const about = say("noLongerCollected");
  /** @type {(kind: Followable["kind"], id: string, name: string) => Followable} */
  const gone = (kind, id, name) => ({ kind, id, name, about });
  return [
    ...followed("topics")
      .filter((slug) => !topics.has(slug))
      .map((slug) => gone("topics", slug, slug)),
    ...followed("sources")
      .filter((id) => !offered.has(id))
      .map((id) => gone("sources", id, say("removedSource"))),
    ...sources
      .sort((a, b) => isFollowed(b) - isFollowed(a))
      .map(
        ({ id, name, topic, host }) =>
          /** @type {Followable} */ ({ kind: "sources", id, name, about: `${topicName(topic)} · ${host}` }),
      ),
  ];
}

async function sourcesView() {
  const plain = (/** @type {string} */ text) =>
    text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
  const { sources } = await read(address("v1/sources"));
  const entries = followables(sources).map((entry) => ({ entry, words: plain(`${entry.name} ${entry.about}`) }));
  const search = element("input", { type: "search", placeholder: say("findSource"), "aria-label": say("findSource") });
  const list = element("ul", { class: "stories" });
  const tally = element("p", { class: "tally", "aria-live": "polite" });

  function filter() {
    const wanted = plain(search.value.trim());
    const found = entries.filter(({ words }) => words.includes(wanted));
    list.replaceChildren(...found.slice(0, MOST_SOURCES_SHOWN).map(({ entry }) => followCard(entry)));
    tally.textContent =
      say("sourceCount", { count: found.length }) +
      (found.length > MOST_SOURCES_SHOWN ? `. ${say("searchForOthers")}` : "");
  }
  search.addEventListener("input", filter);
  filter();
  return { eyebrow: say("publishers"), heading: say("sources"), actions: [search], content: [list, tally] };
}
