// eslint-disable-next-line no-restricted-imports
import { it as nodeIt } from "node:test";
import { inTime, PATIENCE_MILLIS } from "./patience.js";

const TEST_MILLIS = 3 * PATIENCE_MILLIS;

/**
 * A test with a deadline of its own, past which it fails like any other: its tabs are closed, and the next test starts.
 * A suite has none, since its end would cancel every test that still waits for its turn.
 * @param {string} name
 * @param {(test: import("node:test").TestContext) => Promise<void>} body
 */
export function it(name, body) {
  nodeIt(name, (test) => inTime("The test", body(test), TEST_MILLIS));
}
