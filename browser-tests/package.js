import assert from "node:assert/strict";
import { APP, buildApp, run } from "./kit/app.js";
import { awaitRows } from "./kit/chart.js";
import { it } from "./kit/it.js";
import { playing } from "./kit/player.js";

export function packageTests() {
  // Begun now, so that it builds while Podium starts. A failure is for the tests to report.
  const building = buildApp();
  building.catch(() => {});
  const app = () => building;

  it("installs into a Vite app with its types, and can be imported by a server", async () => {
    await app();
    const names = `for (const path of ["", "/chart", "/react"]) console.log(...Object.keys(await import("podium-views" + path)))`;

    const printed = await run(APP, process.execPath, "--input-type=module", "--eval", names);
    assert.deepEqual(printed.split("\n"), ["track", "PodiumChart addLanguage", "PodiumChart addLanguage"]);
  });

  for (const name of ["hls.js", "video.js"]) {
    playing(`counts watching in ${name}, and not the part before a starting position`, { app }, async (player) => {
      await player.stage(async (recipe) => {
        const started = await window.recipes[recipe]();
        const stall = await window.awaitVideo(() => window.video.currentSrc);
        window.skip(32_000);
        if (recipe === "video.js") started.currentTime(45);
        else window.video.currentTime = 45;
        return stall;
      }, name);
      await player.play(46, 60);
      assert.deepEqual(await player.counted(), {});

      await player.seek(0);
      await player.play(32, 70);
      assert.deepEqual(await player.counted(), { clip: 1 });
      assert.equal(player.posted.length, 1);
    });
  }

  playing(
    "counts once in React, over a remount and a change of video, and shows the chart",
    { app },
    async (player) => {
      const render = async (...props) => {
        await player.page.evaluate((given) => window.render(...given), props);
        await player.page.waitForFunction((src) => window.video?.src.endsWith(src) && !window.video.isOld, props[1]);
      };
      await player.page.evaluate(
        async (code) => void (window.render = await window.recipes.React(code)),
        player.country,
      );
      await render("first", "/40.webm", "long");
      await player.play(20, 29);
      await player.page.evaluate(() => (window.video.isOld = true));
      await render("second", "/40.webm", "long");
      await player.seek(20);
      await player.play();
      await render("second", "/10.webm", "short");
      await player.play();

      assert.deepEqual(await player.counted(), { long: 1, short: 1 });
      assert.equal(player.posted.length, 2);
      await player.page.locator("podium-chart").evaluate((chart) => chart.setAttribute("refresh", "1"));
      await awaitRows(player.page, ["long 1", "short 1"]);
    },
  );
}
