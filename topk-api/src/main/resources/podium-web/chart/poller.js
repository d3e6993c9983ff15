import { Refusal, Unready } from "./api.js";

const MAX_KEPT_ANSWERS = 20;
const MAX_BACKOFF_MILLIS = 30_000;
const MAX_LEAD_MILLIS = 120_000;
// Twice what the first count of a year may take.
const MAX_UNREADY_MILLIS = 60_000;

/**
 * @template T
 * @typedef {object} Order what to read, and how often
 * @property {string} question names the server and the query
 * @property {(signal: AbortSignal) => Promise<T>} read
 * @property {number} refreshMillis
 * @property {boolean} isResting paused or unseen: it is read once, and not refreshed
 */

/**
 * Keeps one answer fresh. Each is kept under its question, so none can stand under another's name, and going back to a
 * question brings its last answer back, even in an outage.
 * @template {{ to: string }} T
 */
export class Poller {
  question = "";
  /** @type {unknown} why the last read failed, or null */
  failure = null;
  /** Whether a read has worked since the question was put, or since the last rest. */
  isCurrent = false;
  /** Whether the server has asked for time to make the first answer, which is no failure yet. */
  isWaiting = false;
  /** @type {Map<string, T>} the least recently read first */
  #answers = new Map();
  #askedAtMillis = 0;
  #failures = 0;
  #wasResting = false;
  #reading = new AbortController();
  #nextRead = 0;
  #onAnswer;

  /** @param {() => void} onAnswer called after each read, whether or not it worked */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  get answer() {
    return this.#answers.get(this.question) ?? null;
  }

  /** @param {Order<T>} order */
  follow(order) {
    this.stop();
    if (order.question !== this.question) {
      this.question = order.question;
      this.failure = null;
      this.#failures = 0;
      this.#askedAtMillis = performance.now();
      this.isCurrent = this.isWaiting = false;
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
   * @param {Order<T>} order
   */
  #readIn(millis, order) {
    if (!(order.isResting && this.isCurrent)) this.#nextRead = setTimeout(() => this.#read(order), millis);
  }

  /** @param {Order<T>} order */
  async #read(order) {
    const { signal } = (this.#reading = new AbortController());
    const [read] = await Promise.allSettled([order.read(signal)]);
    if (signal.aborted) return;

    this.isWaiting = false;
    if (read.status === "fulfilled") {
      this.#keep(read.value);
      this.failure = null;
      this.#failures = 0;
      this.isCurrent = true;
      this.#readIn(order.refreshMillis, order);
    } else {
      this.#retry(read.reason, order);
    }
    this.#onAnswer();
  }

  /**
   * @param {Error} error
   * @param {Order<T>} order
   */
  #retry(error, order) {
    if (error instanceof Unready && !this.answer && performance.now() - this.#askedAtMillis < MAX_UNREADY_MILLIS) {
      this.failure = null;
      this.isWaiting = true;
      return this.#readIn(Math.min(MAX_BACKOFF_MILLIS, error.retryMillis), order);
    }
    this.failure = error;
    if (this.#failures++ === 0) console.warn(`Podium: cannot read ${order.question}: ${error.message}`);
    if (error instanceof Refusal) return;
    this.#readIn(Math.min(MAX_BACKOFF_MILLIS, Math.max(order.refreshMillis, 500 * 2 ** this.#failures)), order);
  }

  /** @param {T} offered */
  #keep(offered) {
    const held = this.answer;
    this.#answers.delete(this.question);
    this.#answers.set(this.question, !held || supersedes(offered, held) ? offered : held);
    for (const question of [...this.#answers.keys()].slice(0, -MAX_KEPT_ANSWERS)) this.#answers.delete(question);
  }
}

/**
 * Two API instances, or two of a CDN's caches, may be a moment apart, so an older answer is passed over. But a server's
 * clock that ran ahead, and has been set right, leaves one from the future that nothing would ever replace.
 * @param {{ to: string }} offered
 * @param {{ to: string }} held
 */
function supersedes(offered, held) {
  const [offeredTo, heldTo] = [Date.parse(offered.to), Date.parse(held.to)];
  return offeredTo >= heldTo || heldTo > Math.max(offeredTo, Date.now()) + MAX_LEAD_MILLIS;
}
