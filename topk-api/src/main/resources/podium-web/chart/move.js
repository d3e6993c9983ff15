import { element, setAttribute, setText } from "./dom.js";

const MARK_MILLIS = 15_000;

/** The mark under a rank: the move since the period before, or in a live list the move that the reader has just seen. */
export class Move {
  node = element("span", { class: "mark", part: "move", role: "img", hidden: "" });
  /** @type {number | null} */
  #lastRank;
  /** Places gained in the present run of moves: negative for a fall, Infinity for a newcomer. */
  #climb = 0;
  #movedAt = -Infinity;

  /** @param {boolean} isNewcomer whether the list was on show without the video */
  constructor(isNewcomer) {
    this.#lastRank = isNewcomer ? Infinity : null;
  }

  /**
   * @param {import("./api.js").Place} video
   * @param {import("./words.js").Words} words
   */
  show({ rank, previousRank }, words) {
    const climb = previousRank === undefined ? this.#follow(rank) : (previousRank ?? Infinity) - rank;
    const count = Math.abs(climb);
    const move = count === Infinity ? "new" : climb > 0 ? "up" : climb < 0 ? "down" : "same";
    this.node.hidden = move === "same" && previousRank === undefined;
    if (this.node.hidden) return;
    this.node.dataset.move = move;
    setText(this.node, move === "new" ? words.say("row.new") : move === "same" ? "=" : words.number(count));
    setAttribute(this.node, "aria-label", words.say(move === "new" ? "row.newEntry" : `row.${move}`, { count }));
  }

  /**
   * Moves in one direction add up, until the video has been still for a while.
   * @param {number} rank
   */
  #follow(rank) {
    const now = performance.now();
    if (now - this.#movedAt > MARK_MILLIS) this.#climb = 0;
    const step = (this.#lastRank ?? rank) - rank;
    this.#lastRank = rank;
    if (step !== 0) {
      const continues = Number.isFinite(this.#climb) && Math.sign(step) === Math.sign(this.#climb);
      this.#climb = continues ? this.#climb + step : step;
      this.#movedAt = now;
    }
    return this.#climb;
  }
}
