/**
 * A list that can be drawn again in place. An item that has not changed keeps its element, and so its focus and selection.
 * @template {{ id: string }} Item
 */
export class LiveList {
  /** @type {Item[]} */
  items = [];
  /** @type {Map<string, { json: string, node: HTMLElement }>} */
  #drawn = new Map();
  #draw;

  /**
   * @param {HTMLElement} list
   * @param {(item: Item, place: number) => HTMLElement} draw
   */
  constructor(list, draw) {
    this.element = list;
    this.#draw = draw;
  }

  /** @param {Item[]} items those that were there must be in the order that they had */
  show(items) {
    const focused = [...this.element.children].findIndex((node) => node.contains(document.activeElement));
    const before = this.#drawn;
    this.items = items;
    this.#drawn = new Map(
      items.map((item, place) => {
        const [json, old] = [JSON.stringify(item), before.get(item.id)];
        return [item.id, old?.json === json ? old : { json, node: this.#draw(item, place) }];
      }),
    );
    for (const [id, old] of before) if (this.#drawn.get(id) !== old) old.node.remove();
    [...this.#drawn.values()].forEach(({ node }, place) => {
      const there = this.element.children[place] ?? null;
      if (there !== node) this.element.insertBefore(node, there);
    });
    if (focused >= 0 && !this.element.contains(document.activeElement)) {
      this.focus(Math.min(focused, items.length - 1), { preventScroll: true });
    }
  }

  /**
   * @param {number} place
   * @param {FocusOptions} [options]
   */
  focus(place, options) {
    this.element.children[place]?.querySelector("h2")?.querySelector("a")?.focus(options);
  }
}
