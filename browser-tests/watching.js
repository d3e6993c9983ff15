import assert from "node:assert/strict";
import { awaitRows, awaitTexts } from "./kit/chart.js";
import { it } from "./kit/it.js";
import { eventually } from "./kit/patience.js";
import { importScript, Missed, playing } from "./kit/player.js";
import { Gateway, listen } from "./kit/servers.js";
import { chromium, podium, strictIngest } from "./kit/stage.js";

const FORTY = `src="/40.webm"`;
const SEVENTY = `src="/70.webm"`;

/** The views that were counted, and that the script reported no others for Podium to drop. */
async function assertViews(player, counts) {
  assert.deepEqual(await player.counted(), counts);
  assert.deepEqual(player.posted.map((view) => view.videoId).sort(), Object.keys(counts));
}

/** @param {import("./kit/browser.js").Browser} browser */
export function watchingTests(browser) {
  async function copySnippet({ page, gateway }) {
    await page.goto(gateway.url);
    return page.evaluate(() => document.getElementById("track").textContent);
  }

  playing("one view with the chart page's snippet, pasted as it is", { browser, body: copySnippet }, async (player) => {
    await player.play();

    await assertViews(player, { "my-video": 1 });
    const [{ watchedSec, durationSec }] = player.posted;
    assert.equal(durationSec, 10);
    assert(watchedSec >= 9 && watchedSec < 10.1, `watched ${watchedSec} s`);
    assert.equal(await player.page.evaluate(() => document.cookie), "");
  });

  playing("nothing before a starting position", { browser, video: `${SEVENTY} preload="none"` }, async (player) => {
    await player.track();
    await player.page.evaluate(() => {
      window.skip(32_000);
      window.video.currentTime = 45;
    });
    await player.play(46, 70);
    assert.deepEqual(await player.counted(), {});

    await player.seek(0);
    await player.play(31);
    await assertViews(player, { clip: 1 });
  });

  for (const [video, firstSec, limitSec] of [
    [FORTY, 20, 29],
    [SEVENTY, 32, 39],
  ]) {
    playing(`one view when a new element resumes after ${firstSec} s`, { browser, video }, async (player) => {
      await player.track();
      await player.play(firstSec, limitSec);
      await player.recreate();
      await player.page.evaluate(() => void window.skip(300_000));
      await player.track();
      await player.seek(firstSec);
      await player.play();

      await assertViews(player, { clip: 1 });
    });
  }

  playing("only the second video, when it is named from its play event", { browser, video: FORTY }, async (player) => {
    await player.track({ videoId: "A" });
    await player.play(12, 29);
    await player.page.evaluate(() => {
      window.video.src = "/10.webm";
      window.video.onplay = () => window.track(window.video, { videoId: "B" });
    });
    await player.seek(0);
    await player.play();

    await assertViews(player, { B: 1 });
  });

  playing("an autoplaying clip, although the script comes late", { browser, body: () => "" }, async (player) => {
    await player.stage((rate) => {
      Object.assign(window.video, { hidden: false, autoplay: true, defaultPlaybackRate: rate }).load();
      return window.awaitVideo(() => window.video.currentTime >= 3);
    }, player.rate);
    await player.page.evaluate(
      async (url) => void (await import(`${url}/podium.js`)).track(window.video, { videoId: "clip" }),
      player.gateway.url,
    );
    await player.stage(() => window.awaitVideo(() => window.video.ended));
    await player.awaitPosts(1);

    await assertViews(player, { clip: 1 });
  });

  playing("a clip that plays while the page is busy", { browser }, async (player) => {
    await player.track();
    await player.page.evaluate(() => {
      window.video.onplaying = () => {
        window.video.onplaying = null;
        for (const until = performance.now() + 300; performance.now() < until;);
      };
    });
    await player.play();

    await assertViews(player, { clip: 1 });
  });

  playing("a part only once, however often it plays", { browser }, async (player) => {
    await player.track();
    for (let again = 0; again < 2; again++) {
      await player.seek(5);
      await player.play();
    }
    assert.deepEqual(await player.counted(), {});

    await player.seek(0);
    await player.play();
    await assertViews(player, { clip: 1 });
  });

  playing("each play of a repeat, where the site's ended handler calls track", { browser }, async (player) => {
    await player.stage(async (rate) => {
      const { video } = window;
      let plays = 0;
      // A page that is held up hears of a replay only when much of it has played, and cannot tell where it began.
      const startsSec = [];
      video.addEventListener("play", () => startsSec.push(video.currentTime));
      const start = () => {
        if (plays++ === 3) return;
        window.track(video, { videoId: "clip" });
        Object.assign(video, { currentTime: 0, playbackRate: rate }).play();
      };
      video.addEventListener("ended", start);
      start();
      const stall = await window.awaitVideo(() => plays === 4);
      const isStaged = startsSec.length === 3 && startsSec.every((sec) => sec < 0.5);
      return stall || (isStaged ? "" : `the plays were heard to begin at ${startsSec} s`);
    }, player.rate);

    await player.counted();
    assert.equal(player.posted.length, 3);
  });

  const withChart = (player) => `${importScript(player)}
    <script type="module" src="${player.gateway.url}/podium-chart.js"></script>
    <podium-chart country="${player.country}" refresh="3600"></podium-chart>
    <script>if (history.state) fetch(history.state, { mode: "no-cors" })</script>`;
  const cached = { browser, video: FORTY, body: withChart, profile: {} };

  // Both drivers can lose their way in a page that has come out of that cache, so the page goes on by itself.
  playing("one view across the back/forward cache, where a chart catches up", cached, async (player) => {
    const heard = new Map();
    const mailbox = await listen((request, response) => heard.set(request.url, response));
    await awaitTexts(player.page, ".empty", ["No views yet."]);
    await player.track();
    await player.play(20, 29);
    await player.page.evaluate((url) => {
      const chart = document.querySelector("podium-chart");
      const tell = (news) => fetch(`${url}/${news}`, { mode: "no-cors" });
      addEventListener("pageshow", () => {
        chart.addEventListener("podium-list", () => tell(chart.shadowRoot.querySelector("li .title")?.textContent));
        window.video.play();
      });
      history.replaceState(`${url}/loaded-anew`, "");
    }, mailbox);
    await player.leave();
    await podium.watch(player.country, { meanwhile: 2 });
    await podium.settled(player.country);
    await player.page.evaluate((url) => void fetch(url, { mode: "no-cors" }).then(() => history.back()), mailbox);
    await eventually(() => heard.get("/").end());

    await eventually(() => assert(heard.has("/meanwhile") || heard.has("/loaded-anew"), `heard ${[...heard.keys()]}`));
    if (heard.has("/loaded-anew")) throw new Missed("the page was not kept");
    await player.awaitPosts(1);
    assert.deepEqual(await podium.settled(player.country), { meanwhile: 2, clip: 1 });
    assert.equal(player.posted.length, 1);
  });

  if (browser !== chromium) return;

  playing("nothing of a jump to the end that a paused element makes by itself, as in Firefox", {}, async (player) => {
    await player.page.evaluate(() => {
      const tracked = (from) => {
        const state = { duration: 70, currentTime: from, playbackRate: 1, readyState: 4, paused: false };
        const media = Object.assign(new EventTarget(), state);
        media.played = { length: 1, start: () => from, end: () => media.currentTime };
        window.track(media, { videoId: "clip" });
        media.dispatchEvent(new Event("play"));
        return (currentTime, ...events) => {
          window.skip(60_000);
          for (const name of events) Object.assign(media, { currentTime, paused: true }).dispatchEvent(new Event(name));
        };
      };
      for (const [from, to] of [
        [0, 20],
        [20, 32],
        [32, 65],
      ]) {
        const pauseAt = tracked(from);
        pauseAt(to, "timeupdate", "pause");
        pauseAt(70, "timeupdate", "ended");
      }
    });

    await assertViews(player, { clip: 1 });
    assert.equal(player.posted[0].watchedSec, 32);
  });

  playing("what played while a busy page read an old position, but no jump of a live stream", {}, async (player) => {
    await player.page.evaluate(() => {
      for (const [videoId, duration] of Object.entries({ recorded: 70, live: Infinity })) {
        const media = Object.assign(new EventTarget(), { duration, currentTime: 0, playbackRate: 1, readyState: 4 });
        media.played = { length: 1, start: () => 0, end: () => media.currentTime };
        window.track(media, { videoId });
        for (const [millis, currentTime] of [
          [0, 0],
          [23_000, 23],
          [8000, 23.1],
          [0, 31],
        ]) {
          window.skip(millis);
          Object.assign(media, { currentTime }).dispatchEvent(new Event("timeupdate"));
        }
      }
    });

    await assertViews(player, { recorded: 1 });
  });

  playing("neither small skips nor a seek to the end", { video: FORTY }, async (player) => {
    await player.track({ minWatchedSec: 3 });
    for (let sec = 0.4; sec < 4; sec += 0.4) await player.seek(sec);
    await player.seek(38);
    await player.play();

    await assertViews(player, {});
  });

  playing("one view over a reload, and another from the start, in one session", { video: SEVENTY }, async (player) => {
    await player.track();
    await player.play(15, 29);
    await player.load();
    await player.track();
    await player.seek(15);
    await player.play(31, 44);
    await assertViews(player, { clip: 1 });

    await player.load();
    await player.track();
    await player.play(31);
    await player.counted();
    assert.equal(player.posted.length, 2);
    assert.equal(player.posted[0].sessionId, player.posted[1].sessionId);
  });

  playing("no advert, and goes on after one", { video: FORTY }, async (player) => {
    const change = (src, videoId) =>
      player.page.evaluate(
        ([url, id]) => {
          if (id) window.track(window.video, { videoId: id });
          else window.stopTracking();
          window.video.src = url;
        },
        [src, videoId],
      );
    await player.track({ videoId: "first" });
    await player.track({ videoId: 2 });
    await player.play(20, 29);
    await change("/10.webm");
    await player.play();
    await change("/40.webm", 2);
    assert.deepEqual(await player.counted(), {});

    await player.seek(20);
    await player.play();
    await assertViews(player, { 2: 1 });
  });

  playing("the start of a new source that is named a moment late", { video: FORTY }, async (player) => {
    await player.track({ videoId: "A" });
    await player.play(1, 29);
    const changedAt = Date.now();
    await player.page.evaluate(() => void (window.video.src = "/70.webm"));
    await player.play(12, 29);
    // However long that took, the page finds that little time has passed.
    await player.page.evaluate((at) => {
      window.skip(at - Date.now());
      window.track(window.video, { videoId: "B" });
    }, changedAt);
    await player.seek(60);
    await player.play();
    await player.seek(50);
    await player.play();

    await assertViews(player, { B: 1 });
  });

  playing(
    "with a token that is fetched when the view is made, and again if that fails",
    { isAllowed: true },
    async (player) => {
      player.gateway.ingestUrl = await strictIngest.url;
      await player.page.evaluate((token) => {
        let calls = 0;
        const sessionId = async () => (calls++ ? token : Promise.reject(new Error("signed out")));
        window.track(window.video, { videoId: "clip", sessionId });
      }, strictIngest.sign("viewer"));
      await player.play();
      await player.awaitPosts(1);

      await assertViews(player, { clip: 1 });
      await player.awaitWarning(/sessionId failed: Error: signed out/);
    },
  );

  playing("without throwing, whatever it is given", {}, async (player) => {
    await player.page.evaluate(() => {
      const { track, video } = window;
      track(null, { videoId: "a" })();
      track(video, { videoId: "a" });
      track(video);
      track(video, { videoId: "a", endpoint: "http://" });
    });
    await player.play();

    await player.awaitWarning(/needs a video or audio element\n.*needs a videoId\n.*Invalid URL$/);
    await assertViews(player, {});
  });

  it("on the example page, which asks for a token if sessions are signed", async (test) => {
    const page = await chromium.newPage(test);
    const play = () => page.locator("video").evaluate((video) => Object.assign(video, { playbackRate: 16 }).play());
    await page.goto(`${podium.url}/example.html`);
    await play();
    await awaitRows(page, ["podium-example 1"]);
    assert.equal(await page.locator("h1").textContent(), "Watch it, and see it counted");

    const gateway = await Gateway.open(podium.url, { isAllowed: true });
    gateway.ingestUrl = await strictIngest.url;
    await page.goto(`${gateway.url}/example.html`);
    await page.getByRole("heading", { name: "A view here needs a signed session" }).waitFor();
    await page.getByLabel("Session token").fill("not.a.token");
    await page.getByText("That token is wrong or has expired.").waitFor();
    await page.getByLabel("Session token").fill(strictIngest.sign("visitor"));
    await page.getByRole("heading", { name: "Watch it, and see it counted" }).waitFor();
    await play();
    await awaitRows(page, ["podium-example 2"]);
  });
}
