import assert from "node:assert/strict";
import { neighboursOf, parsePeriod, periodAt, UNITS } from "../topk-api/src/main/resources/podium-web/chart/periods.js";
import { assertAccessible, awaitRows, awaitTexts, textsOn } from "./kit/chart.js";
import { it } from "./kit/it.js";
import { eventually } from "./kit/patience.js";
import { Gateway, serveSite } from "./kit/servers.js";
import { chromium, podium } from "./kit/stage.js";

const HOUR_MILLIS = 3_600_000;
const YEAR = new Date().getUTCFullYear() - 2;

const since = (instant) => Date.now() - Date.parse(instant);
const movesOn = (page) => page.locator(".mark:visible").evaluateAll((all) => all.map((mark) => mark.ariaLabel));

export function pastChartTests() {
  it("names every period as the calendar does, and refuses a name of none", async () => {
    for (const unit of UNITS) {
      // Each period begins the day after the one before ends, through leap years and years of 53 weeks.
      let period = parsePeriod(periodAt(unit, new Date("2019-06-01")));
      while (period.first < new Date("2033-01-01")) {
        const next = parsePeriod(neighboursOf(period).next);
        assert.equal(next.first - period.last, 24 * HOUR_MILLIS);
        assert.deepEqual(parsePeriod(neighboursOf(next).previous), period);
        period = next;
      }
    }
    const weeks = ["2021-01-03", "2021-01-04", "2024-12-30", "2027-01-03"].map((day) =>
      periodAt("week", new Date(day)),
    );
    assert.deepEqual(weeks, ["2020-W53", "2021-W01", "2025-W01", "2026-W53"]);
    const wrong = ["2025-W53", "2025-W00", "2025-02-29", "2025-13", "2025-00", "2025-01-00", "0001", "last-week", ""];
    assert.deepEqual(wrong.filter(parsePeriod), []);
  });

  it("steps through past charts by keyboard, with each row's move since the period before", async (test) => {
    const country = podium.newCountry();
    await podium.watch(country, { a: 5, b: 4, c: 3 }, since(`${YEAR}-05-31T12:00:00+07:00`));
    // Still May in UTC, but June in Podium's zone.
    await podium.watch(country, { b: 9, a: 3, c: 2, d: 1 }, since(`${YEAR}-06-01T03:00:00+07:00`));
    await podium.settled(country);
    const page = await chromium.newPage(test);
    const awaitHeading = (text) => page.getByRole("heading", { name: text, exact: true }).waitFor();
    await page.goto(`${podium.url}/?country=${country}`);

    await page.getByLabel("Past charts").check();
    await page.getByRole("heading", { name: /^Most viewed in the week of / }).waitFor();
    await awaitTexts(page, ".status strong, .empty", ["Ended", "No views in this period."]);
    assert.match(await page.locator("#embed").textContent(), /<podium-chart period="last-week" country/);

    await page.getByLabel("A day in the period").fill(`${YEAR}-06-01`);
    await page.getByLabel("Month", { exact: true }).check();
    await awaitHeading(`Most viewed in June ${YEAR}`);
    await awaitRows(page, ["b 9", "a 3", "c 2", "d 1"]);
    assert.deepEqual(await movesOn(page), ["up 1 place", "down 1 place", "no change", "new entry"]);
    await page.setViewportSize({ width: 360, height: 700 });
    await assertAccessible(page);

    await page.getByRole("button", { name: "Previous period" }).focus();
    await page.keyboard.press("Enter");
    await awaitRows(page, ["a 5", "b 4", "c 3"]);
    assert.equal(new URL(page.url()).searchParams.get("period"), `${YEAR}-05`);
    await page.keyboard.press("Enter");
    await awaitHeading(`Most viewed in April ${YEAR}`);
    await page.evaluate(() => history.back());
    await awaitHeading(`Most viewed in June ${YEAR}`);

    await page.getByLabel("Year", { exact: true }).check();
    await awaitRows(page, ["b 13", "a 8", "c 5", "d 1"]);
    await page.goto(`${podium.url}/?country=${country}&period=This-Year&window=1h`);
    await awaitTexts(page, ".status strong", ["Live"]);
    assert(await page.getByRole("button", { name: "Next period" }).isDisabled());
    await page.getByLabel("All time", { exact: true }).check();
    assert.equal(new URL(page.url()).search, `?country=${country}&window=all`);
    assert(await page.getByLabel("A day in the period").isHidden());
  });

  it("ranks Trending by the rise, and 7 days by the week", async (test) => {
    const country = podium.newCountry();
    await podium.watch(country, { steady: 230 }, 5 * HOUR_MILLIS);
    await podium.watch(country, { steady: 20, rising: 12 });
    await podium.watch(country, { older: 30 }, 6 * 24 * HOUR_MILLIS);
    await podium.watch(country, { oldest: 30 }, 8 * 24 * HOUR_MILLIS);
    const page = await chromium.newPage(test);
    await page.goto(`${podium.url}/?country=${country}&window=1w`);
    await awaitRows(page, ["steady 250", "older 30", "rising 12"]);

    await page.getByLabel("Trending", { exact: true }).check();
    await awaitRows(page, ["rising 12", "steady 20"]);
    assert.deepEqual(await textsOn(page, ".usual"), ["usually 0", "usually 10"]);
    const bars = await page.locator(".bar").evaluateAll((all) => all.map((bar) => parseInt(bar.style.width)));
    assert.deepEqual(bars, [100, 58]);
    assert.match(await page.title(), /^Trending in the past hour · /);
  });

  it("in an embed, waits for a period that is being counted, filters it, and says what is not known", async (test) => {
    const country = podium.newCountry();
    await podium.describe("reel", { tags: ["Folk"] });
    await podium.watch(country, { reel: 2, untagged: 3 }, since(`${YEAR}-03-10T12:00:00Z`));
    const gateway = await Gateway.open(podium.url);
    gateway.fate = () => 503;
    gateway.edit = (json) => json.replace('"until"', `"completeSince":"${YEAR}-03-04T17:00:00Z","until"`);
    const page = await chromium.newPage(test, {});
    await page.clock.install();
    const chart = `<podium-chart period="${YEAR}" country="${country}" tag="folk" heading refresh="1"></podium-chart>`;
    await page.goto(await serveSite(`<script type="module" src="${gateway.url}/podium-chart.js"></script>${chart}`));

    await page.getByRole("status").getByText("This chart is not ready yet.").waitFor();
    await page.clock.fastForward(60_000);
    await awaitTexts(page, ".status strong", ["Offline"]);
    gateway.fate = () => "pass";
    await awaitRows(page, ["reel 2"]);
    await eventually(async () =>
      assert.match((await textsOn(page, "h2"))[0], /^Most viewed in \d{4} · .* · Tag: folk$/),
    );
    assert.deepEqual(await textsOn(page, ".partial"), [`Views before March 5, ${YEAR} are not known.`]);
  });
}
