// The ways to get a token: from the site's identity provider, handed over in the address, or pasted.

import { setText } from "../chart/dom.js";
import { signInWith } from "./account.js";
import { address, Refusal, refusalOf, send } from "./api.js";
import { byId } from "./notice.js";
import { inAllTabs, inThisTab } from "./storage.js";

const redirectUri = address("news");
const dialog = /** @type {HTMLDialogElement} */ (byId("sign-in"));
const tokenField = /** @type {HTMLInputElement} */ (byId("token"));

/**
 * @param {string} path
 * @param {object} body
 */
function post(path, body) {
  return send(address(path), { method: "POST", body: JSON.stringify({ ...body, redirectUri }) });
}

/** @param {import("./reader.js").Follow | null} wish what the reader was about to follow */
export async function beginSignIn(wish) {
  inThisTab.set("wish", JSON.stringify(wish));
  try {
    // Else whoever comes after a reader who signed out would be let in as them.
    const { url, ...kept } = await post("v1/me/sign-in", { askAgain: inAllTabs.get("signed-out") !== null });
    inThisTab.set("sign-in", JSON.stringify({ ...kept, from: location.href }));
    location.assign(url);
  } catch (failure) {
    if (refusalOf(failure).status !== 404) throw failure;
    setText(byId("sign-in-error"), "");
    tokenField.value = "";
    dialog.showModal();
  }
}

/** Takes what a provider or the site has put in the address out of it at once, and then signs in with it. */
export async function finishSignIn() {
  const query = new URLSearchParams(location.search);
  const handed = new URLSearchParams(location.hash.slice(1)).get("token");
  if (handed !== null) {
    history.replaceState(history.state, "", location.pathname + location.search);
    await signInWith(handed);
  } else if (query.has("state") && (query.has("code") || query.has("error"))) {
    const { state, nonce, verifier, from = redirectUri } = inThisTab.take("sign-in") ?? {};
    history.replaceState(history.state, "", from);
    try {
      if (state !== query.get("state") || query.has("error")) throw new Refusal(400);
      await signInWith((await post("v1/me/session", { code: query.get("code"), nonce, verifier })).token);
      inAllTabs.set("signed-out", null);
    } catch {
      inThisTab.set("wish", null);
      throw new Refusal(400, "signInFailed");
    }
  }
}

function cancel() {
  inThisTab.set("wish", null);
  dialog.close();
}

byId("cancel").addEventListener("click", cancel);
dialog.addEventListener("cancel", cancel);
byId("sign-in-form").addEventListener("submit", (event) => {
  event.preventDefault();
  signInWith(tokenField.value.trim().replace(/^Bearer\s+/i, "")).then(
    () => dialog.close(),
    (failure) => setText(byId("sign-in-error"), refusalOf(failure).message),
  );
});
