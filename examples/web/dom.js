/**
 * The element that a selector must find.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * Leaves text that is already there alone, because a screen reader would announce it again.
 * @type {(selector: string, text: string, within?: ParentNode) => void}
 */
export function say(selector, text, within) {
  const element = find(selector, HTMLElement, within);
  if (element.textContent !== text) element.textContent = text;
}
