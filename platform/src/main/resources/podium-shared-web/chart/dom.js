/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, so that a refresh neither clears a selection nor makes a screen reader repeat itself.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} target
 * @param {string} name
 * @param {string | null} value null removes the attribute
 */
export function setAttribute(target, name, value) {
  if (value === null) target.removeAttribute(name);
  else if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/**
 * The URL if it is http or https, else null.
 * @param {string | undefined} url
 */
export function webUrl(url) {
  return url && /^https?:\/\//i.test(url) ? url : null;
}

/**
 * Gives a function that makes a style sheet once, when there is a document for it. A constructed sheet needs no
 * style-src from the embedding page.
 * @param {TemplateStringsArray} text
 */
export function css(text) {
  /** @type {CSSStyleSheet | undefined} */
  let sheet;
  return () => {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(text.join(""));
    }
    return sheet;
  };
}
