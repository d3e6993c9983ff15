import { webUrl } from "./dom.js";

/**
 * The address that a pattern such as /channels/{channel} gives for an id. Null unless it is http or https.
 * @param {string | null | undefined} pattern
 * @param {"video" | "channel"} name
 * @param {string} id
 */
export function fillUrl(pattern, name, id) {
  const link = pattern?.replaceAll(`{${name}}`, encodeURIComponent(id));
  return link && URL.canParse(link, document.baseURI) ? webUrl(new URL(link, document.baseURI).href) : null;
}
