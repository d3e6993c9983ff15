/** @param {string} id of an element that the page's HTML has */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
