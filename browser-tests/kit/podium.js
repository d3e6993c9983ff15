import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { COUNTRIES } from "../../topk-api/src/main/resources/podium-web/page/countries.js";
import { Launched, LAUNCHER, launchOptions } from "./launched.js";
import { eventually, inTime } from "./patience.js";

const SETTLE_POLL_MILLIS = 400;
const ADMIN_TOKEN = randomUUID();
// Tests that need a country's name choose one from A to E, or one in Europe or South-East Asia.
const NAMED = /^([A-E].|F[IR]|GR|H[RU]|I[DET]|KH|L[ATUV]|M[MTY]|NL|P[HLT]|RO|S[EGIK]|T[HL]|VN)$/;
const unusedCountries = [...COUNTRIES].filter((code) => !NAMED.test(code));

/** A real `podium run` of the packaged release. Tests share one, and each keeps to a country of its own. */
export class Podium {
  url = "";
  #process = new Launched();

  /** @param {string[]} flags */
  async start(...flags) {
    this.folder = await mkdtemp(join(tmpdir(), "podium-browser-"));
    const args = ["run", "--port=0", `--data=${this.folder}`, ...flags];
    this.url = await this.#process.start(/ready at (http:[\d/.:]+)/, args, { PODIUM_ADMIN_TOKEN: ADMIN_TOKEN });
  }

  async stop() {
    await this.#process.kill();
    if (this.folder) await rm(this.folder, { recursive: true });
  }

  /** A country that no other test has. */
  newCountry() {
    return unusedCountries.pop() ?? assert.fail("Every country has been given out.");
  }

  /**
   * @param {string} country
   * @param {Record<string, number>} viewsByVideo
   * @param {number} [agoMillis]
   */
  async watch(country, viewsByVideo, agoMillis = 0) {
    const views = Object.entries(viewsByVideo).flatMap(([videoId, count]) =>
      Array.from({ length: count }, () => {
        return { videoId, country, sessionId: randomUUID(), watchedSec: 45, viewedAt: Date.now() - agoMillis };
      }),
    );
    while (views.length) await this.#write("POST", "/v1/views", views.splice(0, 1000));
  }

  /**
   * @param {string} videoId
   * @param {Record<string, unknown>} details
   */
  describe(videoId, details) {
    return this.#write("PUT", `/v1/admin/videos/${encodeURIComponent(videoId)}`, details);
  }

  /**
   * The country's counts by video, once they hold everything that was logged before this call.
   * @param {string} country
   */
  async settled(country) {
    const now = Date.now();
    return eventually(async () => {
      const list = await (await fetch(`${this.url}/v1/top?window=all&country=${country}`)).json();
      assert(Date.parse(list.to) > now, "the list has not caught up");
      return Object.fromEntries(list.videos.map((video) => [video.videoId, video.views]));
    }, SETTLE_POLL_MILLIS);
  }

  /** @param {{ url: string, name: string, topic: string }} source */
  addSource(source) {
    return this.#write("POST", "/v1/admin/sources", source);
  }

  /** @param {string} articleId */
  takeDown(articleId) {
    return this.#write("DELETE", `/v1/admin/articles/${articleId}`);
  }

  /** @param {string} reader */
  async tokenOf(reader) {
    const args = ["news", "token", reader, `--data=${this.folder}`];
    return (await inTime("podium news token", promisify(execFile)(LAUNCHER, args, launchOptions()))).stdout.trim();
  }

  async #write(method, path, body) {
    const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
    const answer = await inTime(path, fetch(this.url + path, { method, headers, body: JSON.stringify(body) }));
    assert.equal(answer.status, 202, await answer.text());
  }
}
