// What the chart says, in the language of the page around it.

import { FILTERS } from "./api.js";
import { en } from "./languages/en.js";
import { vi } from "./languages/vi.js";
import { parsePeriod } from "./periods.js";

/**
 * @typedef {keyof typeof en} Key
 * @typedef {Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }} PluralForms
 * @typedef {Partial<Record<Key, string | PluralForms>>} Phrases
 * @typedef {typeof WINDOWS[number]} WindowName
 */

/** Shortest first, wherever they are shown. */
export const WINDOWS = /** @type {const} */ (["1h", "1d", "7d", "30d", "all"]);

/** @type {[Intl.RelativeTimeFormatUnit, seconds: number][]} */
const TIME_UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** @type {Record<import("./periods.js").Unit, Intl.DateTimeFormatOptions>} */
const PERIOD_FORMATS = {
  day: { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  week: { year: "numeric", month: "short", day: "numeric" },
  month: { year: "numeric", month: "long" },
  year: { year: "numeric" },
};

/** @type {Map<string, Phrases>} */
const languages = new Map(Object.entries({ en, vi }));
/** @type {Map<string, Words>} */
const wordsByTag = new Map();
const additions = new EventTarget();

/**
 * Adds a language, or changes phrases of one that is there. A phrase that is left out stays English.
 * @param {string} tag such as "de" or "pt-BR"
 * @param {Phrases} phrases
 */
export function addLanguage(tag, phrases) {
  const language = canonical(tag);
  if (!language) throw new RangeError(`"${tag}" is not a language tag, such as de or pt-BR.`);
  for (const [key, phrase] of Object.entries(phrases)) {
    if (!Object.hasOwn(en, key)) console.warn(`Podium: there is no phrase "${key}" to translate.`);
    if (typeof phrase !== "string" && typeof phrase?.other !== "string") {
      throw new TypeError(`The phrase "${key}" must be text, or plural forms that include "other".`);
    }
  }
  languages.set(language, { ...languages.get(language), ...phrases });
  wordsByTag.clear();
  additions.dispatchEvent(new Event("add"));
}

export function knownLanguages() {
  return [...languages.keys()];
}

/**
 * The languages that have phrases for a tag, the closest first: "pt-BR" and then "pt".
 * @param {string} tag
 */
export function languagesFor(tag) {
  const parts = canonical(tag).split("-");
  return parts.map((_, cut) => parts.slice(0, parts.length - cut).join("-")).filter((each) => languages.has(each));
}

/**
 * The words for an element's language. They are the same object for as long as they say the same.
 * @param {Element} target
 * @returns {Words}
 */
export function wordsOf(target) {
  const tag = target.closest("[lang]")?.getAttribute("lang") ?? null;
  const root = target.getRootNode();
  if (tag === null && root instanceof ShadowRoot) return wordsOf(root.host);
  const words = wordsByTag.get(tag ?? "") ?? new Words(canonical(tag ?? ""));
  wordsByTag.set(tag ?? "", words);
  return words;
}

/**
 * Calls back whenever the words of some element may have changed.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function watchLanguage(listener, signal) {
  const observer = new MutationObserver(listener);
  observer.observe(document, { subtree: true, attributeFilter: ["lang"] });
  signal?.addEventListener("abort", () => observer.disconnect());
  additions.addEventListener("add", listener, { signal });
}

export class Words {
  /** @type {Phrases} */
  #phrases;
  #locale;
  #dateLocale;
  /** @type {Map<string, Intl.DateTimeFormat>} A table of days would spend its time making these. */
  #dates = new Map();
  #numbers;
  #plurals;
  #regions;
  #ages;

  /** @param {string} tag the page's language, or empty */
  constructor(tag) {
    const known = languagesFor(tag);
    /** The language that the phrases are in. */
    this.language = known[0] ?? "en";
    this.#phrases = Object.assign({}, en, ...known.reverse().map((each) => languages.get(each)));
    // Plain English is read the world over, so it says nothing of how its reader writes numbers.
    this.#locale = tag && tag !== "en" ? tag : undefined;
    // But the name of a month has to be English.
    this.#dateLocale = this.#locale ?? navigator.languages.find((each) => /^en-[A-Z]{2}$/.test(each)) ?? "en";
    this.#numbers = new Intl.NumberFormat(this.#locale);
    this.#plurals = new Intl.PluralRules(this.language);
    this.#regions = new Intl.DisplayNames(this.language, { type: "region" });
    this.#ages = new Intl.RelativeTimeFormat(this.language);
  }

  /**
   * @param {Key} key
   * @param {Record<string, string | number>} [values] for the phrase's {names}
   */
  say(key, values = {}) {
    return this.phrase(key, Number(values.count)).replace(/\{(\w+)\}/g, (whole, name) => {
      const value = values[name] ?? whole;
      return typeof value === "number" ? this.number(value) : value;
    });
  }

  /**
   * The plural form for the count, with its {names} still in it.
   * @param {Key} key
   * @param {number} count
   */
  phrase(key, count) {
    const phrase = this.#phrases[key] ?? "";
    return typeof phrase === "string" ? phrase : (phrase[this.#plurals.select(count)] ?? phrase.other);
  }

  /**
   * @param {number} value
   * @param {Intl.NumberFormatOptions} [options]
   */
  number(value, options) {
    return options ? value.toLocaleString(this.#locale, options) : this.#numbers.format(value);
  }

  /**
   * @param {number | Date} time
   * @param {Intl.DateTimeFormatOptions} options
   * @param {Date} [end] makes it a range
   */
  date(time, options, end) {
    const key = JSON.stringify(options);
    // Podium's months and years are Gregorian, whatever calendar the language prefers.
    const format =
      this.#dates.get(key) ?? new Intl.DateTimeFormat(this.#dateLocale, { ...options, calendar: "gregory" });
    this.#dates.set(key, format);
    return end ? format.formatRange(time, end) : format.format(time);
  }

  /** @param {string} instant ISO 8601 */
  time(instant) {
    return new Date(instant).toLocaleString(this.#locale, { dateStyle: "medium", timeStyle: "short" });
  }

  /** @param {number} millis */
  ago(millis) {
    const seconds = Math.max(1, Math.round(millis / 1000));
    const [unit, unitSeconds] = TIME_UNITS.find(([, each]) => seconds >= 2 * each) ?? ["second", 1];
    return this.#ages.format(-Math.floor(seconds / unitSeconds), unit);
  }

  /** @param {string | null} country two capital letters; empty or null for the world */
  place(country) {
    return country ? (this.#regions.of(country) ?? country) : this.say("place.world");
  }

  /** @param {string} name a region's, in capitals */
  region(name) {
    return name === "EU" ? this.place(name) : name;
  }

  /** @param {string} category as the API gives it, in lower case */
  category(category) {
    return category.replace(/^./u, (first) => first.toLocaleUpperCase(this.language));
  }

  /**
   * @param {typeof FILTERS[number]} name
   * @param {string} value
   */
  filter(name, value) {
    if (name === "region" || name === "category") return this[name](value);
    return this.say(`filter.${name}`, name === "publishedWithin" ? { count: parseInt(value) } : { name: value });
  }

  /**
   * Its place, and each of its filters.
   * @param {import("./api.js").ListName} list
   */
  scope({ country, filter = {} }) {
    const filters = FILTERS.flatMap((name) => (filter[name] ? this.filter(name, filter[name]) : []));
    return [...(filter.region ? [] : [this.place(country)]), ...filters].join(" · ");
  }

  /** @param {import("./api.js").ListName} list */
  heading({ window = "1d", period: name }) {
    if (!name) return this.say(`heading.${window}`);
    const period = parsePeriod(name);
    if (!period) return this.say("window.past");
    const { unit, first, last } = period;
    const date = this.date(first, { ...PERIOD_FORMATS[unit], timeZone: "UTC" }, unit === "week" ? last : undefined);
    return this.say(`heading.${unit}`, { date });
  }

  /** @param {import("./api.js").ListName} list */
  listName(list) {
    return `${this.heading(list)} · ${this.scope(list)}`;
  }
}

/**
 * Empty for what is no language tag. Pages also write "vi_VN".
 * @param {string} tag
 */
function canonical(tag) {
  try {
    return Intl.getCanonicalLocales(tag.trim().replaceAll("_", "-"))[0] ?? "";
  } catch {
    return "";
  }
}
