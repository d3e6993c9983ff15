// Stories, articles and sources as elements.

import { element } from "../chart/dom.js";
import { counted, span } from "./words.js";
import { address, session } from "./api.js";
import { followButton, report } from "./reader.js";

/** @import { Article, Source, Story } from "./api.js" */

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
  const href = address(`r/${articleId}`, { s: session });
  const link = element("a", { href, target: "_blank", rel: "noopener" }, text);
  link.addEventListener("click", () => report("click", storyId));
  link.addEventListener("auxclick", (event) => event.button === 1 && report("click", storyId));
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
  const millis = Date.now() - Date.parse(time);
  const title = new Date(time).toLocaleString();
  return element("time", { datetime: time, title }, millis < 120_000 ? "Just now" : `${span(millis)} ago`);
}

/**
 * @param {Story} story
 * @param {string} topicName
 * @param {boolean} leads whether it is the first of its feed
 */
export function storyCard(story, topicName, leads) {
  const note = story.why ?? (story.clicks === undefined ? "" : counted(story.clicks, "click"));
  const language = languageOf(story.title + story.summary);
  const facts = element(
    "p",
    { class: "facts" },
    element("span", { class: "sources" }, counted(story.sourceCount, "source")),
    publisherLink(story.id, story.articleId, `${story.source} ↗`),
    age(story.publishedAt),
  );
  const text = element(
    "div",
    {},
    element(
      "p",
      { class: "facts" },
      routeLink({ topic: story.topic }, topicName),
      element("span", { class: "why" }, note),
    ),
    element("h2", language, routeLink({ story: story.id }, story.title)),
    element("p", { class: "lead", ...language }, story.summary),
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

/**
 * @param {Source} source
 * @param {string} topicName
 */
export function sourceCard(source, topicName) {
  const name = element("h2", languageOf(source.name), source.name);
  return element(
    "li",
    { class: "card byline" },
    element("div", {}, name, element("p", {}, `${topicName} · ${source.host}`)),
    followButton("sources", source.id, `${source.name}, ${topicName}`),
  );
}
