// The language of Podium's own pages: the one in the URL, or else the reader's.

import { Api } from "../chart/api.js";
import { setAttribute, setText } from "../chart/dom.js";
import { addLanguage, knownLanguages, languagesFor, wordsOf } from "../chart/words.js";
import { offer } from "./picker.js";

/** @typedef {import("../chart/words.js").Key} Key */

const RIGHT_TO_LEFT = ["Arab", "Hebr", "Thaa", "Nkoo", "Syrc", "Adlm", "Rohg"];

export const pageWords = () => wordsOf(document.documentElement);

/**
 * Keeps the page in its language. An element's data-words names the phrase for its text, and data-label its label's.
 * @param {() => void} showRest called at once, and whenever the words change
 */
export function speak(showRest) {
  const picker = /** @type {HTMLSelectElement} */ (document.getElementById("language"));
  const show = () => {
    translate(picker);
    showRest();
  };
  picker.addEventListener("change", () => {
    const url = new URL(location.href);
    url.searchParams.set("lang", picker.value);
    history.replaceState(history.state, "", url);
    show();
  });
  addEventListener("popstate", () => translate(picker));
  show();
  addServersLanguages().then(show, (error) => console.warn("Podium: cannot add the server's languages.", error));
}

async function addServersLanguages() {
  for (const [tag, phrases] of Object.entries(await Api.at().read("page/languages.json"))) addLanguage(tag, phrases);
}

/** @param {HTMLSelectElement} picker */
function translate(picker) {
  const chosen = languagesFor(new URLSearchParams(location.search).get("lang") ?? "")[0];
  const language = chosen ?? navigator.languages.flatMap(languagesFor)[0] ?? "en";
  const { script = "" } = new Intl.Locale(language).maximize();
  setAttribute(document.documentElement, "lang", language);
  setAttribute(document.documentElement, "dir", RIGHT_TO_LEFT.includes(script) ? "rtl" : "ltr");
  offer(picker, knownLanguages(), ownName, language);

  const words = pageWords();
  for (const node of document.querySelectorAll("[data-words]")) {
    setText(node, words.say(/** @type {Key} */ (node.getAttribute("data-words"))));
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    setAttribute(node, "aria-label", words.say(/** @type {Key} */ (node.getAttribute("data-label"))));
  }
  for (const link of document.querySelectorAll("a[data-page]")) {
    setAttribute(link, "href", link.getAttribute("data-page") + (chosen ? `?lang=${chosen}` : ""));
  }
}

/** @param {string} language */
function ownName(language) {
  return new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
}
