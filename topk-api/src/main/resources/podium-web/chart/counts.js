import { readCounts } from "./api.js";
import { element, setText } from "./dom.js";
import { number, place, WINDOWS } from "./words.js";

/** What an open row shows: the video's views in each window. */
export class Counts {
  #values = new Map([...WINDOWS.keys()].map((window) => [window, element("dd", {}, "…")]));
  #note = element("span");
  #loading = false;
  #videoId;
  #country;

  /**
   * @param {string} videoId
   * @param {string | null} country
   */
  constructor(videoId, country) {
    this.#videoId = videoId;
    this.#country = country;
    const figures = [...this.#values].map(([window, value]) =>
      element("div", {}, element("dt", {}, WINDOWS.get(window)?.label ?? window), value),
    );
    this.node = element(
      "div",
      { class: "counts", part: "counts" },
      element("dl", {}, ...figures),
      element("p", {}, `${place(country)} · `, element("code", { dir: "auto" }, videoId), this.#note),
    );
  }

  async refresh() {
    if (this.#loading) return;
    this.#loading = true;
    try {
      const { views, windows } = await readCounts(this.#videoId, this.#country);
      for (const [window, value] of this.#values) setText(value, number(windows[window] ?? views));
      setText(this.#note, "");
    } catch {
      setText(this.#note, " · The counts cannot be read just now.");
    } finally {
      this.#loading = false;
    }
  }
}
