import { execFile } from "node:child_process";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { PATIENCE_MILLIS } from "./patience.js";

const ROOT = join(import.meta.dirname, "../..");
// Inside the checkout, so that the app finds the players and React among the checkout's packages.
export const APP = join(ROOT, "target/web-app");
const RECIPE_FILES = ["hls-js.ts", "video-js.ts", "react.tsx"];

/**
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, timeout: 2 * PATIENCE_MILLIS })).stdout.trim();
  } catch (error) {
    throw new Error(`${error.message}${error.stdout}`, { cause: error });
  }
}

/** Packs the npm package, installs it into a Vite app made of the manual's recipes, checks its types and builds it. */
export async function buildApp() {
  await rm(APP, { recursive: true, force: true });
  await cp(join(ROOT, "browser-tests/app"), APP, { recursive: true });
  const manual = await readFile(join(ROOT, "docs/players.md"), "utf8");
  for (const [i, [, code]] of [...manual.matchAll(/```tsx?\n(.*?)```/gs)].entries()) {
    const recipe = code.replace('"https://views.example.com"', "String(document.body.dataset.podium)");
    await writeFile(join(APP, RECIPE_FILES[i]), recipe);
  }
  const packed = await run(join(ROOT, "npm"), "npm", "pack", "--ignore-scripts=false", "--pack-destination", APP);
  await run(APP, "npm", "install", "--offline", "--no-audit", `./${packed.split("\n").at(-1)}`);
  await run(APP, join(ROOT, "node_modules/.bin/tsc"));
  // In development, so that React's Strict Mode runs each effect twice.
  const vite = [join(ROOT, "node_modules/.bin/vite"), "build", "--minify=false", "--logLevel=error"];
  await run(APP, "env", "NODE_ENV=development", ...vite);
  return join(APP, "dist");
}
