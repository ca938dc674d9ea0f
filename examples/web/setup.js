// The form for a new game, and the name that a player goes by.

import { find, setText } from "./dom.js";
import { optionsOf } from "./position.js";
import { recall, remember } from "./storage.js";

/** @import { Game, Rules } from "./api.js" */
/** @import { Options, Players } from "./position.js" */

export const form = find("#setup", HTMLFormElement);

const inputs = [...form.querySelectorAll("input")];
const otherSize = find("#other-size", HTMLLabelElement);
const nameFields = ["#host-name", "#guest-name"].map((id) => find(id, HTMLInputElement));

/** The value of a size's radio button. @param {Rules} rules */
export const sizeOf = ({ rows, cols, win_length }) => `${rows}x${cols}x${win_length}`;

/** Whether the user has changed the form. On a slow network they can, before this script runs. */
export const isFormEdited = () => inputs.some((input) => input.checked !== input.defaultChecked);

/** From now on, only later changes count as the user's edits. */
export function acceptEdits() {
  for (const input of inputs) input.defaultChecked = input.checked;
}

/** @returns {Options} */
export function chosenOptions() {
  // A disabled field is left out, as the API wants of one that the mode has no use for.
  const { size, exact, clock, first, ...players } = Object.fromEntries(new FormData(form));
  const [rows = 3, cols = 3, win_length = 3] = String(size).split("x").map(Number);
  return {
    ...players,
    rows,
    cols,
    win_length,
    exact: Boolean(exact),
    first: first === "O" ? "O" : "X",
    move_seconds: Number(clock) || undefined,
  };
}

/** What a restart can change, as the form has it. @param {Game} game */
export function choicesForNextRound({ mode }) {
  const { mode: chosenMode, first, difficulty } = chosenOptions();
  return chosenMode === mode ? { first, difficulty } : undefined;
}

/** Whether the form has choices that only a new game can take up. @param {Game} game */
export function differsInMoreThanLevel(game) {
  const fixed = (/** @type {Options} */ options) =>
    [options.mode, sizeOf(options), !options.exact, options.player, !options.move_seconds].join();
  return fixed(chosenOptions()) !== fixed(optionsOf(game));
}

/**
 * Who plays on from a review. The user takes the side to move.
 * @type {(reviewed: Options) => Players}
 */
export function playersForReplay(reviewed) {
  const chosen = chosenOptions();
  // The form starts as the reviewed game was. Its online opponent is not there to play on, and its
  // clock would only hurry someone who wants to think.
  const mode = chosen.mode === "online" && reviewed.mode === "online" ? "computer" : chosen.mode;
  const level = find("[name=difficulty]:checked", HTMLInputElement, form).value;
  return {
    mode,
    player: mode === "local" ? undefined : reviewed.first,
    difficulty: mode === "computer" ? /** @type {Players["difficulty"]} */ (level) : undefined,
    move_seconds: reviewed.move_seconds && mode !== "online" ? undefined : chosen.move_seconds,
  };
}

/** @param {Options} options */
export function showOptions(options) {
  offerSize(options);
  // In this order, because the mode and the size enable the fields after them.
  choose("mode", options.mode);
  choose("size", sizeOf(options));
  choose("exact", String(options.exact));
  choose("difficulty", options.difficulty);
  choose("first", options.first);
  choose("player", options.player);
  choose("clock", options.move_seconds ? "60" : "0");
}

/** @param {{ isEditing: boolean, holdsSeat: boolean }} state */
export function drawForm({ isEditing, holdsSeat }) {
  setText("#start", isEditing ? "Play from this position" : "Start new game");
  find("#edit", HTMLElement).hidden = isEditing;
  // A seat keeps the name that it was taken with.
  setText("#host label", holdsSeat ? "Your name, for the next game" : "Your name (optional)");
}

/** With no value, the field stays as it is. @type {(name: string, value?: string) => void} */
function choose(name, value) {
  if (!value) return;
  for (const input of inputs) {
    if (input.name === name && input.matches(":enabled")) input.checked = input.value === value;
  }
  offerWhatApplies();
}

/** A link can bring a board that the form does not have. It stays on offer. @param {Rules} rules */
function offerSize(rules) {
  if (inputs.some((input) => input.value === sizeOf(rules))) return;
  find("input", HTMLInputElement, otherSize).value = sizeOf(rules);
  setText("#other-sides", `${rules.rows}×${rules.cols}`);
  setText("#other-goal", `${rules.win_length} in a row`);
  otherSize.hidden = false;
}

function offerWhatApplies() {
  const { mode = "", win_length } = chosenOptions();
  for (const fieldset of form.querySelectorAll("fieldset")) {
    const suitsMode = fieldset.dataset.modes?.includes(mode) ?? true;
    const applies = fieldset.id === "exact" ? win_length >= 5 : suitsMode;
    fieldset.hidden = !applies;
    fieldset.disabled = !applies;
  }
}

for (const field of nameFields) {
  field.value = recall("name") ?? "";
  field.addEventListener("input", () => {
    remember("name", field.value);
    for (const each of nameFields) if (each !== field) each.value = field.value;
  });
}
form.addEventListener("change", offerWhatApplies);
offerWhatApplies();
