import assert from "node:assert/strict";
import { assertAccessible, assertFits, awaitRows } from "./kit/chart.js";
import { it } from "./kit/it.js";
import { eventually } from "./kit/patience.js";
import { Gateway } from "./kit/servers.js";
import { chromium, firefox, podium, ZONE } from "./kit/stage.js";

const DAY_MILLIS = 86_400_000;
const VIDEO = `a/b?c=d&e#f <i>100%`;
const TITLE = `<b>Bold</b> & "brave"`;
const CHANNEL = `Tom & <Jerry>/1`;
const [HOME, ABROAD] = ["AU", "AR"];

/** A channel of two videos with a past. The tests only read it. */
let past;

async function newPast() {
  const burstMillis = Date.now() - 10 * DAY_MILLIS;
  await podium.describe(VIDEO, { title: TITLE, channel: CHANNEL, url: "https://videos.example/watch" });
  await podium.describe("sibling", { channel: CHANNEL });
  await podium.watch(HOME, { [VIDEO]: 4 }, 200 * DAY_MILLIS);
  await podium.watch(HOME, { [VIDEO]: 6, sibling: 20 }, Date.now() - burstMillis);
  await podium.watch(ABROAD, { [VIDEO]: 3 }, Date.now() - burstMillis);
  await podium.watch(HOME, { [VIDEO]: 1 });
  await podium.settled(HOME);
  const format = { weekday: "short", year: "numeric", month: "short", day: "numeric", timeZone: ZONE };
  const burstDay = new Date(burstMillis).toLocaleDateString("en-US", format);
  return { burstDay };
}

/** Waits for the texts of the page's own elements, which either driver can read. */
function awaitShown(page, selector, texts) {
  const read = (given) => [...document.querySelectorAll(given)].map((node) => node.textContent);
  return eventually(async () => assert.deepEqual(await page.evaluate(read, selector), texts));
}

/** How many of the plot's pixels have the colour of its bars. */
function inkOn(page) {
  return page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, i) => i % 4 === 2 && value > 240 && data[i - 2] < 150 && data[i + 1] === 255).length;
  });
}

export function historyPageTests() {
  it("is reached from a row, and gives a video's days and countries to pointer, keyboard and table", async (test) => {
    const { burstDay } = await (past ??= newPast());
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/?${new URLSearchParams({ window: "30d", country: HOME, video: VIDEO })}`);
    await page.getByRole("link", { name: "Views over time" }).click();

    await awaitShown(page, "h1, .tiles strong", [TITLE, "1", "1", "1", "7", "11"]);
    await page.getByLabel("Country", { exact: true }).selectOption("");
    await awaitShown(page, "#readout *", ["9 views", `Peak: ${burstDay}`]);
    await awaitShown(page, "#countries tbody tr > *", ["Australia", "7", "70.0%", "Argentina", "3", "30.0%"]);
    assert.equal(await page.locator("main :is(b, i)").count(), 0);
    assert.equal(await page.getByRole("link", { name: "Watch" }).getAttribute("href"), "https://videos.example/watch");

    await page.getByText("Show as a table").click();
    await page.getByRole("row", { name: `${burstDay} 9` }).waitFor();
    const days = (await page.locator("#numbers tbody th").allTextContents()).reverse();
    const slider = page.getByRole("slider", { name: "Point in time" });
    await slider.press("Home");
    for (let day = 0; day < days.indexOf(burstDay); day++) await page.keyboard.press("ArrowRight");
    assert.equal(await slider.getAttribute("aria-valuetext"), `${burstDay}: 9 views`);
    await awaitShown(page, "#readout *", ["9 views", burstDay]);
    const bars = await page.locator(".u-over").boundingBox();
    await page.mouse.move(bars.x + 2, bars.y + 50);
    await awaitShown(page, "#readout *", ["0 views", days[0]]);

    await page.getByRole("radio", { name: "All time" }).check();
    await page.getByLabel("Country", { exact: true }).selectOption(ABROAD);
    assert.deepEqual(Object.fromEntries(new URL(page.url()).searchParams), {
      video: VIDEO,
      window: "all",
      country: ABROAD,
    });
    await awaitShown(page, "#readout *", ["3 views", `Peak: ${burstDay}`]);
    await page.evaluate(() => history.back());
    await eventually(async () => {
      const counts = await page.locator("#numbers td").allTextContents();
      assert.deepEqual(counts.filter(Number), ["1", "9", "4"]);
    });
  });

  it("sums a channel, lists its videos, passes axe and fits, in both schemes", async (test) => {
    const { burstDay } = await (past ??= newPast());
    const page = await chromium.newPage(test, {});
    const origins = new Set();
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    await page.goto(`${podium.url}/history?${new URLSearchParams({ video: VIDEO })}`);
    await page.getByRole("link", { name: `Channel: ${CHANNEL}` }).click();

    await awaitShown(page, "h1, .tiles strong, #readout *", [
      CHANNEL,
      "1",
      "1",
      "1",
      "30",
      "34",
      "29 views",
      `Peak: ${burstDay}`,
    ]);
    await awaitRows(page, ["sibling 20", `${TITLE} 10`]);
    await assertAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 320, height: 700 });
    await page.getByText("Show as a table").click();
    await eventually(() => assertFits(page));
    await assertAccessible(page);
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    await page.getByLabel("Language").selectOption("vi");
    await eventually(() => assertFits(page));
    assert.deepEqual([...origins], [podium.url]);
  });

  it("takes neither an outage nor an unknown day for no views, also under a path prefix", async (test) => {
    await (past ??= newPast());
    const gateway = await Gateway.open(podium.url, { prefix: "/charts" });
    const page = await chromium.newPage(test);
    await page.goto(`${gateway.url}/history`);
    await page.getByRole("status").getByText("This address names no video or channel.").waitFor();
    await page.goto(`${gateway.url}/history?video=never-watched`);
    await awaitShown(page, "#readout span, #countries-note", Array(2).fill("No views in this time."));

    gateway.fate = () => 503;
    await page.getByRole("radio", { name: "Past hour" }).check();
    await page.getByRole("status").getByText("not answering. Trying again.").waitFor();
    await awaitShown(page, "#readout span, #countries-note, .tiles :checked ~ strong", ["…", "", ""]);
    await page.evaluate(() => history.back());
    await page.getByRole("status").getByText("These are the last numbers it sent.").waitFor();

    gateway.fate = () => "pass";
    gateway.edit = (json) => json.replace(/("points":\[\{"at":"[^"]+","views":)0/, "$1null");
    await page.reload();
    await page.getByText(/^Views before .* are not known\.$/).waitFor();
    await page.getByRole("slider").press("Home");
    assert.match(await page.getByRole("slider").getAttribute("aria-valuetext"), /: Not known$/);
  });

  for (const browser of [chromium, firefox]) {
    it(`draws its plot under the page's policy, in ${browser.name}`, async (test) => {
      await (past ??= newPast());
      const page = await browser.newPage(test);
      await page.goto(`${podium.url}/history?video=sibling`);

      await awaitShown(page, "#readout strong", ["20 views"]);
      await eventually(async () => assert((await inkOn(page)) > 1000));
    });
  }
}
