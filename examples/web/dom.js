// Small helpers for the document.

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
export function setText(selector, text, within) {
  const element = find(selector, HTMLElement, within);
  if (element.textContent !== text) element.textContent = text;
}

/** A `quiet` sentence is shown but not announced. @typedef {string | { quiet: string }} Sentence */
/** @typedef {(Sentence | false | null | undefined)[]} Sentences */

/**
 * Gives each sentence its own element, so that a screen reader announces only the new ones.
 * @type {(selector: string, sentences?: Sentences) => void}
 */
export function setSentences(selector, sentences = []) {
  const element = find(selector, HTMLElement);
  sentences.forEach((sentence, index) => {
    const span = element.children[index] ?? element.appendChild(document.createElement("span"));
    const isQuiet = sentence instanceof Object;
    const words = isQuiet ? sentence.quiet : sentence;
    const text = words ? `${words} ` : "";
    span.ariaLive = isQuiet ? "off" : null;
    if (span.textContent !== text) span.textContent = text;
  });
  for (const spare of [...element.children].slice(sentences.length)) spare.remove();
}

/** @type {(selector: string, command: (event: SubmitEvent) => unknown) => void} */
export function onSubmit(selector, command) {
  find(selector, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    command(event);
  });
}

/** @type {(selector: string, command: () => unknown) => void} */
export function onClick(selector, command) {
  find(selector, HTMLElement).addEventListener("click", command);
}
