import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { eventually } from "./patience.js";
import { Gateway, serveSite } from "./servers.js";
import { chromium, podium } from "./stage.js";

const RATES = [16, 4, 1];

/** The machine was too busy for a test to set its scene, which says nothing about the script. */
export class Missed extends Error {}

/**
 * @typedef {object} Scene
 * @property {import("./browser.js").Browser} [browser]
 * @property {object} [profile] see Browser.newPage
 * @property {string} [video] the element's attributes
 * @property {(player: Player) => string | Promise<string>} [body] in place of the import of the script
 * @property {() => Promise<string>} [app] builds the site, and gives its folder
 * @property {Record<string, string>} [headers] the page's
 * @property {boolean} [isAllowed] whether the strict ingest takes posts from the site
 */

/**
 * A test of a site's player. Video plays at 16 times its speed, and if that misses a mark, the test starts again slower.
 * @param {string} name
 * @param {Scene} scene
 * @param {(player: Player) => Promise<void>} steps
 */
export function playing(name, scene, steps) {
  it(name, async (test) => {
    for (const rate of RATES) {
      try {
        return await steps(await Player.open(test, scene, rate));
      } catch (error) {
        if (!(error instanceof Missed) || rate === RATES.at(-1)) throw error;
        test.diagnostic(`${error.message}; starting again`);
      }
    }
  });
}

/** Runs first in the site's page. `skip` moves the page's clocks on, and so does ?later. */
function preparePage() {
  let aheadMillis = Number(new URLSearchParams(location.search).get("later"));
  for (const clock of [Date, performance]) {
    const now = clock.now.bind(clock);
    clock.now = () => now() + aheadMillis;
  }
  window.skip = (millis) => (aheadMillis += millis);
  Object.defineProperty(window, "video", { get: () => document.querySelector("video") });
}

/** A site's page with a video, whose views reach Podium through a gateway and count in a country of their own. */
class Player {
  /** @param {Scene} scene */
  static async open(test, scene, rate) {
    const { browser = chromium, video = `src="/10.webm"`, body = importScript, headers, isAllowed } = scene;
    const folder = await scene.app?.();
    const player = Object.assign(new Player(), { rate, country: podium.newCountry() });
    player.gateway = Object.assign(await Gateway.open(podium.url), { country: player.country });
    player.page = await browser.newPage(test, scene.profile);
    const contents = folder
      ? readFileSync(join(folder, "index.html"), "utf8")
      : `<video ${video} muted hidden></video>${await body(player)}`;
    const page = `<body data-podium="${player.gateway.url}"><script>(${preparePage})()</script>${contents}`;
    player.url = await serveSite(page, { headers, folder, isAllowed });
    await player.load();
    return player;
  }

  /** @param {number} [laterMillis] by the page's clocks */
  async load(laterMillis = 0) {
    await this.page.goto(`${this.url}/?later=${laterMillis}`);
  }

  leave() {
    return this.page.goto(`${this.url}/blank`);
  }

  /** @param {object} [options] */
  track(options) {
    const all = { videoId: "clip", ...options };
    return this.page.evaluate((given) => void (window.stopTracking = window.track(window.video, given)), all);
  }

  /**
   * Plays on to the end, or pauses between the two seconds.
   * @param {number} [toSec]
   * @param {number} [limitSec]
   */
  async play(toSec = 1e9, limitSec = 1e9) {
    const reachedSec = await this.page.evaluate(
      async ([to, rate]) => {
        const { video } = window;
        const stopped = new Promise((resolve, reject) => {
          video.onended = resolve;
          video.onpause = () => video.ended || resolve();
          video.onerror = () => reject(new Error(video.error.message));
        });
        video.muted = true;
        video.defaultPlaybackRate = video.playbackRate = rate;
        await video.play().catch((error) => error.name === "AbortError" || Promise.reject(error));
        const watch = setInterval(() => video.currentTime >= to && !video.seeking && video.pause(), 20);
        await stopped.finally(() => clearInterval(watch));
        return video.currentTime;
      },
      [toSec, this.rate],
    );
    if (reachedSec > limitSec) throw new Missed(`played to ${reachedSec} s, past ${limitSec} s`);
  }

  /** @param {number} toSec */
  seek(toSec) {
    return this.page.evaluate(async (to) => {
      const { video } = window;
      if (!video.readyState) await new Promise((resolve) => (video.onloadedmetadata = resolve));
      video.currentTime = to;
      await new Promise((resolve) => (video.onseeked = resolve));
    }, toSec);
  }

  /** Puts a new element with the same source in the old one's place. */
  recreate() {
    return this.page.evaluate(() => window.video.replaceWith(window.video.cloneNode()));
  }

  /** How many views the browser keeps for sending. */
  unsent() {
    return this.page.evaluate(() => localStorage.length);
  }

  /** Every view that was posted, without the copies that a retry makes. */
  get posted() {
    const views = this.gateway.posts.flatMap((post) => post.body.views);
    return [...new Map(views.map((view) => [JSON.stringify(view), view])).values()];
  }

  /** @param {number} count */
  awaitPosts(count) {
    return eventually(() => assert(this.gateway.posts.length >= count, `${this.gateway.posts.length} posts`));
  }

  /** @param {RegExp} pattern */
  awaitWarning(pattern) {
    return eventually(() => assert.match(this.page.warnings.join("\n"), pattern));
  }

  /** Podium's counts, once the browser has nothing left to send. */
  async counted() {
    await eventually(async () => assert.equal(await this.unsent(), 0));
    return podium.settled(this.country);
  }
}

/** @param {Player} player */
export function importScript({ gateway }) {
  return `<script type="module">import { track } from "${gateway.url}/podium.js"; window.track = track;</script>`;
}
