// The panel for pasting a game's moves. The form above it gives the board and the opponent.

import { analyse } from "./api.js";
import { find, onClick, setText } from "./dom.js";
import { movesFromText } from "./moves.js";
import { rulesOf } from "./position.js";
import { creation } from "./seats.js";
import { chosenOptions, form, sizeOf } from "./setup.js";
import { winningRule } from "./words.js";

/** @import { SeatedGame } from "./api.js" */

const panel = find("#paste", HTMLDetailsElement);
const field = find("#pasted-moves", HTMLTextAreaElement);

export const pastedGame = () => ({ ...chosenOptions(), ...movesFromText(field.value) });

/**
 * The request that creates a game with the pasted moves and no other, so that it can be reviewed.
 * @returns {() => Promise<SeatedGame>}
 */
export function creationForReview() {
  const pasted = pastedGame();
  const position = { ...rulesOf(pasted), first: pasted.first, moves: pasted.moves };
  if (pasted.mode !== "computer") return creation({ ...position, mode: "local" });
  /** @type {(() => Promise<SeatedGame>) | undefined} */
  let create;
  return async () => {
    if (!create) {
      // The user takes the side to move, or the computer would add a move of its own.
      const { turn } = await analyse({ ...position, limit: 1 });
      create = creation({ ...pasted, player: turn ?? pasted.player });
    }
    return create();
  };
}

export function drawPastePanel() {
  const chosen = chosenOptions();
  setText("#paste-rules", `${chosen.rows}×${chosen.cols} · ${winningRule(chosen)}`);
}

function getReady() {
  // Games are written down on large boards, and 3×3 is only where the form starts.
  if (sizeOf(chosenOptions()) === "3x3x3") find("[value='15x15x5']", HTMLElement, form).click();
  field.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}

panel.addEventListener("toggle", () => {
  if (panel.open) getReady();
});
onClick("#open-paste", () => {
  panel.open = true;
  getReady();
});
