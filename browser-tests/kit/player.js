import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "./it.js";
import { eventually } from "./patience.js";
import { preparePage } from "./playback.js";
import { Gateway, serveSite } from "./servers.js";
import { chromium, podium } from "./stage.js";

const RATES = [16, 4, 1];

/** The browser did not play a scene as it was staged, which says nothing about the script. */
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
 * A failed assertion is never tried again.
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
  play(toSec = 1e9, limitSec = 1e9) {
    return this.stage((given) => window.playVideo(...given), [toSec, limitSec, this.rate]);
  }

  /** @param {number} toSec */
  seek(toSec) {
    return this.stage((to) => window.seekVideo(to), toSec);
  }

  /**
   * Runs a step in the page that only the browser's playback can spoil.
   * @template T
   * @param {(given: T) => Promise<string>} step gives "", or how it was spoilt
   * @param {T} [given]
   */
  async stage(step, given) {
    const miss = await this.page.evaluate(step, given);
    if (miss) throw new Missed(miss);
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
