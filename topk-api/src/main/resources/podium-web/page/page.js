// Connects the page's controls, its URL and the chart. The URL is the only state.

import "../podium-chart.js";
import { readCountries } from "../chart/api.js";
import { setAttribute, setText } from "../chart/dom.js";
import { heading, number, place } from "../chart/words.js";
import { curlSnippet, embedSnippet, showSnippet, trackSnippet } from "./snippets.js";
import { parseState, urlOf } from "./state.js";

const LENGTHS = [10, 25, 50, 100, 1000];
const COUNTRIES_MILLIS = 5000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chart = byId("chart");
const controls = /** @type {HTMLFormElement} */ (byId("controls"));
const windowTabs = /** @type {RadioNodeList} */ (controls.elements.namedItem("window"));
const countryPicker = /** @type {HTMLSelectElement} */ (byId("country"));
const lengthPicker = /** @type {HTMLSelectElement} */ (byId("k"));
const current = () => parseState(location.search);

/** @type {string[]} */
let countries = [];

/**
 * Leaves equal options alone, since replacing them would disturb an open picker.
 * @param {HTMLSelectElement} picker
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @param {string} chosen
 */
function offer(picker, values, label, chosen) {
  if (values.join() !== [...picker.options].map((option) => option.value).join() || !picker.length) {
    picker.replaceChildren(...values.map((value) => new Option(label(value), value)));
  }
  if (picker.value !== chosen) picker.value = chosen;
}

function showCountries() {
  const { country } = current();
  const codes = [...new Set([...countries, country])].filter(Boolean);
  codes.sort((a, b) => place(a).localeCompare(place(b), "en"));
  offer(countryPicker, ["", ...codes], place, country);
}

async function loadCountries() {
  const { window } = current();
  // The chart says so when the API is down, and the picker keeps what it has.
  const found = await readCountries(window).catch(() => countries);
  if (window !== current().window) return;
  countries = found;
  showCountries();
}

function show() {
  const state = current();
  for (const [name, value] of Object.entries(state)) setAttribute(chart, name, value || null);
  windowTabs.value = state.window;
  showCountries();
  const lengths = [...new Set([...LENGTHS, Number(state.k)])].sort((a, b) => a - b);
  offer(lengthPicker, lengths.map(String), (k) => `Top ${number(Number(k))}`, state.k);
  setText(byId("place"), place(state.country));
  setText(byId("heading"), heading(state.window));
  document.title = `${heading(state.window)} · ${place(state.country)} · Podium`;
  showSnippet("embed", embedSnippet(state));
  showSnippet("track", trackSnippet("my-video"));
  showSnippet("curl", curlSnippet(state));
}

function showAll() {
  show();
  void loadCountries();
}

controls.addEventListener("change", () => {
  const chosen = { window: windowTabs.value, country: countryPicker.value, k: lengthPicker.value };
  history.pushState(null, "", urlOf({ ...current(), ...chosen }));
  showAll();
});
chart.addEventListener("podium-open", () => {
  history.replaceState(null, "", urlOf({ ...current(), video: chart.getAttribute("video") ?? "" }));
});
addEventListener("popstate", showAll);
setInterval(() => document.hidden || chart.hasAttribute("paused") || loadCountries(), COUNTRIES_MILLIS);

history.replaceState(null, "", urlOf(current()));
showAll();
