// A feed that the reader pages through, and that stays true while it is open.

import { element } from "../chart/dom.js";
import { address, read, refusalOf } from "./api.js";
import { storyCard } from "./cards.js";
import { LiveList } from "./live-list.js";
import { told } from "./notice.js";
import { say } from "./words.js";

/** @import { Feed, Story } from "./api.js" */
/** @import { View } from "./views.js" */

const IDS_PER_REQUEST = 100;

/**
 * @param {Pick<View, "eyebrow" | "heading" | "actions">} title
 * @param {(cursor: string) => Promise<Feed>} page
 * @param {import("./words.js").Phrase} whenEmpty
 */
export async function feedView(title, page, whenEmpty) {
  /** @type {LiveList<Story>} */
  const list = new LiveList(element("ol", { class: "stories feed" }), (story, place) => storyCard(story, place === 0));
  const more = element("button", { type: "button" }, say("moreStories"));
  /** @type {View} */
  const view = { ...title, content: [list.element, more], refresh };
  let cursor = "";

  /** @param {Feed} feed */
  function append(feed) {
    list.show(withoutRepeats([...list.items, ...feed.stories]));
    cursor = feed.nextCursor ?? "";
    more.hidden = !cursor;
    view.waiting = list.items.length === 0;
    view.status = view.waiting ? say(whenEmpty) : feed.personal === false ? say("fellBack") : "";
  }

  async function refresh() {
    if (list.items.length === 0) return append(await page(""));
    const now = await lookUp(list.items.flatMap((story) => [story, ...story.related]).map(({ id }) => id));
    list.show(withoutRepeats(list.items.flatMap((story) => updated(story, now))));
  }

  more.addEventListener(
    "click",
    told(async () => {
      const before = list.items.length;
      // After a long pause the order is gone. The new one is read from its start, up to the first story that is not here.
      append(
        await page(cursor).catch((failure) => (refusalOf(failure).status === 410 ? page("") : Promise.reject(failure))),
      );
      while (cursor && list.items.length === before) append(await page(cursor));
      list.focus(Math.min(before, list.items.length - 1));
    }),
  );
  append(await page(""));
  return view;
}

/**
 * Each story as it is now, or null if it has gone.
 * @param {string[]} ids
 */
async function lookUp(ids) {
  /** @type {Map<string | undefined, Story | null>} */
  const now = new Map(ids.map((id) => [id, null]));
  for (let from = 0; from < ids.length; from += IDS_PER_REQUEST) {
    /** @type {Feed} */
    const answer = await read(address("v1/stories", { ids: ids.slice(from, from + IDS_PER_REQUEST).join() }));
    for (const { askedId, ...story } of answer.stories) now.set(askedId, story);
  }
  return now;
}

/**
 * If the story has gone, the first that was folded under it takes its place.
 * @param {Story} story
 * @param {Map<string | undefined, Story | null>} now it lacks those that were appended while it was being read
 * @returns {Story[]}
 */
function updated(story, now) {
  const [head, ...related] = [story, ...story.related]
    .filter(({ id }) => now.get(id) !== null)
    .map((each) => ({ ...each, ...now.get(each.id) }));
  return head ? [{ ...head, related }] : [];
}

/**
 * Stories merge, and a new order lists again what an old one did.
 * @param {Story[]} stories
 * @returns {Story[]}
 */
function withoutRepeats(stories) {
  const shown = new Set();
  return stories.flatMap((story) => {
    const [head, ...related] = [story, ...story.related].filter(({ id }) => !shown.has(id) && shown.add(id));
    return head ? [{ ...head, related }] : [];
  });
}
