// A game's moves as text, to copy and to paste. The server reads the list itself. The page only
// looks for what the server leaves out: the opener, the size of the board, and the result.

import { cellName } from "./cells.js";
import { moverAfter, other } from "./position.js";

/** @import { Game, Mark } from "./api.js" */

/** @typedef {{ winner: Mark | null }} RecordedResult */

/** Such as `[Event "Round 1"]`, above the moves of an exported game. */
const TAGS = /\[\s*[a-z]+\s+"[^\]]*\]/gi;
const CELL_NAMES = /([a-z])(\d+)/gi;
const RESULT = /(1[-–]0|0[-–]1|1\/2[-–]1\/2|½[-–]½|resign(?:s|ed)?)\W*$/i;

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

/** Counts columns and rows from 1. @param {string} text */
export function cellsIn(text) {
  return [...text.replace(TAGS, "").matchAll(CELL_NAMES)].map(([, letter = "", number]) => ({
    col: "abcdefghijklmnopqrstuvwxyz".indexOf(letter.toLowerCase()) + 1,
    row: Number(number),
  }));
}

/** The result that follows the moves, if one does. @type {(text: string) => RecordedResult | undefined} */
export function resultIn(text) {
  const { first, moves } = movesFromText(text);
  const ending = RESULT.exec(moves)?.[1]?.replace("–", "-").toLowerCase();
  if (!ending) return undefined;
  if (ending.startsWith("resign"))
    return { winner: other(moverAfter(first, cellsIn(moves).length)) };
  if (ending === "1-0") return { winner: first };
  return { winner: ending === "0-1" ? other(first) : null };
}
