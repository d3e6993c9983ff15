import assert from "node:assert/strict";
import { it } from "node:test";
import { awaitRows } from "./kit/chart.js";
import { eventually } from "./kit/patience.js";
import { Player } from "./kit/player.js";
import { chromium, podium } from "./kit/stage.js";

export function watchingTests() {
  it("one view for a clip played on another origin, which reaches the chart", async (test) => {
    const player = await Player.open(test, "AD", {
      body: (url) => `<script type="module" src="${url}/podium-chart.js"></script>
        <podium-chart country="AD" refresh="1"></podium-chart>`,
    });
    await player.track();
    await player.play();

    assert.deepEqual(await player.counted(), { clip: 1 });
    await awaitRows(player.page, ["clip 1"]);
    assert.equal(player.posted.length, 1);
    const [{ watchedSec, durationSec }] = player.posted;
    assert.equal(durationSec, 8);
    assert(watchedSec >= 7.2 && watchedSec < 8.1, `watched ${watchedSec} s`);
    assert.deepEqual(await player.page.context().cookies(), []);
  });

  it("no view after seeking to the end", async (test) => {
    const player = await Player.open(test, "AE");
    await player.track();
    await player.play(0.1);
    await player.seek(7.8);
    await player.play();

    assert(await player.page.evaluate(() => window.video.ended));
    assert.deepEqual(await player.counted(), {});
    assert.deepEqual(player.posted, []);
  });

  it("neither a pause nor small skips, but the playing between them", async (test) => {
    const player = await Player.open(test, "AF");
    await player.track();
    for (let sec = 0.2; sec < 2; sec += 0.2) await player.seek(sec);
    await player.play(2);
    await player.page.clock.install();
    await player.page.clock.fastForward("10:00");
    await player.play();
    assert.deepEqual(await player.counted(), {});

    // With the part that was skipped, enough has been watched.
    await player.seek(0);
    await player.play();
    assert.deepEqual(await player.counted(), { clip: 1 });
  });

  it("each playback once, with one session for the tab", async (test) => {
    const player = await Player.open(test, "AG");
    await player.track();
    await player.play();
    await player.play();
    await player.counted();
    await player.load();
    await player.track();
    await player.play();
    await player.counted();

    assert.equal(player.posted.length, 3);
    assert.equal(new Set(player.posted.map((view) => view.sessionId)).size, 1);
  });

  it("the video last named, and goes on where it was if that is named again", async (test) => {
    const player = await Player.open(test, "AI");
    await player.track({ videoId: "first" });
    await player.track({ videoId: 2 });
    await player.play(1);
    await player.track({ videoId: 2 });
    await player.play();
    await player.page.evaluate(() => window.stopTracking());
    await player.play();

    assert.deepEqual(await player.counted(), { 2: 1 });
    assert.equal(player.posted.length, 1);
  });

  it("with the session token that is current when the view is made", async (test) => {
    const player = await Player.open(test, "AL");
    await player.page.evaluate(() => {
      let token = "expired.token";
      window.track(window.video, { videoId: "clip", country: "AL", sessionId: () => token });
      token = "renewed.token";
    });
    await player.play();

    assert.deepEqual(await player.counted(), { clip: 1 });
    assert.equal(player.posted[0].sessionId, "renewed.token");
  });

  it("without throwing, whatever it is given", async (test) => {
    const player = await Player.open(test, "AM");
    const warnings = [];
    player.page.on("console", (line) => line.type() === "warning" && warnings.push(line.text()));
    await player.page.evaluate(() => {
      const { track, video } = window;
      track(null, { videoId: "a" })();
      track(video);
      track(video, { videoId: "a", endpoint: "http://" });
      track(video, { videoId: "a", sessionId: () => window.no.such.thing });
    });
    await player.play();

    await eventually(() => assert.equal(warnings.filter((line) => line.startsWith("Podium:")).length, 4));
    assert.deepEqual(await player.counted(), {});
  });

  it("on the example page", async (test) => {
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/example.html`);
    await page.locator("video").evaluate((video) => Object.assign(video, { playbackRate: 8 }).play());

    await awaitRows(page, ["podium-example 1"]);
  });
}
