// The form for a new game.

import { find } from "./dom.js";

/** @import { Game, Mark, NewGame } from "./api.js" */

export const form = find("#setup", HTMLFormElement);

/** The win length of each board on offer, by its side. */
const WIN_LENGTHS = new Map([
  [3, 3],
  [4, 4],
  [5, 4],
  [15, 5],
]);

/** @returns {NewGame} */
export function chosenOptions() {
  // A disabled field is left out, as the API wants of one that the mode has no use for.
  const { size, ...choices } = Object.fromEntries(new FormData(form));
  const side = Number(size);
  return { ...choices, rows: side, cols: side, win_length: WIN_LENGTHS.get(side) };
}

/** Makes the form show how a game was set up. @type {(game: Game, player: Mark | null) => void} */
export function showOptions({ mode, rows, difficulty, first }, player) {
  for (const [name, value] of Object.entries({ mode, size: rows, difficulty, first, player })) {
    const choices = form.elements.namedItem(name);
    if (choices instanceof RadioNodeList) choices.value = String(value);
  }
  offerWhatApplies();
}

function offerWhatApplies() {
  const mode = new FormData(form).get("mode");
  const applies = { difficulty: mode === "computer", player: mode !== "local" };
  for (const [name, isOffered] of Object.entries(applies)) {
    const fieldset = find(`#${name}-choice`, HTMLFieldSetElement);
    fieldset.disabled = !isOffered;
    fieldset.hidden = !isOffered;
  }
}

form.addEventListener("change", offerWhatApplies);
offerWhatApplies();
