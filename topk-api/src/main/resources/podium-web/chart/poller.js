import { Refusal } from "./api.js";

const MAX_KEPT_LISTS = 20;
const MAX_BACKOFF_MILLIS = 30_000;
const MAX_LEAD_MILLIS = 120_000;

/**
 * @typedef {import("./api.js").List} List
 *
 * @typedef {object} Order what to read, and how often
 * @property {import("./api.js").Api} api
 * @property {import("./api.js").Query} query
 * @property {number} refreshMillis
 * @property {boolean} isResting paused or unseen: a list is read once, and not refreshed
 */

/**
 * Keeps one list fresh. Each list is kept under the question that it answers, so none can stand under another's name,
 * and going back to a question brings its last list back, even in an outage.
 */
export class Poller {
  /** Names the server and the query. */
  question = "";
  /** @type {unknown} why the last read failed, or null */
  failure = null;
  /** Whether a read has worked since the question was put, or since the last rest. */
  isCurrent = false;
  /** @type {Map<string, List>} the least recently read first */
  #lists = new Map();
  #failures = 0;
  #wasResting = false;
  #reading = new AbortController();
  #nextRead = 0;
  #onAnswer;

  /** @param {() => void} onAnswer called after each read, whether or not it worked */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  get list() {
    return this.#lists.get(this.question) ?? null;
  }

  /** @param {Order} order */
  follow(order) {
    this.stop();
    const question = JSON.stringify([order.api.root, order.query]);
    if (question !== this.question) {
      this.question = question;
      this.failure = null;
      this.#failures = 0;
      this.isCurrent = false;
    }
    if (this.#wasResting && !order.isResting) this.isCurrent = false;
    this.#wasResting = order.isResting;
    this.#readIn(0, order);
  }

  stop() {
    clearTimeout(this.#nextRead);
    this.#reading.abort();
  }

  /**
   * @param {number} millis
   * @param {Order} order
   */
  #readIn(millis, order) {
    if (!(order.isResting && this.isCurrent)) this.#nextRead = setTimeout(() => this.#read(order), millis);
  }

  /** @param {Order} order */
  async #read(order) {
    const { signal } = (this.#reading = new AbortController());
    const [read] = await Promise.allSettled([order.api.list(order.query, signal)]);
    if (signal.aborted) return;

    if (read.status === "fulfilled") {
      this.#keep(read.value);
      this.failure = null;
      this.#failures = 0;
      this.isCurrent = true;
    } else {
      this.failure = read.reason;
      if (this.#failures++ === 0) console.warn(`Podium: cannot read ${order.api.root}v1/top: ${read.reason.message}`);
    }
    const retryMillis = Math.min(MAX_BACKOFF_MILLIS, Math.max(order.refreshMillis, 500 * 2 ** this.#failures));
    if (!(this.failure instanceof Refusal)) this.#readIn(this.failure ? retryMillis : order.refreshMillis, order);
    this.#onAnswer();
  }

  /** @param {List} offered */
  #keep(offered) {
    const held = this.list;
    this.#lists.delete(this.question);
    this.#lists.set(this.question, !held || supersedes(offered, held) ? offered : held);
    for (const question of [...this.#lists.keys()].slice(0, -MAX_KEPT_LISTS)) this.#lists.delete(question);
  }
}

/**
 * Two API instances, or two of a CDN's caches, may be a moment apart, so an older list is passed over. But a server's
 * clock that ran ahead, and has been set right, leaves a list from the future that nothing would ever replace.
 * @param {List} offered
 * @param {List} held
 */
function supersedes(offered, held) {
  const [offeredTo, heldTo] = [Date.parse(offered.to), Date.parse(held.to)];
  return offeredTo >= heldTo || heldTo > Math.max(offeredTo, Date.now()) + MAX_LEAD_MILLIS;
}
