import assert from "node:assert/strict";
import { assertFits, awaitRows, awaitTexts, rowsOn, textsOn } from "./kit/chart.js";
import { it } from "./kit/it.js";
import { eventually } from "./kit/patience.js";
import { Gateway, listen, serveSite } from "./kit/servers.js";
import { chromium, podium } from "./kit/stage.js";

/** Opens a site that allows itself only what the manual says that the chart needs. */
async function embed(test, markup, { browser = chromium, hasOwnClock, images = "" } = {}) {
  const gateway = await Gateway.open(podium.url);
  const policy = `default-src 'none'; script-src ${gateway.url}; connect-src ${gateway.url}; img-src 'self' ${images}`;
  const site = await serveSite(`<script type="module" src="${gateway.url}/podium-chart.js"></script>${markup}`, {
    headers: { "Content-Security-Policy": `${policy}; require-trusted-types-for 'script'` },
  });
  const page = await browser.newPage(test, hasOwnClock && {});
  if (hasOwnClock) await page.clock.install();
  await page.goto(site);
  const set = (name, value) =>
    page.evaluate((pair) => document.querySelector("podium-chart").setAttribute(...pair), [name, value]);
  return { page, gateway, set };
}

/** A new country, whose list holds these views. */
async function countryWith(viewsByVideo) {
  const country = podium.newCountry();
  await podium.watch(country, viewsByVideo);
  return country;
}

/** @param {import("./kit/browser.js").Browser} browser */
export function embeddingTests(browser) {
  it("works on another origin with one script tag, and follows its attributes", async (test) => {
    const [first, second] = [await countryWith({ a: 3, b: 2, c: 1 }), await countryWith({ c: 5 })];
    const markup = `<podium-chart window="1d" country="${first.toLowerCase()}" k="2" refresh="1"></podium-chart>`;
    const { page, set } = await embed(test, markup, { browser });
    await awaitRows(page, ["a 3", "b 2"]);

    await set("country", second);
    await set("video", "c");
    await awaitRows(page, ["c 5"]);
    await awaitTexts(page, "dd, .mark", ["5", "5", "5", "5", "5"]);
  });

  it("has a width of its own in any layout, and shrinks to a phone's", async (test) => {
    const chart = `<podium-chart country="${await countryWith({ a: 1 })}" refresh="1"></podium-chart>`;
    const layouts = [
      ["display: flex", chart + chart],
      ["display: flex; flex-direction: column; align-items: center", chart],
      ["display: flex; justify-content: center", `<div>${chart}</div>`],
      ["display: grid; place-items: center", chart],
      ["display: table", chart],
      ["float: left", chart],
    ];
    const markup = layouts.map(([style, contents]) => `<section title="${style}">${contents}</section>`).join("");
    const { page } = await embed(test, markup, { browser });
    // The page's policy allows no style attribute.
    await page.evaluate(() => document.querySelectorAll("section").forEach((box) => (box.style.cssText = box.title)));
    await awaitRows(page, ["a 1"]);

    for (const [width, least] of [
      [1100, 500],
      [360, 160],
    ]) {
      await browser.resize(page, { width, height: 700 });
      const boxes = await page.evaluate(() =>
        [...document.querySelectorAll("podium-chart")].map((each) => each.getBoundingClientRect().toJSON()),
      );
      assert.deepEqual(
        boxes.filter((box) => box.width < least),
        [],
      );
      assert(boxes[0].right <= boxes[1].left + 0.5);
      await assertFits(page);
    }
  });

  it("follows the page's language, takes others, and reads rightly from right to left", async (test) => {
    const markup = `<div lang="vi-VN"><podium-chart country="${await countryWith({ a: 1 })}" refresh="1">`;
    const { page, gateway } = await embed(test, markup, { browser });
    gateway.edit = (json) => json.replace('"views":1', '"views":1558');
    const setLanguage = (attributes) =>
      page.evaluate((given) => void Object.assign(document.querySelector("div"), given), attributes);
    await awaitTexts(page, ".status button, .figure", ["Tạm dừng", "1.558 lượt xem"]);

    await setLanguage({ lang: "he", dir: "rtl" });
    await awaitTexts(page, ".status button, .figure", ["Pause", "1,558 views"]);
    const [count, unit] = await page.evaluate(() => {
      const parts = document.querySelector("podium-chart").shadowRoot.querySelectorAll(".views, .views + *");
      return [...parts].map((part) => part.getBoundingClientRect().left);
    });
    assert(count < unit, "the count stands after its unit");

    await setLanguage({ lang: "pl-PL", dir: "ltr" });
    await page.evaluate(async (url) => {
      const { addLanguage } = await import(url);
      addLanguage("pl", { "row.views": { many: "{count} wyświetleń", other: "{count} wyświetlenia" } });
    }, `${gateway.url}/podium-chart.js`);
    await awaitTexts(page, ".status button, .figure", ["Pause", "1558 wyświetleń"]);
  });

  if (browser !== chromium) return;

  it("shows the list's name as a heading, or the page's own", async (test) => {
    const { page, set } = await embed(test, `<podium-chart window="1h" country="DE" refresh="1"></podium-chart>`);
    await awaitTexts(page, ".status strong, h2", ["Live"]);
    await set("heading", "");
    await awaitTexts(page, "h2", ["Most viewed in the past hour · Germany"]);
    await set("heading", "<b>Hot</b> now");
    await awaitTexts(page, "h2", ["<b>Hot</b> now"]);

    await page.locator("podium-chart").evaluate((chart) => {
      chart.append(Object.assign(document.createElement("h3"), { slot: "heading", textContent: "Ours" }));
    });
    assert.deepEqual(await page.getByRole("heading").allTextContents(), ["Ours"]);
  });

  it("clips no mark of a Vietnamese capital, and shows a long title whole in its open row", async (test) => {
    const [title, long] = ["GIỖ TỔ ẴM ẪM Ở HUẾ", "Một tiêu đề rất dài ".repeat(10).trim()];
    await podium.describe("capitals", { title });
    await podium.describe("long-titled", { title: long });
    const country = await countryWith({ capitals: 2, "long-titled": 1 });
    const { page, set } = await embed(test, `<podium-chart country="${country}" refresh="1"></podium-chart>`);
    await page.setViewportSize({ width: 460, height: 700 });
    await awaitRows(page, [`${title} 2`, `${long} 1`]);
    await set("paused", "");

    const [capitals, longTitle] = await page.locator("li .title").all();
    const { x, y, width, height } = await capitals.boundingBox();
    const picture = async (overflow) => {
      await capitals.evaluate((node, value) => (node.style.overflow = value), overflow);
      return page.screenshot({ clip: { x, y: y - 6, width: width + 6, height: height + 6 } });
    };
    await eventually(async () => assert((await picture("")).equals(await picture("visible")), "a mark is cut off"));

    const isCut = () => longTitle.evaluate((node) => node.scrollHeight > node.clientHeight + 2);
    assert(await isCut());
    await page.getByRole("button", { name: long }).click();
    assert(!(await isCut()));
  });

  it("tries a failed thumbnail again", async (test) => {
    let requests = 0;
    const images = await listen((request, response) => {
      if (requests++ === 0) return response.writeHead(503).end();
      response.writeHead(200, { "Content-Type": "image/svg+xml" });
      response.end(`<svg xmlns="http://www.w3.org/2000/svg" width="16" height="9"/>`);
    });
    await podium.describe("pictured", { thumbnailUrl: `${images}/picture` });
    const markup = `<podium-chart country="${await countryWith({ pictured: 1 })}" refresh="1"></podium-chart>`;
    const { page } = await embed(test, markup, { images });

    await eventually(async () => assert(await page.locator("li img").evaluate((image) => image.naturalWidth)));
    assert.equal(requests, 2);
  });

  it("tries again within 30 s of a failure, however seldom it refreshes", async (test) => {
    const markup = `<podium-chart country="${await countryWith({ a: 1 })}" refresh="3600"></podium-chart>`;
    const { page, gateway, set } = await embed(test, markup, { hasOwnClock: true });
    gateway.fate = () => 503;
    await set("window", "all");
    await awaitTexts(page, ".status strong", ["Offline"]);
    gateway.fate = () => "pass";
    await page.clock.fastForward(30_000);

    await awaitTexts(page, ".status strong", ["Live"]);
  });

  it("names a bad attribute", async (test) => {
    const { page } = await embed(test, `<podium-chart k="0"></podium-chart>`);

    await page.getByRole("status").getByText("k must be a whole number from 1 to 1000").waitFor();
  });

  it("never shows one country's list for another's, even while a request hangs", async (test) => {
    await podium.watch("DJ", { a: 1 });
    const { page, gateway, set } = await embed(test, `<podium-chart country="DJ" refresh="1"></podium-chart>`);
    await awaitRows(page, ["a 1"]);

    gateway.fate = (path) => (path.includes("DM") ? "hung" : "pass");
    await set("country", "DM");
    assert.deepEqual(await rowsOn(page), []);
    assert.match((await textsOn(page, ".status p"))[0], /^(Loading|Offline) $/);
  });

  it("links only to http and https", async (test) => {
    await podium.watch("DO", { a: 1 });
    const { page, gateway } = await embed(test, `<podium-chart country="DO" refresh="1"></podium-chart>`);
    const details = `"title":"edited","url":"javascript:alert(1)","thumbnailUrl":"data:,"`;
    gateway.edit = (json) => json.replace('"videoId":"a"', `"videoId":"a",${details}`);

    await awaitRows(page, ["edited 1"]);
    assert.equal(await page.locator("li :is([href], img)").count(), 0);
  });

  it("stops asking once it is removed", async (test) => {
    const { page } = await embed(test, `<podium-chart country="DZ" refresh="1"></podium-chart>`, { hasOwnClock: true });
    await page.getByText("No views yet.").waitFor();
    await page.locator("podium-chart").evaluate((element) => {
      element.remove();
      window.requests = 0;
      window.fetch = () => window.requests++;
      element.setAttribute("window", "1h");
    });
    await page.clock.runFor(60_000);

    assert.equal(await page.evaluate(() => window.requests), 0);
  });
}
