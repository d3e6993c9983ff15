import assert from "node:assert/strict";
import { playing } from "./kit/player.js";
import { chromium, podium, strictIngest } from "./kit/stage.js";

const EIGHT_MINUTES = 480_000;

/**
 * Makes this many views at once, of videos named 0, 1, 2 and so on, each from an element that claims to have played.
 * @param {number} count
 * @param {object} [options]
 */
function makeViews(player, count, options) {
  return player.page.evaluate(
    ([views, given]) => {
      const played = { length: 1, start: () => 0, end: () => 0.1 };
      for (let videoId = 0; videoId < views; videoId++) {
        const state = { played, currentTime: 0.1, duration: 0.1, playbackRate: 1, readyState: 4 };
        window.track(Object.assign(new EventTarget(), state), { videoId, ...given });
      }
    },
    [count, options ?? {}],
  );
}

/** Podium's clock cannot be moved on, so it is made to date the first visit's posts as if it had got them earlier. */
function beginEarlier(player, fate) {
  player.gateway.fate = () => fate;
  player.gateway.editPost = (body) =>
    body.sentAt > Date.now() + 1000 ? body : { ...body, sentAt: body.sentAt + EIGHT_MINUTES };
}

function returnLater(player) {
  player.gateway.fate = () => "pass";
  return player.load(EIGHT_MINUTES);
}

/** The script's own timers never fire, so that only leaving the page can send. */
function stopTimers(player) {
  return player.page.evaluate(() => void (window.setTimeout = () => 1));
}

/** @param {import("./kit/browser.js").Browser} browser */
export function deliveryTests(browser) {
  for (const [fate, when] of [
    ["unanswered", "the post awaits its answer"],
    ["answer lost", "the script waits to try again"],
  ]) {
    playing(`one view, not two, if the page is left while ${when}`, { browser }, async (player) => {
      beginEarlier(player, fate);
      await makeViews(player, 1);
      await player.awaitPosts(1);
      await player.leave();
      assert.equal(await player.unsent(), 1);
      await returnLater(player);

      assert.deepEqual(await player.counted(), { 0: 1 });
      assert(player.gateway.posts.length > 1);
      assert.equal(player.posted.length, 1);
    });
  }

  const discreet = { browser, isAllowed: true, headers: { "Referrer-Policy": "no-referrer" } };

  playing("as the page is left, also with narrowed CORS and no referrer", discreet, async (player) => {
    player.gateway.ingestUrl = await strictIngest.url;
    await stopTimers(player);
    await makeViews(player, 1, { sessionId: strictIngest.sign(player.country) });
    await player.leave();
    await player.awaitPosts(1);

    assert.deepEqual(await podium.settled(player.country), { 0: 1 });
    const [{ headers }] = player.gateway.posts;
    assert.equal(headers.origin, player.url);
    assert.match(headers["content-type"], /^text\/plain/);
  });

  const sandboxed = {
    browser,
    headers: { "Content-Security-Policy": "sandbox allow-scripts" },
    video: `src="/40.webm"`,
  };

  playing("although storage is blocked", sandboxed, async (player) => {
    await assert.rejects(player.unsent(), /SecurityError|sandboxed/);
    player.gateway.fate = () => (player.gateway.posts.length ? "pass" : 503);
    await player.track();
    await player.play(20, 29);
    await player.play();
    await player.awaitPosts(2);

    assert.deepEqual(await podium.settled(player.country), { clip: 1 });
  });

  if (browser !== chromium) return;

  playing("a view whose post hung until the tab was closed", { profile: {} }, async (player) => {
    beginEarlier(player, "hung");
    await makeViews(player, 1);
    await player.awaitPosts(1);
    const closing = player.page;
    player.page = await closing.context().newPage();
    await closing.close();
    await returnLater(player);

    assert.deepEqual(await player.counted(), { 0: 1 });
  });

  playing("what was watched offline, once back online", { profile: {} }, async (player) => {
    await player.page.context().setOffline(true);
    const failure = player.page.waitForEvent("requestfailed", (request) => request.method() === "POST");
    await makeViews(player, 1);
    await failure;
    await player.page.context().setOffline(false);

    assert.deepEqual(await player.counted(), { 0: 1 });
  });

  const ownCopy = {
    body: () => `<script type="module">import { track } from "/podium.js"; window.track = track</script>`,
  };

  playing("stored views from a site's own copy, before track is called", ownCopy, async (player) => {
    player.gateway.fate = () => "hung";
    await makeViews(player, 1, { endpoint: `${player.gateway.url}/v1/views` });
    await player.awaitPosts(1);
    await player.leave();
    player.gateway.fate = () => "pass";
    await player.load();

    assert.deepEqual(await player.counted(), { 0: 1 });
  });

  playing("nothing to a wrong endpoint, but keeps its views and names the cause", ownCopy, async (player) => {
    const strict = await strictIngest.url;
    for (const [endpoint, warning] of [
      [`${player.url}/missing`, /missing answered 404\. Is the endpoint Podium's/],
      [`${player.url}/blank`, /blank answered 200\. Is the endpoint Podium's/],
      [`${strict}/v1/views`, /answered 403\. Origin is not in podium.cors.allowed-origins/],
      [`${player.gateway.url}/v1/views`, /cannot reach .*CORS/],
    ]) {
      player.gateway.fate = () => "cut";
      await makeViews(player, 1, { endpoint, videoId: endpoint });
      await player.awaitWarning(warning);
    }

    assert.equal(await player.unsent(), 4);
  });

  playing("no sooner than Retry-After", {}, async (player) => {
    player.gateway.retryAfterSec = 3;
    player.gateway.fate = () => (player.gateway.posts.length ? "pass" : 429);
    await makeViews(player, 1);

    assert.deepEqual(await player.counted(), { 0: 1 });
    const [refused, accepted] = player.gateway.posts;
    assert(accepted.atMillis - refused.atMillis >= 2900);
  });

  playing("with longer waits as failures go on", {}, async (player) => {
    player.gateway.fate = () => (player.gateway.posts.length < 2 ? "cut" : "pass");
    await makeViews(player, 1);

    assert.deepEqual(await player.counted(), { 0: 1 });
    const [first, second, third] = player.gateway.posts.map((post) => post.atMillis);
    assert(second - first >= 900 && third - second >= 1900);
  });

  playing("a backlog in batches far below the keepalive budget, and keeps 200 views at most", {}, async (player) => {
    await makeViews(player, 205, { sessionId: "é".repeat(200) });

    await player.counted();
    assert.equal(new Set(player.posted.map((view) => view.videoId)).size, 200);
    assert(player.gateway.posts.length < 10);
    assert(player.gateway.posts.every((post) => post.bytes < 16_384));
  });

  playing("in smaller batches after 413", {}, async (player) => {
    player.gateway.fate = (path, views) => (views.length > 2 ? 413 : "pass");
    await makeViews(player, 4);

    assert.deepEqual(await player.counted(), { 0: 1, 1: 1, 2: 1, 3: 1 });
  });

  playing("a rejected view only once, and says why", {}, async (player) => {
    await makeViews(player, 1, { videoId: "x".repeat(129) });

    await player.awaitWarning(/invalid_video_id/);
    assert.deepEqual(await player.counted(), {});
    assert.equal(player.gateway.posts.length, 1);
  });

  playing("what release 0.1.0 stored, past a damaged entry", {}, async (player) => {
    await player.page.evaluate((url) => {
      const view = { videoId: "kept", sessionId: "s", watchedSec: 30, viewedAt: Date.now() };
      localStorage.setItem(`podium ${url}/v1/views 1`, "{");
      localStorage.setItem(`podium ${url}/v1/views 2`, JSON.stringify({ view }));
    }, player.gateway.url);
    await player.load();

    assert.deepEqual(await player.counted(), { kept: 1 });
  });
}
