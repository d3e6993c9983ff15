import { createHmac, randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Launched } from "./launched.js";

/** A second ingest on the same Kafka, which takes only signed sessions, and only from the origins that it lists. */
export class StrictIngest {
  #secret = randomUUID();
  #process = new Launched();

  /**
   * Returns at once, and `url` is a promise, since few tests need to wait for it.
   * @param {string} folder the data folder of a running Podium
   * @param {string[]} origins
   * @param {string[]} flags
   */
  start(folder, origins, ...flags) {
    this.url = readFile(join(folder, "running.json"), "utf8").then(async (running) => {
      const shared = Object.entries(JSON.parse(running).settings).filter(([name]) => name.startsWith("podium.kafka."));
      const port = await this.#process.start(/started on port (\d+)/, [
        ...["ingest", "--host=127.0.0.1", "--port=0", "--management-port=0", ...flags],
        ...shared.map(([name, value]) => `--${name}=${value}`),
        `--podium.cors.allowed-origins=${origins}`,
        `--podium.ingest.session-secrets=${this.#secret}`,
      ]);
      return `http://127.0.0.1:${port}`;
    });
    // A failure is for the tests that need it to report.
    this.url.catch(() => {});
  }

  stop() {
    return this.#process.kill();
  }

  /** @param {string} sub the session */
  sign(sub) {
    const claims = { sub, iat: Math.floor(Date.now() / 1000) - 60 };
    const signed = [{ alg: "HS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
    return [...signed, createHmac("sha256", this.#secret).update(signed.join(".")).digest("base64url")].join(".");
  }
}
