// One line about the reader's last action. It floats over the page, so nothing moves when it comes or goes.

import { setText } from "../chart/dom.js";
import { refusalOf } from "./api.js";

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text empty takes the notice away */
export function tell(text) {
  setText(byId("notice"), text);
}

/**
 * Gives a listener that runs the action, one at a time, and tells of its failure.
 * @param {() => Promise<unknown>} action
 */
export function told(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    tell("");
    await action().catch((failure) => tell(refusalOf(failure).message));
    busy = false;
  };
}
