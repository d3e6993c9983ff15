// Reports a player's views to Podium. It has no imports, so a site can serve a copy.

/**
 * @typedef {object} TrackOptions
 * @property {string | number} videoId
 * @property {string | number | (() => string | Promise<string>)} [sessionId] an id or a signed token
 * @property {string} [country]
 * @property {number} [minWatchedSec] the server's podium.ingest.min-watched
 * @property {string} [endpoint] the URL of /v1/views
 */

/**
 * @typedef {[from: number, to: number][]} Ranges seconds of a video
 * @typedef {{ videoId: string, length: number, ranges: Ranges, reported?: boolean }} Playback
 * @typedef {[key: string, view: { viewedAt: number }][]} Batch
 */

const MAX_UNSENT = 200;
const MAX_UNSENT_MILLIS = 30 * 86_400_000;
// A page's keepalive requests share 64 KiB.
const MAX_BATCH_BYTES = 16_000;
const MAX_PLAYBACKS = 20;
const MAX_RANGES = 100;
const MAX_LATE_MILLIS = 10_000;
const GATHER_MILLIS = 1000;
const REQUEST_MILLIS = 20_000;
// A bundler would take the endpoint for a file.
const THIS_FILE = import.meta.url;

const warned = new Set();
const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
/** @param {number} failures */
const backoffMillis = (failures) => Math.min(30_000, 1000 * 2 ** failures) * (1 + Math.random());

/** @param {unknown} problem */
function warn(problem) {
  if (!warned.has(`${problem}`)) console.warn(`Podium: ${problem}`);
  warned.add(`${problem}`);
}

/**
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * JSON in web storage, or in memory where that is blocked or full.
 * @param {() => Storage} storage
 */
function store(storage) {
  const memory = new Map();
  return {
    keys: () => [...new Set([...memory.keys(), ...(attempt(() => Object.keys(storage())) ?? [])])],
    /** @param {string} key */
    get: (key) => memory.get(key) ?? attempt(() => JSON.parse(storage()[key])),
    /** @type {(key: string, value: unknown) => void} */
    set(key, value) {
      memory.set(key, value);
      attempt(() => (storage().setItem(key, JSON.stringify(value)), memory.delete(key)));
    },
    /** @param {string} key */
    remove(key) {
      memory.delete(key);
      attempt(() => storage().removeItem(key));
    },
  };
}

const local = store(() => localStorage);
const tab = store(() => sessionStorage);

/** Keeps each view until Podium answers for it. Podium drops any copies. */
class Outbox {
  #sending = new Set();
  #batchViews = MAX_UNSENT;
  #failures = 0;
  #notBefore = 0;
  #timer = 0;
  #url;

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
    const send = () => this.#send();
    for (const name of ["pagehide", "online", "visibilitychange"]) addEventListener(name, send);
    this.#sendIn(0);
  }

  /** @param {Batch[0][1]} view */
  add(view) {
    // A key for each view, so that tabs cannot overwrite each other.
    local.set(`podium ${this.#url} ${randomId()}`, { view });
    for (const [key] of this.#unsent().slice(0, -MAX_UNSENT)) local.remove(key);
    if (document.hidden) this.#send();
    else if (!this.#timer) this.#sendIn(GATHER_MILLIS);
  }

  /** Another tab may have sent some. */
  #unsent() {
    /** @type {Batch} */
    const unsent = [];
    for (const key of local.keys().filter((each) => each.startsWith(`podium ${this.#url} `))) {
      const view = local.get(key)?.view;
      if (view?.viewedAt > Date.now() - MAX_UNSENT_MILLIS) unsent.push([key, view]);
      else local.remove(key);
    }
    return unsent.sort((a, b) => a[1].viewedAt - b[1].viewedAt);
  }

  /** @param {number} millis */
  #sendIn(millis) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => ((this.#timer = 0), this.#send()), millis);
  }

  async #send() {
    if (performance.now() < this.#notBefore) return this.#sendIn(this.#notBefore - performance.now());
    let bytes = 0;
    const batch = this.#unsent()
      .filter(([key]) => !this.#sending.has(key))
      .filter(([, view], index) => {
        bytes += new Blob([JSON.stringify(view)]).size + 1;
        return index === 0 || (index < this.#batchViews && bytes <= MAX_BATCH_BYTES);
      });
    if (!batch.length) return;
    for (const [key] of batch) this.#sending.add(key);
    const isAnswered = await this.#post(batch.map(([, view]) => view)).catch((error) => {
      if (navigator.onLine) warn(`cannot reach ${this.#url} (${error}). Check the endpoint, its CORS and your CSP.`);
    });
    for (const [key] of batch) {
      this.#sending.delete(key);
      if (isAnswered) local.remove(key);
    }
    if (isAnswered) this.#failures = 0;
    this.#sendIn(isAnswered ? 0 : backoffMillis(this.#failures++));
  }

  /**
   * A string needs no preflight, and keepalive outlives the page.
   * @param {object[]} views
   */
  async #post(views) {
    const body = JSON.stringify({ sentAt: Date.now(), views });
    const signal = AbortSignal.timeout?.(REQUEST_MILLIS);
    const answer = await fetch(this.#url, { method: "POST", body, credentials: "omit", keepalive: true, signal });
    const { status } = answer;
    const result = await answer.json().catch(() => null);
    if (status === 413 && views.length > 1) {
      this.#batchViews = views.length >> 1;
      return false;
    }
    if (result?.rejected || status === 413 || (status === 400 && result?.detail)) {
      if (result?.accepted !== views.length) warn(`not every view was accepted: ${JSON.stringify(result ?? status)}`);
      return true;
    }
    warn(`${this.#url} answered ${status}. ${result?.detail ?? "Is the endpoint Podium's /v1/views?"} Views are kept.`);
    this.#notBefore = performance.now() + 1000 * Math.min(3600, Number(answer.headers.get("Retry-After")) || 0);
    return false;
  }
}

/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} url */
function outboxFor(url) {
  const outbox = outboxes.get(url) ?? new Outbox(url);
  outboxes.set(url, outbox);
  return outbox;
}

/** @param {Ranges} ranges */
function union(ranges) {
  /** @type {Ranges} */
  const merged = [];
  for (const [from, to] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else if (from < to) merged.push([from, to]);
  }
  return merged.slice(-MAX_RANGES);
}

/** @type {(ranges: Ranges, hole: Ranges[0]) => Ranges} */
const cut = (ranges, [start, end]) =>
  ranges.flatMap(([from, to]) =>
    union([
      [from, Math.min(to, start)],
      [Math.max(from, end), to],
    ]),
  );

/** What an element has played of one source. */
class Source {
  /** @type {Ranges} */
  ranges = [];
  loadedMillis = performance.now();
  /** Whether it began under the name of the source before it. */
  isUnnamed = false;
  hasReported = false;
  /** Firefox moves a paused video that has left the page to its end. */
  hasDrifted = false;
  /** Its first duration, or 0 if it is live. */
  length = NaN;
  /** @type {{ sec: number, rate: number, millis: number, played: Ranges, paused?: boolean } | undefined} */
  #last;

  /**
   * What has played since the last call.
   * @param {HTMLMediaElement} media
   * @param {string} [event]
   */
  advance(media, event) {
    const hasSought = event === "seeking" || media.seeking;
    const paused = event !== "play" && media.paused;
    const { currentTime: sec, playbackRate: rate, played: all, duration } = media;
    /** @type {Ranges} */
    const played = Array.from({ length: all.length }, (_, i) => [all.start(i), all.end(i)]);
    const millis = performance.now();
    const last = this.#last ?? { sec, rate, millis: Math.max(0, millis - MAX_LATE_MILLIS), played: [] };
    this.#last = { sec, rate, millis, played, paused };
    const isIdle = paused && Boolean(last.paused);
    this.hasDrifted = isIdle && !hasSought && (this.hasDrifted || sec > last.sec + 1);
    // A busy page can read an old position. A live stream can jump without seeking.
    const spareSec = this.length ? 10 : 0.5;
    if (Number.isNaN(this.length)) {
      // Chromium says that everything before a starting position has been played.
      if (hasSought || media.readyState < 2) return [];
      this.length = duration < Infinity ? duration : 0;
    }
    if (isIdle) return [];
    // `played` misses nothing while the page is busy, but a replay does not grow it.
    const fresh = (hasSought ? last.played : cut(last.played, [last.sec, sec])).reduce(cut, played);
    const possibleSec = ((millis - last.millis) / 1000 + spareSec) * Math.max(rate, last.rate);
    const watched = union(fresh.map(([from, to]) => [Math.max(from, to - possibleSec), to]));
    this.ranges = union([...this.ranges, ...watched]);
    return watched;
  }
}

/** Credits what an element plays to the video last named. The tab keeps the progress. */
class Tracker {
  /** @type {TrackOptions & { videoId: string, endpoint: string } | null} */
  options = null;
  #source = new Source();
  #hasPlayed = false;
  #media;

  /** @param {HTMLMediaElement} media */
  constructor(media) {
    this.#media = media;
    // Before the site's handlers, which may change the source.
    for (const name of ["play", "timeupdate", "seeking", "ratechange", "loadedmetadata", "emptied", "ended"]) {
      media.addEventListener(name, () => this.sample(name), true);
    }
    queueMicrotask(() => this.sample());
  }

  /** @param {Tracker["options"]} options */
  name(options) {
    const { isUnnamed, hasReported, loadedMillis, ranges } = this.#source;
    const isLate = this.options && isUnnamed && !hasReported && performance.now() - loadedMillis < MAX_LATE_MILLIS;
    this.options = options;
    this.#hasPlayed = this.#source.isUnnamed = false;
    if (isLate) this.#credit(ranges);
  }

  /** @param {string} [event] */
  sample(event) {
    if (event === "emptied") this.#source = Object.assign(new Source(), { isUnnamed: this.#hasPlayed });
    this.#credit(this.#source.advance(this.#media, event), event === "ended" && !this.#source.hasDrifted);
  }

  /** @param {Ranges} ranges */
  #credit(ranges, hasEnded = false) {
    const { options } = this;
    if (!options || !(ranges.length || hasEnded)) return;
    this.#hasPlayed = true;
    const source = this.#source;
    const { videoId, minWatchedSec = 30 } = options;
    const durationSec = this.#media.duration < Infinity ? this.#media.duration : undefined;
    const neededSec = Math.min(minWatchedSec, 0.9 * (durationSec ?? Infinity));

    /** @type {Playback[]} */
    const all = [tab.get("podium playbacks") ?? []].flat();
    // A source of another length is another video.
    const found = all.find((each) => each?.videoId === videoId && Math.abs(each.length - source.length) < 2);
    let playback = found ?? { videoId, length: source.length, ranges: [] };
    const [[from, to] = [0, 0]] = source.ranges;
    const isRestart = playback.reported && !source.hasReported && from < 1 && to >= Math.min(5, neededSec);
    if (isRestart) playback = { ...playback, ranges: source.ranges, reported: false };

    if (!playback.reported) {
      playback.ranges = union([...playback.ranges, ...ranges]);
      const watchedSec = playback.ranges.reduce((sum, range) => sum + range[1] - range[0], 0);
      if (watchedSec > 0 && watchedSec >= neededSec) {
        playback.reported = source.hasReported = true;
        report(options, { watchedSec, durationSec });
      }
    }
    const others = all.filter((each) => each !== found).slice(1 - MAX_PLAYBACKS);
    tab.set("podium playbacks", hasEnded && playback.reported ? others : [...others, playback]);
  }
}

/** @type {(options: NonNullable<Tracker["options"]>, watching: object, failures?: number) => Promise<void>} */
async function report(options, watching, failures = 0) {
  const { videoId, country, endpoint, sessionId: given } = options;
  try {
    const sessionId =
      (typeof given === "function" ? await given() : given) ?? tab.get("podium session") ?? newSession();
    // Dated only now, since a token covers no earlier view.
    const view = { videoId, sessionId, country, ...watching, viewedAt: Date.now() };
    outboxFor(endpoint).add(view);
  } catch (error) {
    warn(`sessionId failed: ${error}`);
    setTimeout(() => report(options, watching, failures + 1), backoffMillis(failures));
  }
}

function newSession() {
  const id = randomId();
  tab.set("podium session", id);
  return id;
}

/** @type {WeakMap<HTMLMediaElement, Tracker>} */
const trackers = new WeakMap();

/**
 * Reports one view for each playback that is watched for long enough. Call it again when the element gets another video.
 * @param {HTMLMediaElement} media
 * @param {TrackOptions} options
 * @returns {() => void} stops the tracking
 */
export function track(media, options) {
  try {
    if (!media?.played) throw new TypeError("track needs a video or audio element");
    const tracker = trackers.get(media) ?? new Tracker(media);
    trackers.set(media, tracker);
    const videoId = String(options?.videoId ?? "");
    if (!videoId) throw new TypeError("track needs a videoId");
    const url = options.endpoint ? new URL(options.endpoint, location.href) : new URL("v1/views", THIS_FILE);
    const named = { ...options, videoId, endpoint: url.href };
    tracker.name(named);
    return () => {
      if (tracker.options !== named) return;
      tracker.sample();
      tracker.name(null);
    };
  } catch (error) {
    trackers.get(media)?.name(null);
    warn(error);
    return () => {};
  }
}

// Sends what earlier pages left. A server has no document.
for (const key of globalThis.document ? local.keys() : []) {
  const url = /^podium (http\S+) /.exec(key)?.[1];
  if (url) outboxFor(url);
}
