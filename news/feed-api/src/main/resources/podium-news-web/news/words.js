// What the page says, in the first of the browser's languages that it has.

import { en } from "./languages/en.js";
import { vi } from "./languages/vi.js";

/** @typedef {keyof typeof en} Phrase */

/** @type {[Intl.RelativeTimeFormatUnit, seconds: number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

const locale = navigator.languages.find((tag) => /^(en|vi)\b/.test(tag)) ?? "en";
export const language = locale.slice(0, 2);
const phrases = language === "vi" ? vi : en;
const ages = new Intl.RelativeTimeFormat(locale);
const regions = new Intl.DisplayNames(locale, { type: "region" });

/**
 * @param {Phrase} key
 * @param {Record<string, string | number>} [values] for the phrase's {names}
 */
export function say(key, values = {}) {
  const phrase = phrases[key];
  const form = typeof phrase === "string" ? phrase : phrase[values.count === 1 ? "one" : "other"];
  return form.replace(/\{(\w+)\}/g, (whole, name) => (values[name] ?? whole).toLocaleString(locale));
}

/** @param {string} instant ISO 8601 */
export function ago(instant) {
  const seconds = (Date.now() - Date.parse(instant)) / 1000;
  const found = UNITS.find(([, each]) => seconds >= 2 * each);
  return found ? ages.format(-Math.floor(seconds / found[1]), found[0]) : say("justNow");
}

/** @param {string} instant ISO 8601 */
export function fullTime(instant) {
  return new Date(instant).toLocaleString(locale);
}

/** @param {import("./api.js").Story} story */
export function reasonFor({ reason, reasonSubject = "" }) {
  if (reason !== "popular" && reason !== "local") return reason ? say(reason, { subject: reasonSubject }) : "";
  return say(reason, { subject: (reasonSubject && regions.of(reasonSubject)) || say("yourCountry") });
}
