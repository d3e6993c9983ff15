import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { assertAccessible } from "./kit/chart.js";
import { it } from "./kit/it.js";
import { eventually } from "./kit/patience.js";
import { servePublisher } from "./kit/servers.js";
import { chromium, podium } from "./kit/stage.js";

const RELOAD_MILLIS = 1000;
const FLOOD = [
  ["Storm Marlow floods Port Ansel", "The sea came over the harbour wall at Port Ansel, flooding 300 homes."],
  ["Port Ansel under water after Storm Marlow", "Some 300 homes in Port Ansel flooded when the harbour wall gave way."],
  ["Storm Marlow: 300 Port Ansel homes flooded", "Crews pumped out homes behind Port Ansel's broken harbour wall."],
];
const ICE = ["Kestrel probe finds lunar ice", "Radar shows a frozen sheet two metres beneath a crater."];
const BRIDGE = ["Khánh thành cầu Bình Lãng", "Người dân hai bờ sông Vân Thuỷ đổ về dự lễ thông xe."];
const MARKUP = [`1 < 2 & "quotes" <script>alert(1)</script><img src=x onerror=alert(2)>stay text`, "w".repeat(200)];

const titlesOn = (page) => page.locator(".story h2").allTextContents();

/** Reloads until the check holds. */
function onReload(page, check) {
  return eventually(async () => {
    await page.reload();
    await page.locator("#content > *").first().waitFor({ state: "attached" });
    await check();
  }, RELOAD_MILLIS);
}

async function addPublisher(name, topic, articles) {
  await podium.addSource({ url: await servePublisher(articles), name, topic });
}

export function newsTests() {
  it("goes the whole way, from three publishers to a reader's own feed", async (test) => {
    for (const [i, article] of FLOOD.entries()) {
      await addPublisher(`Paper ${i}`, "World", [[...article, 1200 - i]]);
    }
    await addPublisher("Sky Watch", "Science", [[...ICE, 60]]);
    await addPublisher("Tin Sớm", "Thời sự", [[...BRIDGE, 1800]]);
    const page = await chromium.newPage(test, { userAgent: "Mozilla/5.0" });
    const flood = page.locator(".story", { hasText: "Marlow" });
    await page.goto(`${podium.url}/news`);

    await onReload(page, async () => {
      assert.deepEqual(await titlesOn(page), [ICE[0], FLOOD[0][0], BRIDGE[0]]);
      assert.equal(await flood.locator(".sources").textContent(), "3 sources");
      assert.equal(await page.locator("#sections a").count(), 7);
    });
    await eventually(async () => assert(await flood.locator("img").evaluate((image) => image.naturalWidth)));
    assert.equal(await page.getByRole("heading", { name: BRIDGE[0] }).getAttribute("lang"), "vi");

    await flood.locator("h2 a").click();
    await eventually(async () =>
      assert.deepEqual(await page.locator(".byline strong").allTextContents(), ["Paper 0", "Paper 1", "Paper 2"]),
    );
    const link = page.getByRole("link", { name: FLOOD[1][0] });
    for (let again = 0; again < 2; again++) {
      const [article] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
      await article.waitForURL(/\/articles\/0$/);
      await article.close();
    }
    const redirect = new URL(await link.getAttribute("href"));
    for (let others = 0; others < 29; others++) {
      redirect.searchParams.set("s", randomUUID());
      await fetch(redirect, { redirect: "manual", headers: { "User-Agent": "Mozilla/5.0" } });
    }
    await page.getByRole("link", { name: "Most read" }).click();
    await onReload(page, async () => assert.deepEqual(await page.locator(".why").allTextContents(), ["30 clicks"]));
    await page.getByRole("link", { name: "Top stories" }).click();
    await onReload(page, async () => assert.deepEqual(await titlesOn(page), [FLOOD[0][0], ICE[0], BRIDGE[0]]));

    await page.getByRole("button", { name: "Sign in" }).click();
    await page.getByLabel("Token").fill("not.a.token");
    await page.getByRole("button", { name: "Continue" }).click();
    await page.getByText("That token is wrong or has expired.").waitFor();
    await page.getByLabel("Token").fill(await podium.tokenOf("reader"));
    await page.getByRole("button", { name: "Continue" }).click();
    await page.getByRole("button", { name: "Sign out" }).waitFor();
    const forYou = async () => {
      await page.getByRole("link", { name: "For you" }).click();
      await page.getByRole("heading", { name: "For you" }).waitFor();
      return titlesOn(page);
    };
    assert.deepEqual(await forYou(), [FLOOD[0][0], ICE[0], BRIDGE[0]]);

    await page.locator("#sections").getByRole("link", { name: "Thời sự" }).click();
    await page.getByRole("button", { name: "Follow Thời sự" }).click();
    assert.deepEqual(await forYou(), [BRIDGE[0], FLOOD[0][0], ICE[0]]);
    assert.equal(await page.locator(".why").first().textContent(), "You follow Thời sự");

    await page.getByRole("link", { name: BRIDGE[0] }).click();
    await page.getByRole("heading", { name: BRIDGE[0], level: 1 }).waitFor();
    assert.deepEqual(await forYou(), [FLOOD[0][0], ICE[0]]);
  });

  it("shows a publisher's markup as text, passes axe and fits, in both schemes", async (test) => {
    await addPublisher("<b>Bold</b> Times", "<i>Odd</i>", [[...MARKUP, 3000]]);
    const page = await chromium.newPage(test, {});
    const origins = new Set();
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    async function assertAccessibleInBoth() {
      for (const [colorScheme, width] of [
        ["dark", 320],
        ["light", 1200],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 700 });
        await assertAccessible(page);
      }
    }
    await page.goto(`${podium.url}/news#token=${await podium.tokenOf("another")}`);
    await page.getByRole("button", { name: "Sign out" }).waitFor();
    await onReload(page, async () => assert((await titlesOn(page)).includes(`1 < 2 & "quotes" stay text`)));
    await assertAccessibleInBoth();

    await page.getByRole("link", { name: "stay text" }).click();
    await page.getByRole("button", { name: "Follow <b>Bold</b> Times" }).click();
    await page.getByRole("button", { pressed: true }).waitFor();
    await assertAccessibleInBoth();
    await page.getByRole("link", { name: "Sources" }).click();
    await page.getByRole("searchbox").fill("tin som");
    assert.deepEqual(await page.locator("li h2").allTextContents(), ["Tin Sớm"]);
    await assertAccessibleInBoth();
    assert.equal(await page.locator("main :is(b, i, script, [onerror])").count(), 0);
    assert.deepEqual([...origins], [podium.url]);
  });
}
