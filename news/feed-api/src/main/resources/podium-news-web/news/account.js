// Who is signed in. All tabs share one token, and a tab acts only for the reader whom it shows.

import { address, Refusal, refusalOf, send } from "./api.js";
import { tell } from "./notice.js";
import { inAllTabs } from "./storage.js";
import { say } from "./words.js";

let token = inAllTabs.get("token");

/** Fires "change" when this tab has another reader, or none. */
export const account = new EventTarget();

export function isSignedIn() {
  return token !== null;
}

export function readerName() {
  try {
    const bytes = atob(token?.split(".")[1]?.replaceAll("-", "+").replaceAll("_", "/") ?? "");
    const claims = JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
    return String(claims.name ?? claims.preferred_username ?? claims.email ?? claims.sub);
  } catch {
    return "";
  }
}

/** Takes up a token that has changed, and says whether it had. */
function follow() {
  if (token === inAllTabs.get("token")) return false;
  token = inAllTabs.get("token");
  account.dispatchEvent(new Event("change"));
  return true;
}

export function signOut() {
  inAllTabs.set("token", null);
  follow();
}

/**
 * The server is asked first, so that a bad token signs nobody out.
 * @param {string} offered
 */
export async function signInWith(offered) {
  if (!/^[\w.-]+$/.test(offered)) throw new Refusal(400, "badToken");
  await send(address("v1/me/follows"), { headers: { Authorization: `Bearer ${offered}` } }).catch((failure) => {
    throw refusalOf(failure).status === 401 ? new Refusal(400, "badToken") : failure;
  });
  inAllTabs.set("token", offered);
  follow();
}

/** Gives a function that sends requests as the present reader, and refuses to once there is another. */
export function asReader() {
  const meant = token;
  /** @type {(method: string, url: string, body?: unknown) => Promise<any>} */
  return async (method, url, body) => {
    const requireSame = () => {
      if (follow() || token !== meant) throw new Refusal(409, "accountChanged");
    };
    requireSame();
    const headers = { Authorization: `Bearer ${meant}`, "Content-Type": "application/json" };
    const options = { method, headers, body: JSON.stringify(body), keepalive: method === "POST" };
    const answer = await send(url, options).catch((failure) => {
      requireSame();
      if (refusalOf(failure).status !== 401) throw failure;
      signOut();
      tell(say("sessionEnded"));
      throw new Refusal(401, "sessionEnded");
    });
    if (method === "GET") requireSame();
    return answer;
  };
}

// A page that was frozen for the Back button has missed the events of that time.
for (const type of ["storage", "pageshow"]) addEventListener(type, follow);
