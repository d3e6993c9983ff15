import assert from "node:assert/strict";
import { assertAccessible, assertFits, awaitRows, awaitTexts, isInSight, rowsOn, textsOn } from "./kit/chart.js";
import { it } from "./kit/it.js";
import { eventually } from "./kit/patience.js";
import { Gateway, serveSite } from "./kit/servers.js";
import { chromium, podium } from "./kit/stage.js";

const HOUR_MILLIS = 3_600_000;

/** A country with 40 videos, v01 to v40 in that order. Tests that only read it share it. */
let longList;

async function newLongList() {
  const country = podium.newCountry();
  const ids = Array.from({ length: 40 }, (_, i) => `v${String(i + 1).padStart(2, "0")}`);
  await podium.watch(country, Object.fromEntries(ids.map((id) => [id, 1])));
  await podium.settled(country);
  return country;
}

async function openLongList(page, root, query = "") {
  await page.goto(`${root}/?k=50&country=${await (longList ??= newLongList())}${query}`);
  await page.locator("li").nth(39).waitFor();
}

const scrollOf = (page) => page.evaluate(() => Math.round(scrollY));

export function chartPageTests() {
  it("shows a title and an id full of markup as text", async (test) => {
    const title = `<img src=x onerror="alert(1)"><script>alert(2)</script> &amp; <b>"bold"</b>`;
    const id = `<i>a/b?c=d&e#f</i> + "100%"`;
    const site = await serveSite("");
    const url = `${site}/watch?v='onmouseover='alert(3)`;
    await podium.describe("marked-up", { title, url, thumbnailUrl: `${site}/icon.svg` });
    await podium.watch("CA", { "marked-up": 2, [id]: 1 });
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/?${new URLSearchParams({ country: "CA", video: id })}`);

    await awaitRows(page, [`${title} 2`, `${id} 1`]);
    await eventually(async () =>
      assert.deepEqual(await page.locator("dd").allTextContents(), ["1", "1", "1", "1", "1"]),
    );
    assert.equal(await page.locator(".counts code").textContent(), id);
    assert.equal(await page.locator("li :is(b, i, script, [onerror], [onmouseover])").count(), 0);
    assert.equal(await page.getByRole("link", { name: title }).getAttribute("href"), url);
    await eventually(async () => assert(await page.locator("li img").evaluate((image) => image.naturalWidth)));
  });

  it("keeps its state in the URL, and follows the back button", async (test) => {
    await podium.watch("CH", { new: 1 });
    await podium.watch("CH", { old: 3, new: 1 }, 2 * HOUR_MILLIS);
    await podium.watch("CH", { new: 4 }, 30 * HOUR_MILLIS);
    const page = await chromium.newPage(test);
    await page.goto(podium.url);
    assert(await page.getByLabel("Past day", { exact: true }).isChecked());

    await page.getByLabel("Country").selectOption({ label: "Switzerland" });
    await awaitRows(page, ["old 3", "new 2"]);
    await page.getByLabel("Length of the list").selectOption({ label: "Top 25" });
    await page.getByLabel("Past hour", { exact: true }).check();
    await awaitRows(page, ["new 1"]);
    await page.getByRole("button", { name: "Views by window: new" }).click();
    assert.equal(new URL(page.url()).search, "?country=CH&k=25&window=1h&video=new");

    await page.reload();
    await eventually(async () =>
      assert.deepEqual(await page.locator("dd").allTextContents(), ["1", "2", "6", "6", "6"]),
    );
    assert.equal(await page.title(), "Most viewed in the past hour · Switzerland · Podium");
    await page.evaluate(() => history.back());
    await awaitRows(page, ["old 3", "new 2"]);
  });

  it("narrows the chart to a category, a region and a channel, all in the URL", async (test) => {
    const channel = `Studio "A&B" <i>`;
    await podium.describe("aria", { category: "Opera", channel });
    await podium.describe("duet", { category: "OPERA", restricted: true });
    await podium.describe("talk", { category: "Talks", channel });
    await podium.watch("MT", { aria: 2, duet: 3, talk: 9 });
    await podium.watch("LU", { aria: 2 });
    await podium.watch("EC", { duet: 4 });
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/?country=EC`);

    await page.getByLabel("Category", { exact: true }).selectOption({ label: "Opera" });
    await awaitRows(page, ["duet 4"]);
    await page.getByLabel("Region", { exact: true }).selectOption({ label: "European Union" });
    await awaitRows(page, ["aria 4", "duet 3"]);
    assert.equal(new URL(page.url()).search, "?category=opera&region=EU");
    assert.equal(await page.title(), "Most viewed in the past day · European Union · Opera · Podium");

    await page.getByRole("button", { name: "Views by window: aria" }).click();
    await page.getByRole("link", { name: `Channel: ${channel}` }).click();
    await page.getByRole("link", { name: "Open in the chart" }).click();
    await page.getByLabel("Region", { exact: true }).selectOption({ label: "European Union" });
    await awaitRows(page, ["talk 9", "aria 4"]);
    assert.deepEqual(Object.fromEntries(new URL(page.url()).searchParams), { region: "EU", channel });
    assert.match(await page.locator("#embed").textContent(), / channel="Studio &#34;A&#38;B&#34; &#60;i&#62;" /);
    await assertAccessible(page);

    await page.goto(`${podium.url}/?category=Opera&exclude=restricted`);
    await awaitRows(page, ["aria 4"]);
    await page.getByRole("link", { name: "Remove the filter: Not age-restricted" }).click();
    await awaitRows(page, ["duet 7", "aria 4"]);
  });

  it("shows no list from which a CDN has dropped a filter", async (test) => {
    const page = await chromium.newPage(test);
    await page.route("**/v1/top?*", (route) =>
      route.continue({ url: route.request().url().replace("publishedWithin", "x") }),
    );
    await page.goto(`${podium.url}/?publishedWithin=7d`);

    await awaitTexts(page, ".status strong", ["Error"]);
    assert.match((await textsOn(page, ".notice"))[0], /not filtered by publishedWithin/);
    assert.deepEqual(await rowsOn(page), []);
  });

  it("falls back from a URL that breaks the rules", async (test) => {
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/?${new URLSearchParams({ window: '"><b>', country: "'; rm", k: "99999" })}`);

    assert.equal(new URL(page.url()).search, "?k=1000");
    assert.match(await page.locator("#embed").textContent(), /<podium-chart window="1d" k="1000">/);

    await page.goto(`${podium.url}/?country=ZZ`);
    await awaitTexts(page, ".status strong", ["Live"]);
    assert.equal(new URL(page.url()).search, "");
    assert.equal(await page.locator("#place").textContent(), "Worldwide");
  });

  it("moves rows by itself, marks them, and leaves the keyboard's focus where it was", async (test) => {
    await podium.watch("CL", { a: 8, b: 6, c: 4 });
    await podium.settled("CL");
    const page = await chromium.newPage(test, { reducedMotion: "no-preference" });
    await page.goto(`${podium.url}/?country=CL`);
    await awaitRows(page, ["a 8", "b 6", "c 4"]);
    await page.getByRole("button", { name: "Pause" }).focus();
    for (let row = 0; row < 3; row++) await page.keyboard.press("Tab");
    // One list must bring all the changes, and the marks must outlast a busy machine.
    await page.evaluate(() => (performance.now = () => 0));
    await page.locator("podium-chart").evaluate((chart) => chart.toggleAttribute("paused"));
    await podium.watch("CL", { c: 12, d: 2 });
    await podium.settled("CL");
    assert.deepEqual(await rowsOn(page), ["a 8", "b 6", "c 4"]);
    await page.locator("podium-chart").evaluate((chart) => chart.toggleAttribute("paused"));

    await awaitRows(page, ["c 16", "a 8", "b 6", "d 2"]);
    const marks = await page.locator(".mark:visible").evaluateAll((all) => all.map((mark) => mark.ariaLabel));
    assert.deepEqual(marks, ["up 2 places", "down 1 place", "down 1 place", "new entry"]);
    const bars = await page.locator(".bar").evaluateAll((all) => all.map((bar) => bar.style.width));
    assert.deepEqual(bars, ["100%", "50%", "37.5%", "12.5%"]);
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("li.open .title").textContent(), "c");
  });

  it("when empty, shows a command whose view then appears, in a second country too", async (test) => {
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/?country=CM`);
    for (const next of ["CU", "CM"]) {
      await page.locator("#curl").waitFor();
      const [, url, body] = /^curl (\S+) \\\s+-d '(.*)'$/.exec(await page.locator("#curl").textContent());
      await fetch(url, { method: "POST", body });

      await awaitRows(page, ["my-video 1"]);
      assert(await page.locator("#curl").isHidden());
      await page.evaluate((country) => {
        history.pushState(null, "", `?country=${country}`);
        dispatchEvent(new PopStateEvent("popstate"));
      }, next);
    }
  });

  it("in an outage keeps its lists and its notice in sight, and recovers, all under a path prefix", async (test) => {
    const gateway = await Gateway.open(podium.url, { prefix: "/charts" });
    const page = await chromium.newPage(test);
    await openLongList(page, gateway.url);

    gateway.fate = () => 503;
    await page.getByRole("status").getByText("not answering. This is the last list it sent.").waitFor();
    const rows = await rowsOn(page);
    assert.equal(rows.length, 40);
    for (const top of [0, 1200, 2200]) {
      await page.evaluate((y) => scrollTo(0, y), top);
      assert(await isInSight(page, ".notice"), `at ${top} px`);
    }

    await page.getByLabel("All time", { exact: true }).check();
    await page.getByRole("status").getByText("not answering. Trying again.").waitFor();
    assert.deepEqual(await rowsOn(page), []);
    await page.evaluate(() => history.back());
    await page.getByRole("status").getByText("This is the last list it sent.").waitFor();
    assert.deepEqual(await rowsOn(page), rows);

    gateway.fate = () => "pass";
    await awaitTexts(page, ".status strong, .notice", ["Live", ""]);
  });

  it("scrolls a shared link to its video, and says so if that has left the list", async (test) => {
    const page = await chromium.newPage(test);
    await openLongList(page, podium.url, "&video=v35");
    assert(await isInSight(page, "li.open"));
    assert.deepEqual(await textsOn(page, ".absent"), []);

    await podium.describe("v35", { title: "The thirty-fifth" });
    await page.goto(`${podium.url}/?country=${await longList}&video=v35`);
    const note = "This video is not in this list at present.";
    await awaitTexts(page, ".absent :is(.title, .head p, dd)", ["The thirty-fifth", note, "1", "1", "1", "1", "1"]);
    assert(await isInSight(page, ".absent"));
    await page.getByRole("button", { name: "Close" }).click();
    assert.deepEqual(await textsOn(page, ".absent"), []);
    assert(!page.url().includes("video"));
  });

  it("keeps the scroll position over a reload and the back button", async (test) => {
    const page = await chromium.newPage(test);
    await openLongList(page, podium.url, "&video=v02");
    await page.evaluate(() => scrollTo(0, 1500));
    await page.waitForFunction(() => history.state?.scrollY === 1500);
    await page.reload();
    await page.locator("li").nth(39).waitFor();
    assert.equal(await scrollOf(page), 1500);

    await page.locator("#k").evaluate((picker) => {
      picker.value = "10";
      picker.dispatchEvent(new Event("change", { bubbles: true }));
    });
    await eventually(async () => assert.equal((await rowsOn(page)).length, 10));
    assert((await scrollOf(page)) < 1500);
    await page.evaluate(() => history.back());
    await eventually(async () => assert.equal(await scrollOf(page), 1500));
  });

  it("keeps the focused row in sight however far it moves", async (test) => {
    const country = await newLongList();
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/?k=50&country=${country}`);
    await page.getByRole("button", { name: "Views by window: v38" }).focus();
    await page.keyboard.press("Tab");
    await podium.watch(country, { v39: 1 });

    await awaitTexts(page, "li:first-child:focus-within .title", ["v39"]);
    assert(await isInSight(page, "li:focus-within"));
  });

  it("lets the keyboard skip the list both ways, and makes one history entry of a run of keys", async (test) => {
    const page = await chromium.newPage(test);
    await openLongList(page, podium.url);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByRole("button", { name: "Pause" }).focus();
    await press("Tab");
    assert.deepEqual(await textsOn(page, ":focus"), ["Skip past the list"]);
    await press("Enter", "Tab");
    assert.equal(await page.evaluate(() => document.activeElement.textContent), "Copy");
    await press("Shift+Tab", "Enter", "Shift+Tab");
    assert.deepEqual(await textsOn(page, ":focus"), ["Pause"]);

    const first = page.url();
    await page.getByLabel("Length of the list").focus();
    await press("ArrowUp", "ArrowUp");
    const second = page.url();
    await page.getByLabel("Past day", { exact: true }).focus();
    await press("ArrowRight", "ArrowRight", "ArrowRight");
    assert.match(page.url(), /\?country=..&window=all$/);
    for (const url of [second, first]) {
      await page.evaluate(() => history.back());
      await eventually(() => assert.equal(page.url(), url));
    }
  });

  it("fits a phone with large text, shows that rows open, and orders the windows as they do", async (test) => {
    const page = await chromium.newPage(test);
    await page.setViewportSize({ width: 360, height: 700 });
    await openLongList(page, podium.url, "&video=v01");
    const tabs = await page.locator("#windows label").allTextContents();
    assert.deepEqual(tabs, ["Trending", ...(await textsOn(page, "dt")), "Past charts"]);
    const arrow = await page
      .locator(".toggle")
      .last()
      .evaluate((toggle) => getComputedStyle(toggle, "::after").content);
    assert.notEqual(arrow, "none");

    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    await assertFits(page);
    await page.getByLabel("Language").selectOption("vi");
    await assertFits(page);
  });

  it("speaks the reader's language, or the one chosen, or one that the operator added", async (test) => {
    const page = await chromium.newPage(test, { locale: "vi-VN" });
    await podium.watch("CZ", { a: 1 });
    await page.goto(`${podium.url}/?country=CZ`);
    await awaitTexts(page, ".status strong, .figure", ["Trực tiếp", "1 lượt xem"]);
    assert.equal(await page.title(), "Xem nhiều nhất trong 24 giờ qua · Séc · Podium");
    assert.match((await textsOn(page, ".age"))[0], /^Cập nhật \d+ (giây|phút) trước$/);
    assert.equal(await page.locator("#embed + button").textContent(), "Sao chép");

    await page.getByLabel("Ngôn ngữ").selectOption("ar");
    await awaitTexts(page, ".figure", ["1 مشاهدة"]);
    assert.equal(await page.locator("html").getAttribute("dir"), "rtl");
    await page.getByLabel("Language").selectOption("en");
    await page.getByRole("link", { name: "Example player", exact: true }).click();
    await page.getByRole("heading", { name: "What counts" }).waitFor();
  });

  it("does not take an outage for an empty list", async (test) => {
    const gateway = await Gateway.open(podium.url);
    gateway.fate = () => "cut";
    const page = await chromium.newPage(test);
    await page.goto(gateway.url);

    await page.getByRole("status").getByText("not answering").waitFor();
    assert(await page.locator("#curl").isHidden());
  });

  it("says when the list is stale", async (test) => {
    const gateway = await Gateway.open(podium.url);
    const stoppedAt = new Date(Date.now() - 3.5 * HOUR_MILLIS).toISOString();
    gateway.edit = (json) => json.replace(/"to":"[^"]+"/, `"to":"${stoppedAt}"`);
    const page = await chromium.newPage(test);
    await page.goto(gateway.url);

    await page.getByRole("status").getByText("This list is out of date").waitFor();
    assert.match(await page.locator(".age").textContent(), /3 hours ago/);
  });

  it("does not take a wrong clock on the device for a stale list", async (test) => {
    const page = await chromium.newPage(test, {});
    await page.clock.setSystemTime(Date.now() + 3 * HOUR_MILLIS);
    await page.goto(podium.url);

    assert.match(await page.locator(".age:not(:empty)").textContent(), /seconds? ago/);
  });

  for (const [colorScheme, width, country] of [
    ["light", 1200, "CO"],
    ["dark", 320, "CR"],
  ]) {
    it(`passes axe, fits and stays on its own origin: ${colorScheme}, ${width} px, German numbers`, async (test) => {
      const long = "w".repeat(128);
      await podium.watch(country, { [long]: 1234, short: 5 });
      const page = await chromium.newPage(test, { colorScheme, viewport: { width, height: 700 }, locale: "de-DE" });
      const origins = new Set();
      page.on("request", (request) => origins.add(new URL(request.url()).origin));
      await page.goto(`${podium.url}/?country=${country}&video=${long}`);
      await awaitRows(page, [`${long} 1.234`, "short 5"]);

      await assertAccessible(page);
      assert.deepEqual([...origins], [podium.url]);
    });
  }
}
