// Puts a view on the page, with the header and the sections around it.

import { setAttribute, setText } from "../chart/dom.js";
import { isSignedIn, readerName } from "./account.js";
import { languageOf, routeLink } from "./cards.js";
import { byId } from "./notice.js";
import { showFollows } from "./reader.js";
import { topics } from "./topics.js";
import { ago, language, say } from "./words.js";

/** @import { View } from "./views.js" */
/** @import { Phrase } from "./words.js" */

/** The parts of index.html that name a phrase. */
export function translate() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) {
    setText(node, say(/** @type {Phrase} */ (node.getAttribute("data-say"))));
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(/** @type {Phrase} */ (node.getAttribute("data-label")));
  }
}

export function drawAccount() {
  setText(byId("reader"), isSignedIn() ? say("signedInAs", { name: readerName() }) : "");
  setText(byId("account"), say(isSignedIn() ? "signOut" : "signIn"));
}

export function drawSections() {
  const focused = byId("sections").querySelector(":focus")?.getAttribute("href");
  const links = [
    routeLink({}, say("topStories")),
    routeLink({ view: "for-you" }, say("forYou")),
    routeLink({ view: "most-read" }, say("mostRead")),
    routeLink({ view: "sources" }, say("sources")),
    ...[...topics].map(([slug, name]) => routeLink({ topic: slug }, name)),
  ];
  byId("sections").replaceChildren(...links);
  links.find((link) => link.href === focused)?.focus();
  markSection();
}

function markSection() {
  const sections = byId("sections");
  for (const link of sections.querySelectorAll("a")) {
    setAttribute(link, "aria-current", link.search === location.search ? "page" : null);
    if (link.search === location.search) {
      sections.scrollLeft = link.offsetLeft - (sections.clientWidth - link.offsetWidth) / 2;
    }
  }
}

/** @param {View} view */
export function draw(view) {
  byId("actions").replaceChildren(...(view.actions ?? []));
  byId("content").replaceChildren(...(view.content ?? []));
  drawTexts(view);
  showFollows();
  markSection();
}

/** @param {View} view */
export function drawTexts(view) {
  document.title = `${view.heading} · Podium News`;
  setText(byId("eyebrow"), view.eyebrow);
  setText(byId("heading"), view.heading);
  const { dir, lang } = languageOf(view.heading);
  Object.assign(byId("heading"), { dir, lang: lang || (view.storyId ? "" : language) });
  setText(byId("status"), view.status ?? "");
  for (const time of document.querySelectorAll("time")) setText(time, ago(time.dateTime));
}
