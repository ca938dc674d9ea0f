// The list of the user's other games.

import { find, setText } from "./dom.js";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} state
 * @property {string} facts What tells it from another game against the same opponent.
 * @property {boolean} isNeedy
 * @property {() => unknown} open
 * @property {() => unknown} [remove]
 */

const panel = find("#games", HTMLElement);
const list = find("ul", HTMLElement, panel);
const template = find("#game-row", HTMLTemplateElement);

/** The elements are kept, so that the keyboard's focus is. @param {Row[]} [rows] */
export function drawList(rows = []) {
  panel.hidden = rows.length === 0;
  for (const spare of [...list.children].slice(rows.length)) spare.remove();
  while (list.children.length < rows.length) list.append(template.content.cloneNode(true));
  for (const [index, { name, state, facts, isNeedy, open, remove }] of rows.entries()) {
    const item = list.children[index];
    setText(".name", name, item);
    setText(".state", state, item);
    setText("small", facts, item);
    item?.classList.toggle("needy", isNeedy);
    find(".open", HTMLElement, item).onclick = open;
    const cross = find(".remove", HTMLElement, item);
    cross.hidden = !remove;
    cross.ariaLabel = `Remove from the list: ${name}`;
    cross.onclick = remove ?? null;
  }
}

export function showList() {
  panel.scrollIntoView({ block: "center" });
  list.querySelector("button")?.focus({ preventScroll: true });
}
