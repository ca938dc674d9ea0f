// The form for a new game, and the name that a player goes by.

import { find, say } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @import { Game, Mark, NewGame, Shape } from "./api.js" */

export const form = find("#setup", HTMLFormElement);

const otherSize = find("#other-size", HTMLLabelElement);
const nameFields = ["#host-name", "#guest-name"].map((id) => find(id, HTMLInputElement));

/** @param {string} name */
const chosen = (name) => new FormData(form).get(name);

/** @param {Shape} shape */
export const sizeOf = ({ rows, cols, win_length }) => `${rows}x${cols}x${win_length}`;

/** @returns {Shape} */
export function chosenShape() {
  const [rows = 3, cols = 3, win_length = 3] = String(chosen("size")).split("x").map(Number);
  return { rows, cols, win_length };
}

/** @returns {Mark} */
export const chosenOpener = () => (chosen("first") === "O" ? "O" : "X");

export const chosenName = () => nameFields[0]?.value.trim() || undefined;

/** @returns {NewGame} */
export function chosenOptions() {
  // A disabled field is left out, as the API wants of one that the mode has no use for.
  const { size, clock, ...choices } = Object.fromEntries(new FormData(form));
  const online = { name: chosenName(), move_seconds: Number(clock) || undefined };
  return { ...choices, ...chosenShape(), ...(choices.mode === "online" && online) };
}

/**
 * What the form asks of a game's next round, or null if it asks for another game.
 * @param {Game} game
 */
export function chosenRestart(game) {
  const { mode, player = null, first, difficulty } = chosenOptions();
  const isSame = mode === game.mode && player === game.player && chosen("size") === sizeOf(game);
  return isSame ? { first, difficulty } : null;
}

/** @param {Record<string, string | null>} choices A null leaves its choice as it is. */
export function choose(choices) {
  for (const [name, value] of Object.entries(choices)) {
    const radios = form.elements.namedItem(name);
    if (value && radios instanceof RadioNodeList) radios.value = value;
  }
  offerWhatApplies();
}

/** Makes the form show how a game was set up. @type {(game: Game, player: Mark | null) => void} */
export function showOptions(game, player) {
  const { mode, difficulty, first } = game;
  // A link can bring a board that the form does not offer.
  const radio = find("input", HTMLInputElement, otherSize);
  radio.value = sizeOf(game);
  say("#other-sides", `${game.rows}×${game.cols}`);
  say("#other-goal", `${game.win_length} in a row`);
  choose({ mode, difficulty, first, player, size: radio.value });
  otherSize.hidden = !radio.checked;
}

function offerWhatApplies() {
  for (const fieldset of form.querySelectorAll("fieldset")) {
    fieldset.hidden = fieldset.dataset.modes?.includes(String(chosen("mode"))) === false;
    fieldset.disabled = fieldset.hidden;
  }
}

for (const field of nameFields) {
  field.value = recall("name") ?? "";
  field.addEventListener("change", () => {
    remember("name", field.value);
    for (const each of nameFields) each.value = field.value;
  });
}
form.addEventListener("change", offerWhatApplies);
offerWhatApplies();
