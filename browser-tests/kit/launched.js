import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const LAUNCHER = fileURLToPath(new URL("../../cli/target/podium/bin/podium", import.meta.url));
// The system tests leave this archive of classes, which makes the start cheaper. Java does without one that is missing or stale.
const CLASSES = fileURLToPath(new URL("../../cli/target/podium-classes.jsa", import.meta.url));

/** @param {Record<string, string>} [variables] */
export function launchOptions(variables) {
  // The developer's own settings must not point a test at real servers.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(PODIUM|SPRING|SERVER|MANAGEMENT)_/.test(name));
  const JAVA_OPTS = `-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms160m -XX:SharedArchiveFile=${basename(CLASSES)}`;
  return { env: { ...Object.fromEntries(inherited), JAVA_OPTS, ...variables }, cwd: dirname(CLASSES) };
}

/** A process of the packaged release. */
export class Launched {
  #process;
  #ended;

  /**
   * @param {RegExp} ready matches the line that says so; its group is the result
   * @param {string[]} args
   * @param {Record<string, string>} [variables]
   */
  async start(ready, args, variables) {
    assert(existsSync(LAUNCHER), "Podium is not built. Run scripts/test-web, which builds it.");
    this.#process = spawn(LAUNCHER, args, { ...launchOptions(variables), stdio: ["ignore", "pipe", "inherit"] });
    this.#ended = once(this.#process, "exit");
    process.once("exit", () => this.#process.kill("SIGKILL"));
    let found;
    for await (const line of createInterface(this.#process.stdout)) {
      if ((found = ready.exec(line)?.[1])) break;
    }
    this.#process.stdout.resume();
    return found ?? assert.fail(`podium ${args[0]} ended before it was ready`);
  }

  /** Its data is thrown away, so an orderly stop would only cost time. */
  async kill() {
    this.#process?.kill("SIGKILL");
    await this.#ended;
  }
}
