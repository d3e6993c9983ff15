import { element, setText, webUrl } from "../../chart/dom.js";
import { fillUrl } from "../../chart/links.js";
import { Thumbnail, thumbnailStyle } from "../../chart/thumbnail.js";
import { byId } from "../by-id.js";
import { historyUrl } from "./state.js";

/** The top of the page, which says what video or channel it is of. */
export class Subject {
  #thumbnail;

  /** @param {string} id */
  constructor(id) {
    this.#thumbnail = new Thumbnail(id);
    document.adoptedStyleSheets = [thumbnailStyle()];
    if (id) byId("subject").prepend(this.#thumbnail.node);
  }

  /**
   * @param {import("./state.js").State} state
   * @param {import("../../chart/api.js").Details} details a video's, once they have come
   * @param {import("../../chart/words.js").Words} words
   */
  show(state, details, words) {
    const name = details.title?.trim() || state.video || state.channel || words.say("history.views");
    const kind = state.video ? words.say("history.video") : state.channel ? words.say("history.channel") : "";
    setText(byId("kind"), kind && `${kind} · ${words.place(state.country)}`);
    setText(byId("heading"), name);
    document.title = `${name} · Podium`;
    this.#thumbnail.node.classList.toggle("round", !state.video);
    this.#thumbnail.show(details.thumbnailUrl);

    const facts = state.video ? factsOf(state, details, words) : [];
    const line = byId("facts");
    if (facts.length !== line.childElementCount || facts.some((fact, i) => !fact.isEqualNode(line.children.item(i)))) {
      line.replaceChildren(...facts);
    }
  }
}

/** @type {(...given: Parameters<Subject["show"]>) => HTMLElement[]} */
function factsOf(state, { title, url, channel, category, publishedAt }, words) {
  const watchUrl = webUrl(url);
  const channelUrl = channel && fillUrl(historyUrl("channel", state), "channel", channel);
  const date = publishedAt && words.date(Date.parse(publishedAt), { dateStyle: "medium" });
  return [
    watchUrl && element("a", { href: watchUrl }, words.say("history.watch")),
    channelUrl && element("a", { href: channelUrl, dir: "auto" }, words.filter("channel", channel)),
    category && element("bdi", {}, words.category(category)),
    date && element("bdi", {}, words.say("history.published", { date })),
    title?.trim() && element("code", { dir: "auto" }, state.video),
  ].flatMap((fact) => fact || []);
}
