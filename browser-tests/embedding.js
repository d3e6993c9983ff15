import assert from "node:assert/strict";
import { it } from "node:test";
import { Gateway, serveSite } from "./kit/servers.js";
import { awaitRows, newPage, podium, rowsOn } from "./kit/stage.js";

/** Opens a site that allows itself only what the manual says that the chart needs. */
async function embed(test, markup) {
  const gateway = await Gateway.open(test, podium.url);
  const policy = `default-src 'none'; script-src ${gateway.url}; connect-src ${gateway.url}; img-src 'self'`;
  const site = await serveSite(test, `<script type="module" src="${gateway.url}/podium-chart.js"></script>${markup}`, {
    "Content-Security-Policy": `${policy}; require-trusted-types-for 'script'`,
  });
  const page = await newPage(test);
  await page.goto(site);
  return { page, gateway, chart: page.locator("podium-chart") };
}

export function embeddingTests() {
  it("works on another origin with one script tag, and follows its attributes", async (test) => {
    await podium.watch("DE", { a: 3, b: 2, c: 1 });
    await podium.watch("DK", { c: 5 });
    const { page, chart } = await embed(
      test,
      `<podium-chart window="1d" country="de" k="2" refresh="1"></podium-chart>`,
    );
    await awaitRows(page, ["a 3", "b 2"]);

    await chart.evaluate((element) => element.setAttribute("country", "DK"));
    await awaitRows(page, ["c 5"]);
    assert.equal(await page.locator(".mark:visible").count(), 0);
  });

  it("names a bad attribute", async (test) => {
    const { page } = await embed(test, `<podium-chart k="0"></podium-chart>`);

    await page.getByRole("status").getByText("k must be a whole number from 1 to 1000").waitFor();
  });

  it("never shows one country's list for another's", async (test) => {
    await podium.watch("DJ", { a: 1 });
    const { page, gateway, chart } = await embed(test, `<podium-chart country="DJ" refresh="1"></podium-chart>`);
    await awaitRows(page, ["a 1"]);

    gateway.fate = (path) => (path.includes("DM") ? 503 : "pass");
    await chart.evaluate((element) => element.setAttribute("country", "DM"));
    await page.getByRole("status").getByText("not answering").waitFor();
    assert.deepEqual(await rowsOn(page), []);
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
    const { page, chart } = await embed(test, `<podium-chart country="DZ" refresh="1"></podium-chart>`);
    await page.clock.install();
    await page.getByText("No views yet.").waitFor();
    await chart.evaluate((element) => {
      element.remove();
      window.requests = 0;
      window.fetch = () => window.requests++;
      element.setAttribute("window", "1h");
    });
    await page.clock.runFor(60_000);

    assert.equal(await page.evaluate(() => window.requests), 0);
  });
}
