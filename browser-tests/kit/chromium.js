import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launchChromium() {
  const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  assert(executablePath, "Chromium is missing. Put it on the PATH, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
