import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { inTime, PATIENCE_MILLIS } from "./patience.js";

const VIEWPORT = { width: 1100, height: 700 };

/**
 * @param {string} variable names the program if it is not on the PATH
 * @param {string[]} names
 */
function findProgram(variable, names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env[variable] || onPath.find(existsSync);
  assert(path, `${variable.toLowerCase()} is missing. Put it on the PATH, or set ${variable} to its path.`);
  return path;
}

/** Tidying up is no part of what a test checks. */
const succeeds = (work) =>
  inTime("Tidying up", work).then(
    () => true,
    () => false,
  );

/**
 * Lends tabs to tests. A new profile costs more than most tests do, so tabs are used again. Each test's site has an
 * origin of its own, and so storage of its own. An uncaught error or a breach of the page's policy fails the test.
 */
export class Browser {
  #idle = [];

  /**
   * @param {import("node:test").TestContext} test
   * @param {object} [profile] Options for a profile that no other test gets. A test needs one, if only {}, to set the
   *   clock, go offline, or leave the tab in any other state that the next test would notice.
   * @returns {Promise<import("playwright-core").Page>}
   */
  async newPage(test, profile) {
    const page = (!profile && this.#idle.pop()) || (await this.#open(profile));
    const errors = [];
    const onError = (error) => errors.push(error.message);
    const onLine = (line) => {
      if (/Content.Security.Policy|Trusted/.test(line.text())) errors.push(line.text());
      if (line.text().startsWith("Podium:")) page.warnings.push(line.text());
    };
    page.warnings = [];
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.on("pageerror", onError).on("console", onLine);
    test.after(async () => {
      page.off("pageerror", onError).off("console", onLine);
      // A test that has failed may have left its tab stuck, or may still be using it.
      if (!profile && test.passed && (await succeeds(this.#clear(page)))) this.#idle.push(page);
      else await succeeds(profile ? this.closeProfile(page) : page.close());
      assert.deepEqual(errors, []);
    });
    return page;
  }

  async #open(profile) {
    const page = await inTime("Opening a tab", this.openPage(profile));
    // A driver waits for ever for a promise in the page.
    const evaluate = page.evaluate.bind(page);
    page.evaluate = (...args) => inTime("A script in the page", evaluate(...args));
    return page;
  }

  async #clear(page) {
    await page.goto("about:blank");
    await this.resize(page, VIEWPORT);
  }
}

export class Chromium extends Browser {
  name = "Chromium";
  #shared;

  async start() {
    this.driver = await chromium.launch({
      // The headless shell draws no windows or menus, and so costs much less.
      executablePath: findProgram("CHROMIUM", [
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
      ]),
      timeout: PATIENCE_MILLIS,
      args: ["--disable-gpu", "--disable-quic", "--enable-bfcache", "--renderer-process-limit=3"],
      ignoreDefaultArgs: ["--disable-back-forward-cache"],
    });
  }

  async stop() {
    await this.driver?.close();
  }

  /** Without motion, unless the profile asks for it: a slide costs much to draw, and upsets a measurement. */
  async openPage(profile) {
    const options = { locale: "en-US", viewport: VIEWPORT, reducedMotion: "reduce", ...profile };
    const context = profile ? this.driver.newContext(options) : (this.#shared ??= this.driver.newContext(options));
    return (await context).newPage();
  }

  closeProfile(page) {
    return page.context().close();
  }

  resize(page, viewport) {
    return page.setViewportSize(viewport);
  }
}

/** A stock Firefox, which Playwright cannot drive. Tests that run in it keep to what both drivers have. */
export class Firefox extends Browser {
  name = "Firefox";

  async start() {
    this.driver = await puppeteer.launch({
      browser: "firefox",
      executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
      timeout: PATIENCE_MILLIS,
      networkEnabled: false,
      extraPrefsFirefox: {
        "fission.bfcacheInParent": true,
        "dom.ipc.processPrelaunch.enabled": false,
        "media.block-autoplay-until-in-foreground": false,
        "ui.prefersReducedMotion": 1,
      },
    });
  }

  async stop() {
    await this.driver?.close();
  }

  /** A window of its own, since Firefox slows a tab that is behind another. */
  async openPage() {
    const page = await this.driver.newPage({ type: "window" });
    await this.resize(page, VIEWPORT);
    return page;
  }

  closeProfile(page) {
    return page.close();
  }

  resize(page, viewport) {
    return page.setViewport(viewport);
  }
}
