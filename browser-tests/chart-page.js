import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually } from "./kit/patience.js";
import { Gateway, serveSite } from "./kit/servers.js";
import { assertAccessible, awaitRows, newPage, podium, rowsOn } from "./kit/stage.js";

const HOUR_MILLIS = 3_600_000;

export function chartPageTests() {
  it("shows a title and an id full of markup as text", async (test) => {
    const title = `<img src=x onerror="alert(1)"><script>alert(2)</script> &amp; <b>"bold"</b>`;
    const id = `<i>a/b?c=d&e#f</i> + "100%"`;
    const site = await serveSite(test, "");
    const url = `${site}/watch?v='onmouseover='alert(3)`;
    await podium.describe("marked-up", { title, url, thumbnailUrl: `${site}/picture.svg` });
    await podium.watch("CA", { "marked-up": 2, [id]: 1 });
    const page = await newPage(test);
    await page.goto(`${podium.url}/?${new URLSearchParams({ country: "CA", video: id })}`);

    await awaitRows(page, [`${title} 2`, `${id} 1`]);
    await eventually(async () => assert.deepEqual(await page.locator("dd").allTextContents(), ["1", "1", "1", "1"]));
    assert.equal(await page.locator(".counts code").textContent(), id);
    assert.equal(await page.locator("li :is(b, i, script, [onerror], [onmouseover])").count(), 0);
    assert.equal(await page.getByRole("link", { name: title }).getAttribute("href"), url);
    await eventually(async () => assert(await page.locator("li img").evaluate((image) => image.naturalWidth)));
  });

  it("keeps its state in the URL, and follows the back button", async (test) => {
    await podium.watch("CH", { new: 1 });
    await podium.watch("CH", { old: 3, new: 1 }, 2 * HOUR_MILLIS);
    await podium.watch("CH", { new: 4 }, 30 * HOUR_MILLIS);
    const page = await newPage(test);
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
    await eventually(async () => assert.deepEqual(await page.locator("dd").allTextContents(), ["1", "2", "6", "6"]));
    assert.equal(await page.title(), "Most viewed in the past hour · Switzerland · Podium");
    await page.goBack();
    await awaitRows(page, ["old 3", "new 2"]);
  });

  it("falls back from a URL that breaks the rules", async (test) => {
    const page = await newPage(test);
    await page.goto(`${podium.url}/?${new URLSearchParams({ window: '"><b>', country: "'; rm", k: "99999" })}`);

    assert.equal(new URL(page.url()).search, "?k=1000");
    assert.match(await page.locator("#embed").textContent(), /<podium-chart window="1d" k="1000">/);
  });

  it("moves rows by itself, marks them, and leaves the keyboard's focus where it was", async (test) => {
    await podium.watch("CL", { a: 8, b: 6, c: 4 });
    await podium.settled("CL");
    const page = await newPage(test);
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

  it("when empty, shows a command whose view then appears", async (test) => {
    const page = await newPage(test);
    await page.goto(`${podium.url}/?country=CM`);
    await page.locator("#curl").waitFor();
    const [, url, body] = /^curl (\S+) \\\s+-d '(.*)'$/.exec(await page.locator("#curl").textContent());
    await fetch(url, { method: "POST", body });

    await awaitRows(page, ["my-video 1"]);
    assert(await page.locator("#curl").isHidden());
  });

  it("says when the API is down, keeps the last list, and recovers, all under a path prefix", async (test) => {
    await podium.watch("CN", { a: 1 });
    const gateway = await Gateway.open(test, podium.url, "/charts");
    const page = await newPage(test);
    await page.goto(`${gateway.url}/?country=CN`);
    await awaitRows(page, ["a 1"]);

    gateway.fate = () => 503;
    await page.getByRole("status").getByText("not answering. This is the last list it sent.").waitFor();
    assert.deepEqual(await rowsOn(page), ["a 1"]);
    gateway.fate = () => "pass";
    await page.getByText("Live", { exact: true }).waitFor();
    assert.equal(await page.getByRole("status").textContent(), "");
  });

  it("does not take an outage for an empty list", async (test) => {
    const gateway = await Gateway.open(test, podium.url);
    gateway.fate = () => "cut";
    const page = await newPage(test);
    await page.goto(gateway.url);

    await page.getByRole("status").getByText("not answering").waitFor();
    assert(await page.locator("#curl").isHidden());
  });

  it("says when the list is stale", async (test) => {
    const gateway = await Gateway.open(test, podium.url);
    const stoppedAt = new Date(Date.now() - 3.5 * HOUR_MILLIS).toISOString();
    gateway.edit = (json) => json.replace(/"to":"[^"]+"/, `"to":"${stoppedAt}"`);
    const page = await newPage(test);
    await page.goto(gateway.url);

    await page.getByRole("status").getByText("This list is out of date").waitFor();
    assert.match(await page.locator(".age").textContent(), /3 hours ago/);
  });

  it("does not take a wrong clock on the device for a stale list", async (test) => {
    const page = await newPage(test);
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
      // Without motion, so that axe cannot measure a contrast halfway through a fade.
      const reader = { colorScheme, viewport: { width, height: 700 }, locale: "de-DE", reducedMotion: "reduce" };
      const page = await newPage(test, reader);
      const origins = new Set();
      page.on("request", (request) => origins.add(new URL(request.url()).origin));
      await page.goto(`${podium.url}/?country=${country}&video=${long}`);
      await awaitRows(page, [`${long} 1.234`, "short 5"]);

      await assertAccessible(page);
      assert.deepEqual([...origins], [podium.url]);
    });
  }
}
