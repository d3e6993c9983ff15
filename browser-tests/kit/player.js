import assert from "node:assert/strict";
import { eventually } from "./patience.js";
import { Gateway, serveSite } from "./servers.js";
import { chromium, podium } from "./stage.js";

/** A site's page with a video of 8 s, which loads the player script from Podium's origin. */
export class Player {
  /**
   * @param {import("node:test").TestContext} test
   * @param {string} country where its views are counted
   * @param {{ body?: (podiumUrl: string) => string, prepare?: () => void }} [more] to add to the page, and run before it
   */
  static async open(test, country, { body = () => "", prepare = () => {} } = {}) {
    const player = new Player();
    player.country = country;
    player.gateway = await Gateway.open(podium.url);
    player.url = await serveSite(`<video src="/clip.webm" muted preload="auto"></video>
      <script type="module">
        import { track } from "${player.gateway.url}/podium.js";
        Object.assign(window, { track, video: document.querySelector("video") });
      </script>${body(player.gateway.url)}`);
    player.page = await chromium.newPage(test, {});
    await player.page.context().addInitScript(prepare);
    await player.load();
    return player;
  }

  async load() {
    await this.page.goto(this.url);
    await this.page.waitForFunction(() => window.video?.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA);
  }

  /** @param {object} [options] */
  track(options) {
    const all = { videoId: "clip", country: this.country, ...options };
    return this.page.evaluate((given) => void (window.stopTracking = window.track(window.video, given)), all);
  }

  /**
   * Plays on to the end, or pauses soon after the given second.
   * @param {number} [toSec]
   */
  play(toSec = Infinity) {
    return this.page.evaluate(async (to) => {
      const { video } = window;
      const paused = new Promise((resolve) => (video.onpause = resolve));
      video.ontimeupdate = () => video.currentTime >= to && video.pause();
      // At the normal rate a busy machine cannot overshoot the mark by much.
      video.playbackRate = to === Infinity ? 8 : 1;
      await video.play().catch((error) => console.log(error));
      await paused;
      video.ontimeupdate = null;
    }, toSec);
  }

  /** @param {number} toSec */
  seek(toSec) {
    return this.page.evaluate((to) => {
      window.video.currentTime = to;
      return new Promise((resolve) => (window.video.onseeked = () => resolve()));
    }, toSec);
  }

  /** How many views the browser keeps for sending. */
  unsent() {
    return this.page.evaluate(() => localStorage.length);
  }

  /** Every view that was posted, copies included. */
  get posted() {
    return this.gateway.posts.flatMap((post) => post.body.views);
  }

  /** @param {number} count */
  awaitPosts(count) {
    return eventually(() => assert(this.gateway.posts.length >= count, `${this.gateway.posts.length} posts`));
  }

  /** Podium's counts, once the browser has nothing left to send. */
  async counted() {
    await eventually(async () => assert.equal(await this.unsent(), 0));
    return podium.settled(this.country);
  }
}
