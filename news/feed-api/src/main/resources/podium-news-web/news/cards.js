// Stories, articles and sources as elements.

import { element } from "../chart/dom.js";
import { address, session } from "./api.js";
import { followButton, report } from "./reader.js";
import { topicName } from "./topics.js";
import { ago, fullTime, reasonFor, say } from "./words.js";

/** @import { Article, Story } from "./api.js" */

const VIETNAMESE = /[đơưẠ-ỹ]/i;

/**
 * Lets the browser pick the font, the line height, the direction and the voice for a publisher's text.
 * @param {string} text
 */
export function languageOf(text) {
  return { dir: "auto", lang: VIETNAMESE.test(text) ? "vi" : "" };
}

/**
 * A link within the page.
 * @param {Record<string, string>} query
 * @param {string} text
 */
export function routeLink(query, text) {
  return element("a", { href: address("news", query), "data-route": "" }, text);
}

/**
 * @param {string} storyId
 * @param {string} articleId
 * @param {string} text
 */
function publisherLink(storyId, articleId, text) {
  const href = () => address(`r/${articleId}`, { s: session() });
  const link = element("a", { href: href(), target: "_blank", rel: "noopener" }, text);
  function clicked() {
    link.href = href();
    report({ type: "click", storyId });
  }
  link.addEventListener("click", clicked);
  link.addEventListener("auxclick", (event) => event.button === 1 && clicked());
  return link;
}

/**
 * @param {string} articleId
 * @param {string | null} imageUrl
 * @param {number} width
 */
function picture(articleId, imageUrl, width) {
  if (!imageUrl) return [];
  const image = element("img", { alt: "", loading: "lazy", src: address(`img/${articleId}`, { w: String(width) }) });
  image.addEventListener("error", () => image.remove());
  return [image];
}

/** @param {string} time */
function age(time) {
  return element("time", { datetime: time, title: fullTime(time) }, ago(time));
}

/** @param {Story[]} stories */
export function relatedList(stories) {
  const items = stories.map(({ id, title, source }) =>
    element("li", languageOf(title), routeLink({ story: id }, title), " ", element("span", {}, source)),
  );
  return items.length
    ? [element("div", { class: "related" }, element("p", {}, say("related")), element("ul", {}, ...items))]
    : [];
}

/**
 * @param {Story} story
 * @param {boolean} leads whether it is the first of its feed
 */
export function storyCard(story, leads) {
  const note = story.clicks === undefined ? reasonFor(story) : say("clickCount", { count: story.clicks });
  const language = languageOf(story.title + story.summary);
  const facts = element(
    "p",
    { class: "facts" },
    element("span", { class: "sources" }, say("sourceCount", { count: story.sourceCount })),
    publisherLink(story.id, story.articleId, `${story.source} ↗`),
    age(story.publishedAt),
  );
  const text = element(
    "div",
    {},
    element(
      "p",
      { class: "facts" },
      routeLink({ topic: story.topic }, topicName(story.topic)),
      element("span", { class: "why" }, note),
    ),
    element("h2", language, routeLink({ story: story.id }, story.title)),
    element("p", { class: "lead", ...language }, story.summary),
    ...relatedList(story.related),
    facts,
  );
  const image = picture(story.articleId, story.imageUrl, leads ? 1280 : 640);
  return element("li", { class: "card story", "data-story": story.id }, ...image, text);
}

/**
 * @param {string} storyId
 * @param {Article} article
 */
export function articleCard(storyId, article) {
  const language = languageOf(article.title + article.summary);
  const byline = element(
    "p",
    { class: "byline" },
    element("strong", languageOf(article.source), article.source),
    followButton("sources", article.sourceId, article.source),
  );
  const text = element(
    "div",
    {},
    byline,
    element("h2", language, publisherLink(storyId, article.id, article.title)),
    element("p", language, article.summary),
    element("p", { class: "facts" }, age(article.publishedAt)),
  );
  return element("li", { class: "card story" }, ...picture(article.id, article.imageUrl, 640), text);
}

/** @typedef {import("./reader.js").Follow & { name: string, about: string }} Followable */

/** @param {Followable} entry */
export function followCard({ kind, id, name, about }) {
  const text = element("div", {}, element("h2", languageOf(name), name), element("p", {}, about));
  return element("li", { class: "card byline" }, text, followButton(kind, id, `${name}, ${about}`));
}
