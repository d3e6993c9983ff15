// Connects the page's controls, its URL and the chart. The URL is the only state.

import "../podium-chart.js";
import { Api } from "../chart/api.js";
import { element, setAttribute, setText } from "../chart/dom.js";
import { WINDOWS } from "../chart/words.js";
import { keepScroll, recordChoices } from "./history.js";
import { pageWords, speak } from "./language.js";
import { offer } from "./picker.js";
import { curlSnippet, embedSnippet, showSnippet, trackSnippet } from "./snippets.js";
import { parseState, urlOf } from "./state.js";

const LENGTHS = [10, 25, 50, 100, 1000];
const COUNTRIES_MILLIS = 5000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chart = /** @type {import("../podium-chart.js").PodiumChart} */ (byId("chart"));
const controls = /** @type {HTMLFormElement} */ (byId("controls"));
const countryPicker = /** @type {HTMLSelectElement} */ (byId("country"));
const lengthPicker = /** @type {HTMLSelectElement} */ (byId("k"));
const windowTabs = WINDOWS.map((value) => element("input", { type: "radio", name: "window", value }));
const current = () => parseState(location.search);

/** @type {string[]} */
let countries = [];

function showCountries() {
  const { country } = current();
  const words = pageWords();
  const codes = [...new Set([...countries, country])].filter(Boolean);
  codes.sort((a, b) => words.place(a).localeCompare(words.place(b), words.language));
  offer(countryPicker, ["", ...codes], (code) => words.place(code), country);
}

async function loadCountries() {
  const { window } = current();
  // The chart says so when the API is down, and the picker keeps what it has.
  const found = await Api.at()
    .countries(window)
    .catch(() => countries);
  if (window !== current().window) return;
  countries = found;
  showCountries();
}

function show() {
  const state = current();
  const words = pageWords();
  for (const [name, value] of Object.entries(state)) setAttribute(chart, name, value || null);
  for (const tab of windowTabs) tab.checked = tab.value === state.window;
  showCountries();
  const lengths = [...new Set([...LENGTHS, Number(state.k)])].sort((a, b) => a - b);
  offer(lengthPicker, lengths.map(String), (k) => words.say("page.top", { count: Number(k) }), state.k);
  setText(byId("place"), words.place(state.country));
  setText(byId("heading"), words.say(`heading.${state.window}`));
  document.title = `${words.listName(state)} · Podium`;
  showSnippet("embed", embedSnippet(state));
  showSnippet("track", trackSnippet("my-video"));
  showSnippet("curl", curlSnippet(state));
}

function showAll() {
  show();
  void loadCountries();
}

for (const tab of windowTabs) {
  byId("windows").append(element("label", {}, tab, element("bdi", { "data-words": `window.${tab.value}` })));
}
history.replaceState(history.state, "", urlOf(current()));
keepScroll(chart);
speak(show);
void loadCountries();

recordChoices(controls, (name, value) => urlOf({ ...current(), [name]: value }), showAll);
chart.addEventListener("podium-open", () => {
  history.replaceState({ scrollY }, "", urlOf({ ...current(), video: chart.getAttribute("video") ?? "" }));
});
addEventListener("popstate", showAll);
setInterval(() => document.hidden || chart.hasAttribute("paused") || loadCountries(), COUNTRIES_MILLIS);
