// The rules that the pages' URLs share.

import { WINDOWS } from "../chart/words.js";
import { COUNTRIES } from "./countries.js";

const ALIASES = new Map([
  ["24h", "1d"],
  ["1mo", "30d"],
  ["1w", "7d"],
  ["UK", "GB"],
]);

/** @param {string | null} text */
export function parseWindow(text) {
  const name = canonical(text?.toLowerCase());
  return WINDOWS.find((each) => each === name);
}

/**
 * Empty for the world, and for what is no country.
 * @param {string | null} text
 */
export function parseCountry(text) {
  const code = canonical(text?.toUpperCase());
  return COUNTRIES.has(code) ? code : "";
}

/**
 * This page's URL for a state, without the defaults.
 * @template {Record<string, string>} State
 * @param {State} defaults
 * @param {State} state
 */
export function urlWithout(defaults, state) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(state)) {
    if (value === defaults[name]) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url;
}

function canonical(value = "") {
  return ALIASES.get(value) ?? value;
}
