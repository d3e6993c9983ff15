// Connects the page's controls, its URL and the chart. The URL is the only state.

import "../podium-chart.js";
import { Api, FILTERS, attributeOf } from "../chart/api.js";
import { element, setAttribute, setText } from "../chart/dom.js";
import { WINDOWS } from "../chart/words.js";
import { keepScroll, recordChoices } from "./back-button.js";
import { byId } from "./by-id.js";
import { showFilters } from "./filters.js";
import { historyUrl } from "./history/state.js";
import { pageWords, speak } from "./language.js";
import { offer } from "./picker.js";
import { curlSnippet, embedSnippet, showSnippet, trackSnippet } from "./snippets.js";
import { DEFAULTS, parseState, urlOf, windowAround } from "./state.js";
import { Stepper } from "./stepper.js";

const TABS = ["trending", ...WINDOWS, "past"];
const FIRST_PERIOD = "last-week";
const LENGTHS = [10, 25, 50, 100, 1000];
const CHOICES_MILLIS = 5000;

const chart = /** @type {import("../podium-chart.js").PodiumChart} */ (byId("chart"));
const controls = /** @type {HTMLFormElement} */ (byId("controls"));
const lengthPicker = /** @type {HTMLSelectElement} */ (byId("k"));
const tabs = TABS.map((value) => element("input", { type: "radio", name: "window", value }));
const stepper = new Stepper(byId("periods"), (period) => choose("period", period));
const current = () => parseState(location.search);

/** @type {Parameters<typeof showFilters>[1]} */
let choices = { countries: [], regions: [], categories: [] };

async function loadChoices() {
  const window = windowAround(current());
  // The chart says so when the API is down, and the pickers keep what they have.
  const found = await Api.at()
    .choices(window)
    .catch(() => choices);
  if (window !== windowAround(current())) return;
  choices = found;
  showFilters(current(), choices);
}

/**
 * A list is of a country or of a region, and of a window or of a period, so choosing one drops the other.
 * @param {string} name
 * @param {string} value
 * @returns {URL}
 */
function urlWith(name, value) {
  if (name === "unit" || name === "date") return urlWith("period", stepper.chosen(name, value));
  if (name === "window" && value === "past") return urlWith("period", FIRST_PERIOD);
  const place = name === "country" || name === "region" ? { country: "", region: "" } : {};
  const span = name === "window" || name === "period" ? { window: DEFAULTS.window, period: "" } : {};
  return urlOf({ ...current(), ...place, ...span, [name]: value });
}

function show() {
  const state = current();
  const words = pageWords();
  for (const [name, value] of Object.entries(state)) setAttribute(chart, attributeOf(name), value || null);
  for (const kind of /** @type {const} */ (["video", "channel"])) {
    setAttribute(chart, `${kind}-url`, historyUrl(kind, { ...state, window: windowAround(state) }));
  }
  // Posting a view would not fill these lists.
  const isNarrow = state.period || state.window === "trending" || FILTERS.some((name) => state[name]);
  byId("first-view").slot = isNarrow ? "unused" : "empty";
  for (const tab of tabs) tab.checked = tab.value === (state.period ? "past" : state.window);
  showFilters(state, choices);
  const lengths = [...new Set([...LENGTHS, Number(state.k)])].sort((a, b) => a - b);
  offer(lengthPicker, lengths.map(String), (k) => words.say("page.top", { count: Number(k) }), state.k);
  showName();
  showSnippet("embed", embedSnippet(state));
  showSnippet("track", trackSnippet("my-video"));
  showSnippet("curl", curlSnippet(state));
}

/** Only its chart tells which period a name such as "last-week" means. */
function showName() {
  const state = current();
  const words = pageWords();
  const name = { ...state, period: chart.list?.period ?? state.period, filter: state };
  stepper.show(state.period, chart.list);
  setText(byId("place"), words.scope(name));
  setText(byId("heading"), words.heading(name));
  document.title = `${words.listName(name)} · Podium`;
}

function showAll() {
  show();
  void loadChoices();
}

for (const tab of tabs) {
  byId("windows").append(element("label", {}, tab, element("bdi", { "data-words": `window.${tab.value}` })));
}
history.replaceState(history.state, "", urlOf(current()));
keepScroll(chart);
speak(show);
void loadChoices();

const choose = recordChoices(controls, urlWith, showAll);
chart.addEventListener("podium-list", showName);
chart.addEventListener("podium-open", () => {
  history.replaceState({ scrollY }, "", urlOf({ ...current(), video: chart.getAttribute("video") ?? "" }));
  showFilters(current(), choices);
});
addEventListener("popstate", showAll);
setInterval(() => document.hidden || chart.hasAttribute("paused") || loadChoices(), CHOICES_MILLIS);
