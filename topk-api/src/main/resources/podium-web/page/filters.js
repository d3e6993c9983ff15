// The page's controls for narrowing the chart: a picker where there are few choices, and a link that removes any other filter.

import { element, setAttribute } from "../chart/dom.js";
import { pageWords } from "./language.js";
import { offerSorted } from "./picker.js";
import { urlOf } from "./state.js";

const WITHOUT_PICKER = /** @type {const} */ (["tag", "channel", "publishedWithin", "exclude"]);

/**
 * @param {import("./state.js").State} state
 * @param {Awaited<ReturnType<import("../chart/api.js").Api["choices"]>>} choices
 */
export function showFilters(state, { countries, regions, categories }) {
  const words = pageWords();
  // With a region chosen, "Worldwide" would be untrue.
  const noCountry = words.say(state.region ? "page.country" : "place.world");
  showPicker("country", countries, state.country, noCountry, (code) => words.place(code));
  showPicker("region", regions, state.region, words.say("page.noRegion"), (name) => words.region(name));
  showPicker("category", categories, state.category, words.say("page.allCategories"), (name) => words.category(name));

  const links = WITHOUT_PICKER.filter((name) => state[name]).map((name) => {
    const label = words.filter(name, state[name]);
    const attributes = {
      href: urlOf({ ...state, [name]: "" }).href,
      "aria-label": words.say("page.removeFilter", { name: label }),
    };
    return element("a", attributes, element("bdi", {}, label));
  });
  const chips = /** @type {HTMLElement} */ (document.getElementById("chips"));
  if (links.length !== chips.childElementCount || links.some((link, i) => !link.isEqualNode(chips.children.item(i)))) {
    chips.replaceChildren(...links);
  }
}

/**
 * @param {string} id
 * @param {string[]} values
 * @param {string} chosen
 * @param {string} none the label of the choice that narrows nothing
 * @param {(value: string) => string} label
 */
function showPicker(id, values, chosen, none, label) {
  const picker = /** @type {HTMLSelectElement} */ (document.getElementById(id));
  offerSorted(picker, values, chosen, (value) => (value ? label(value) : none), pageWords().language);
  // A site without a catalogue has no categories.
  if (id === "category") {
    setAttribute(/** @type {HTMLElement} */ (picker.parentElement), "hidden", picker.length > 1 ? null : "");
  }
}
