// A game's moves as text, to copy and to paste. The server reads the list itself.

import { cellName } from "./cells.js";

/** @import { Game, Mark } from "./api.js" */

/** A list of moves does not say who opened. It is X, unless the text starts with "O:". */
const OPENER = /^\s*([XO]):/i;

/** @param {Game} game */
export function movesAsText(game) {
  const names = game.moves.map((cell) => cellName(game, cell)).join(" ");
  return names && game.first === "O" ? `O: ${names}` : names;
}

/** @type {(text: string) => { first: Mark, moves: string }} */
export function movesFromText(text) {
  const opener = OPENER.exec(text)?.[1]?.toUpperCase();
  return { first: opener === "O" ? "O" : "X", moves: text.replace(OPENER, "") };
}
