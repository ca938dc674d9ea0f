// Puts the engine's evaluations in the terms that people use.

import { place, sentences } from "./words.js";

/** @import { Analysis, Evaluation, Game } from "./api.js" */
/** @import { Note } from "./board.js" */

/** The engine knows what every move leads to on boards of up to this many cells. */
const SOLVED_CELLS = 16;
const SHORTLIST = 3;

/** @param {Game} game */
const isSolved = (game) => game.board.length <= SOLVED_CELLS;

/** @param {Game} game */
export const hintLimit = (game) => (isSolved(game) ? SOLVED_CELLS : SHORTLIST);

/** The API counts the moves of both sides, and people count their own. @param {Evaluation} move */
const ownMoves = ({ plies }) => Math.ceil((plies ?? 0) / 2);

/** @param {Evaluation} move */
function verdict(move) {
  if (move.outcome === "win") return `Win in ${ownMoves(move)}`;
  return move.outcome === "lose" ? `Lose in ${ownMoves(move)}` : "Draw";
}

/** @type {(game: Game, analysis: Analysis) => Note[]} */
export function hintNotes(game, { evaluations, suggested_move }) {
  if (isSolved(game)) {
    return evaluations.map((move) => {
      const isBest = move.cell === suggested_move?.cell;
      const spoken = isBest ? `${verdict(move)}, best move` : verdict(move);
      return { ...move, sign: isBest ? "★" : "", caption: verdict(move), spoken };
    });
  }
  return evaluations
    .filter(({ outcome }) => outcome === evaluations[0]?.outcome)
    .map((move, rank) => ({ ...move, sign: String(rank + 1), spoken: `choice ${rank + 1}` }));
}

/** @type {(game: Game, analysis: Analysis) => string} */
export function explainHints(game, { evaluations: [best] }) {
  if (isSolved(game)) {
    return "★ is the best move. “Win in 2” counts your own moves, if both sides play their best.";
  }
  const outlook = {
    win: best && `It wins in ${ownMoves(best)} of your moves at most.`,
    lose: "Even that loses, if the other side plays its best.",
    draw: "It leads to a draw.",
    unknown: "",
  }[best?.outcome ?? "unknown"];
  return sentences("The numbers are the moves to try, and 1 is the best.", outlook);
}

/**
 * For a screen reader, which does not see the sign.
 * @type {(game: Game, notes: Note[]) => string}
 */
export function spokenBest(game, notes) {
  const best = notes.find(({ sign }) => sign);
  return best ? `Best: ${place(game, best.cell)}.` : "";
}
