// The page of one video or channel. The URL is the only state.

import "../../podium-chart.js";
import { Refusal, viewsIn } from "../../chart/api.js";
import { element, setAttribute, setText } from "../../chart/dom.js";
import { Poller } from "../../chart/poller.js";
import { WINDOWS } from "../../chart/words.js";
import { recordChoices } from "../back-button.js";
import { byId } from "../by-id.js";
import { pageWords, speak } from "../language.js";
import { offerSorted } from "../picker.js";
import { CountriesCard } from "./countries-card.js";
import { readReport } from "./report.js";
import { historyUrl, parseState, urlOf } from "./state.js";
import { Subject } from "./subject.js";
import { ViewsCard } from "./views-card.js";

const REFRESH_MILLIS = 15_000;

/** @typedef {import("./report.js").Report} Report */

const current = () => parseState(location.search);
const id = current().video || current().channel;
const subject = new Subject(id);
const views = new ViewsCard();
const countries = new CountriesCard();
const chart = document.createElement("podium-chart");
const tiles = WINDOWS.map((window) => ({
  window,
  tab: element("input", { type: "radio", name: "window", value: window }),
  count: element("strong"),
}));
/** @type {Poller<Report>} */
const poller = new Poller(show);
/** @type {Report | null} Stays, dimmed, while the next is on its way. */
let latest = null;

function read() {
  const state = current();
  if (id) {
    poller.follow({
      question: JSON.stringify(state),
      read: (signal) => readReport(state, signal),
      refreshMillis: REFRESH_MILLIS,
      isResting: document.hidden,
    });
  }
  show();
}

function show() {
  const state = current();
  const words = pageWords();
  latest = poller.answer ?? latest;
  const report = poller.answer ?? (poller.failure ? null : latest);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.classList.toggle("vacant", !id);
  for (const part of ["windows", "views", "countries"]) {
    setAttribute(byId(part), "aria-busy", String(!poller.answer && !poller.failure));
  }
  setText(byId("notice"), notice(words));
  subject.show(state, latest?.counts ?? {}, words);
  for (const { window, tab, count } of tiles) {
    tab.checked = window === state.window;
    setText(count, report ? words.number(viewsIn(report.counts, window)) : "…");
  }
  const picker = /** @type {HTMLSelectElement} */ (byId("country"));
  const codes = latest?.countries.flatMap(({ country }) => country ?? []) ?? [];
  offerSorted(picker, codes, state.country, (code) => words.place(code), words.language);
  views.show(report, words);
  countries.show(report, state.country, words);
  if (state.channel) showVideos(state, words);
}

/** @param {import("../../chart/words.js").Words} words */
function notice(words) {
  const { failure, answer } = poller;
  if (!id) return words.say("history.noSubject");
  if (failure instanceof Refusal) return words.say("notice.refused", { reason: failure.message });
  return failure ? words.say(answer ? "history.downWithNumbers" : "notice.down") : "";
}

/**
 * @param {import("./state.js").State} state
 * @param {import("../../chart/words.js").Words} words
 */
function showVideos(state, words) {
  const { channel, window, country } = state;
  const attributes = { channel, window, country, "video-url": historyUrl("video", state) };
  for (const [name, value] of Object.entries(attributes)) setAttribute(chart, name, value || null);
  if (!chart.isConnected) byId("videos").append(chart);
  byId("videos").hidden = false;
  setText(byId("videos-heading"), words.say(`heading.${window}`));
  const query = urlOf(state).searchParams;
  query.set("window", window);
  setAttribute(byId("whole-chart"), "href", `./?${query}`);
}

for (const { window, tab, count } of tiles) {
  byId("windows").append(element("label", {}, tab, element("bdi", { "data-words": `window.${window}` }), " ", count));
}
history.replaceState(history.state, "", urlOf(current()));
speak(show);
read();

const controls = /** @type {HTMLFormElement} */ (byId("controls"));
recordChoices(controls, (name, value) => urlOf({ ...current(), [name]: value }), read);
addEventListener("popstate", read);
addEventListener("online", read);
document.addEventListener("visibilitychange", read);
