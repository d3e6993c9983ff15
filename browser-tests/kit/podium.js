import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { COUNTRIES } from "../../topk-api/src/main/resources/podium-web/page/countries.js";
import { eventually } from "./patience.js";

const LAUNCHER = fileURLToPath(new URL("../../cli/target/podium/bin/podium", import.meta.url));
// The system tests leave this archive of classes, which makes the start cheaper. Java does without one that is missing or stale.
const CLASSES = fileURLToPath(new URL("../../cli/target/podium-classes.jsa", import.meta.url));
const ADMIN_TOKEN = randomUUID();
// Tests that need a country's name choose one from A to E, or one in Europe or South-East Asia.
const NAMED = /^([A-E].|F[IR]|GR|H[RU]|I[DET]|KH|L[ATUV]|M[MTY]|NL|P[HLT]|RO|S[EGIK]|T[HL]|VN)$/;
const unusedCountries = [...COUNTRIES].filter((code) => !NAMED.test(code));

/** A real `podium run` of the packaged release. Tests share one, and each keeps to a country of its own. */
export class Podium {
  url = "";

  /** @param {string[]} flags */
  async start(...flags) {
    assert(existsSync(LAUNCHER), "Podium is not built. Run scripts/test-web, which builds it.");
    this.folder = await mkdtemp(join(tmpdir(), "podium-browser-"));
    // The developer's own settings must not point a test at real servers.
    const inherited = Object.entries(process.env).filter(([name]) => !/^(PODIUM|SPRING|SERVER|MANAGEMENT)_/.test(name));
    this.process = spawn(LAUNCHER, ["run", "--port=0", `--data=${this.folder}`, ...flags], {
      env: {
        ...Object.fromEntries(inherited),
        JAVA_OPTS: `-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms160m -XX:SharedArchiveFile=${basename(CLASSES)}`,
        PODIUM_ADMIN_TOKEN: ADMIN_TOKEN,
      },
      cwd: dirname(CLASSES),
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.ended = once(this.process, "exit");
    process.once("exit", () => this.process.kill("SIGKILL"));
    for await (const line of createInterface(this.process.stdout)) {
      this.url = /ready at (http:[\d/.:]+)/.exec(line)?.[1] ?? "";
      if (this.url) break;
    }
    assert(this.url, "podium run ended before it was ready");
    this.process.stdout.resume();
  }

  async stop() {
    this.process?.kill("SIGTERM");
    const lastResort = setTimeout(() => this.process?.kill("SIGKILL"), 180_000);
    await this.ended;
    clearTimeout(lastResort);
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
   * @param {{ title?: string, url?: string, thumbnailUrl?: string }} details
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
    });
  }

  /** @param {{ url: string, name: string, topic: string }} source */
  addSource(source) {
    return this.#write("POST", "/v1/admin/sources", source);
  }

  /** @param {string} reader */
  async tokenOf(reader) {
    const env = { ...process.env, PODIUM_NEWS_AUTH_SECRET: "" };
    return (
      await promisify(execFile)(LAUNCHER, ["news", "token", reader, `--data=${this.folder}`], { env })
    ).stdout.trim();
  }

  async #write(method, path, body) {
    const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
    const answer = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    assert.equal(answer.status, 202, await answer.text());
  }
}
