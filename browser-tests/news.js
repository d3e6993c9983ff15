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

/** Goes through the provider, once the page has been sent there. */
async function signInAs(page, name) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Name").press("Enter");
  await page.getByText(`Signed in as ${name}`).waitFor();
}

let token;
/** Made once, since that starts a JVM. */
const handMadeToken = () => (token ??= podium.tokenOf("a.reader.with.a.rather.long.address@example.com"));

const press = (page, name) => page.getByRole("button", { name }).click();
const section = (page, name) => page.locator("#sections").getByRole("link", { name }).click();

async function forYou(page) {
  await section(page, "For you");
  await page.getByRole("heading", { name: "For you" }).waitFor();
  return titlesOn(page);
}

/** The tests after the first build on its stories. */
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
      await page.reload();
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

    await press(page, "Sign in");
    await signInAs(page, "Reader");
    assert.equal(page.url(), `${podium.url}/news`);
    assert.deepEqual(await forYou(page), [FLOOD[0][0], ICE[0], BRIDGE[0]]);

    await page.locator("#sections").getByRole("link", { name: "Thời sự" }).click();
    await page.getByRole("button", { name: "Follow Thời sự" }).click();
    assert.deepEqual(await forYou(page), [BRIDGE[0], FLOOD[0][0], ICE[0]]);
    assert.equal(await page.locator(".why").first().textContent(), "You follow Thời sự");

    await page.getByRole("link", { name: BRIDGE[0] }).click();
    await page.getByRole("heading", { name: BRIDGE[0], level: 1 }).waitFor();
    assert.deepEqual(await forYou(page), [FLOOD[0][0], ICE[0]]);
  });

  it("keeps every tab to the reader who is signed in, and erases for good", async (test) => {
    const page = await chromium.newPage(test, {});
    await page.goto(`${podium.url}/news?topic=science`);
    await press(page, "Follow Science");
    await signInAs(page, "An");
    await page.getByRole("button", { name: "Follow Science", pressed: true }).waitFor();

    const other = await page.context().newPage();
    await other.goto(`${podium.url}/news?view=for-you#token=not.a.token`);
    await other.getByRole("alert").getByText("That token is wrong or has expired.").waitFor();
    await other.getByText("You follow Science").waitFor();

    await press(page, "Sign out");
    await other.getByText("Sign in to follow").waitFor();
    await press(page, "Sign in");
    await signInAs(page, "Binh");
    await other.getByText("Signed in as Binh").waitFor();
    await other.getByRole("link", { name: ICE[0] }).waitFor();
    assert.equal(await other.getByText("You follow Science").count(), 0);

    await page.getByRole("link", { name: ICE[0] }).click();
    await page.getByRole("heading", { name: ICE[0], level: 1 }).waitFor();
    other.on("dialog", (dialog) => dialog.accept());
    await press(other, "Erase my data");
    await other.getByText("have been erased").waitFor();
    assert((await forYou(page)).includes(ICE[0]));
  });

  it("takes a pasted token where there is no provider, and loads the follows until they come", async (test) => {
    const page = await chromium.newPage(test, {});
    await page.route("**/v1/me/sign-in", (route) => route.fulfill({ status: 404 }));
    await page.goto(`${podium.url}/news?topic=world`);
    await press(page, "Follow World");
    await page.getByLabel("Token").fill("not.a.token");
    await press(page, "Continue");
    await page.getByText("That token is wrong or has expired.").waitFor();
    await page.getByLabel("Token").fill(await handMadeToken());
    await press(page, "Continue");
    await page.getByRole("button", { pressed: true }).waitFor();

    await page.route("**/v1/me/follows", (route) => route.fulfill({ status: 503 }));
    await page.reload();
    await page.getByText("What you follow could not be loaded").waitFor();
    assert.equal(await page.getByRole("button", { name: "Follow World" }).getAttribute("aria-pressed"), null);
    await page.unroute("**/v1/me/follows");
    await page.getByRole("button", { pressed: true }).waitFor();
    assert.equal(await page.locator("#notice").textContent(), "");
  });

  it("speaks Vietnamese to a Vietnamese browser, and shows the current topic on a phone", async (test) => {
    const page = await chromium.newPage(test, { locale: "vi-VN", viewport: { width: 360, height: 700 } });
    await page.goto(`${podium.url}/news?topic=world`);
    await page.getByText("3 nguồn").waitFor();
    assert.equal(await page.locator("time").textContent(), "20 giờ trước");
    const { x, width } = await page.locator("[aria-current]").boundingBox();
    assert(x >= 0 && x + width <= 360);

    await press(page, "Theo dõi World");
    await page.getByLabel("Name").fill("Dung");
    await page.getByLabel("Name").press("Enter");
    await page.getByRole("button", { pressed: true }).waitFor();
    await section(page, "Dành cho bạn");
    await page.getByText("Bạn theo dõi World").waitFor();
    assert.equal(await page.locator("html").getAttribute("lang"), "vi");
  });

  it("pages through failures, comes back to the same place, and drops what is taken down", async (test) => {
    const titles = Array.from({ length: 45 }, () => randomUUID().replaceAll("-", ""));
    await addPublisher(
      "Archive",
      "Old",
      titles.map((title, i) => [title, "", 4000 + i]),
    );
    const page = await chromium.newPage(test, {});
    await page.clock.install();
    await eventually(async () =>
      assert.equal((await (await fetch(`${podium.url}/v1/feed?topic=old&limit=50`)).json()).stories.length, 45),
    );
    await page.goto(`${podium.url}/news?topic=old`);
    const more = page.getByRole("button", { name: "More stories" });
    const failOnce = (status) => page.route(/cursor=/, (route) => route.fulfill({ status }), { times: 1 });
    const top = () => page.evaluate(() => scrollY);

    await more.scrollIntoViewIfNeeded();
    const before = await top();
    await failOnce(503);
    await more.click();
    await page.getByText("The server cannot answer just now.").waitFor();
    assert.equal(await top(), before);
    await more.click();
    await page.getByRole("link", { name: titles[39] }).waitFor();
    assert.equal(await page.locator("#notice").textContent(), "");
    await failOnce(410);
    await more.click();
    await page.getByRole("link", { name: titles[44] }).waitFor();
    assert.deepEqual(await titlesOn(page), titles);

    const link = page.getByRole("link", { name: titles[42] });
    await link.scrollIntoViewIfNeeded();
    const left = await top();
    await link.click();
    await page.getByRole("heading", { name: titles[42], level: 1 }).waitFor();
    const outward = await page.getByRole("link", { name: titles[42] }).getAttribute("href");
    await page.goBack();
    await page.getByRole("heading", { name: "Old" }).waitFor();
    assert.deepEqual(
      [await titlesOn(page), await top(), await page.locator(":focus").textContent()],
      [titles, left, titles[42]],
    );

    await podium.takeDown(new URL(outward).pathname.split("/").pop());
    await eventually(async () => {
      await page.clock.fastForward(20_000);
      assert.deepEqual(await titlesOn(page), titles.toSpliced(42, 1));
    }, RELOAD_MILLIS);
    assert.equal(await page.locator(":focus").textContent(), titles[43]);
    await page.goto(outward);
    await page.getByRole("heading", { name: "This article is no longer here" }).waitFor();
  });

  it("keeps the focus while a topic is empty, and shows a related story under its own", async (test) => {
    const page = await chromium.newPage(test, {});
    const [story, related] = (await (await fetch(`${podium.url}/v1/feed`)).json()).stories;
    let stories = [];
    await page.clock.install();
    await page.route(/v1\/feed/, (route) => route.fulfill({ json: { stories } }));
    await page.goto(`${podium.url}/news?topic=world`);
    await page.getByRole("button", { name: "Follow World" }).focus();
    stories = [{ ...story, related: [related] }];
    await page.clock.fastForward(4000);

    await page.locator(".story .related").getByRole("link", { name: related.title }).waitFor();
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Follow World");
    await assertAccessible(page);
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
    await page.goto(`${podium.url}/news#token=${await handMadeToken()}`);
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
