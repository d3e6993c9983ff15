// Connects the page's controls, its URL and the chart. The URL is the only state.

import "../podium-chart.js";
import { Api, FILTERS, attributeOf } from "../chart/api.js";
import { element, setAttribute, setText } from "../chart/dom.js";
import { WINDOWS } from "../chart/words.js";
import { showFilters } from "./filters.js";
import { keepScroll, recordChoices } from "./back-button.js";
import { pageWords, speak } from "./language.js";
import { offer } from "./picker.js";
import { curlSnippet, embedSnippet, showSnippet, trackSnippet } from "./snippets.js";
import { NO_FILTER, parseState, urlOf } from "./state.js";

const LENGTHS = [10, 25, 50, 100, 1000];
const CHOICES_MILLIS = 5000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chart = /** @type {import("../podium-chart.js").PodiumChart} */ (byId("chart"));
const controls = /** @type {HTMLFormElement} */ (byId("controls"));
const lengthPicker = /** @type {HTMLSelectElement} */ (byId("k"));
const windowTabs = WINDOWS.map((value) => element("input", { type: "radio", name: "window", value }));
const current = () => parseState(location.search);

/** @type {Parameters<typeof showFilters>[1]} */
let choices = { countries: [], regions: [], categories: [] };

async function loadChoices() {
  const { window } = current();
  // The chart says so when the API is down, and the pickers keep what they have.
  const found = await Api.at()
    .choices(window)
    .catch(() => choices);
  if (window !== current().window) return;
  choices = found;
  showFilters(current(), choices);
}

/**
 * A list is of a country or of a region, so choosing one drops the other.
 * @param {string} name
 * @param {string} value
 */
function urlWith(name, value) {
  const place = name === "country" || name === "region" ? { country: "", region: "" } : {};
  return urlOf({ ...current(), ...place, [name]: value });
}

function show() {
  const state = current();
  const words = pageWords();
  for (const [name, value] of Object.entries(state)) setAttribute(chart, attributeOf(name), value || null);
  const channelUrl = urlOf({ ...state, ...NO_FILTER, region: state.region, exclude: state.exclude, video: "" });
  setAttribute(
    chart,
    "channel-url",
    `${channelUrl.pathname}${channelUrl.search}${channelUrl.search ? "&" : "?"}channel={channel}`,
  );
  // Posting a view would not fill a filtered list.
  byId("first-view").slot = FILTERS.some((name) => state[name]) ? "unused" : "empty";
  for (const tab of windowTabs) tab.checked = tab.value === state.window;
  showFilters(state, choices);
  const lengths = [...new Set([...LENGTHS, Number(state.k)])].sort((a, b) => a - b);
  offer(lengthPicker, lengths.map(String), (k) => words.say("page.top", { count: Number(k) }), state.k);
  setText(byId("place"), words.scope({ ...state, filter: state }));
  setText(byId("heading"), words.say(`heading.${state.window}`));
  document.title = `${words.listName({ ...state, filter: state })} · Podium`;
  showSnippet("embed", embedSnippet(state));
  showSnippet("track", trackSnippet("my-video"));
  showSnippet("curl", curlSnippet(state));
}

function showAll() {
  show();
  void loadChoices();
}

for (const tab of windowTabs) {
  byId("windows").append(element("label", {}, tab, element("bdi", { "data-words": `window.${tab.value}` })));
}
history.replaceState(history.state, "", urlOf(current()));
keepScroll(chart);
speak(show);
void loadChoices();

recordChoices(controls, urlWith, showAll);
chart.addEventListener("podium-open", () => {
  history.replaceState({ scrollY }, "", urlOf({ ...current(), video: chart.getAttribute("video") ?? "" }));
  showFilters(current(), choices);
});
addEventListener("popstate", showAll);
setInterval(() => document.hidden || chart.hasAttribute("paused") || loadChoices(), CHOICES_MILLIS);
