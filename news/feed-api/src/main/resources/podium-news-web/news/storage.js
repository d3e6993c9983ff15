/** Text that outlives the page. Where the browser forbids that, it lasts as long as the page. */
class Kept {
  /** @type {Map<string, string | null>} what the browser would not take */
  #refused = new Map();
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /** @param {string} name */
  get(name) {
    try {
      if (!this.#refused.has(name)) return window[this.#area].getItem(`podium-news-${name}`);
    } catch {
      // So nothing can have been stored.
    }
    return this.#refused.get(name) ?? null;
  }

  /**
   * @param {string} name
   * @param {string | null} value null removes it
   */
  set(name, value) {
    try {
      if (value === null) window[this.#area].removeItem(`podium-news-${name}`);
      else window[this.#area].setItem(`podium-news-${name}`, value);
    } catch {
      this.#refused.set(name, value);
    }
  }

  /**
   * Removes what was kept as JSON, and gives it.
   * @param {string} name
   * @returns {any}
   */
  take(name) {
    const value = this.get(name);
    this.set(name, null);
    return JSON.parse(value ?? "null");
  }
}

export const inAllTabs = new Kept("localStorage");
export const inThisTab = new Kept("sessionStorage");
