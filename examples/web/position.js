// A game's options and its earlier boards, in the form that creates a game.

/** @import { Game, Mark, NewGame, Rules } from "./api.js" */
/** @typedef {Pick<NewGame, "mode" | "player" | "difficulty" | "move_seconds">} Players */
/** @typedef {Rules & Players & { first: Mark }} Options */
/** @typedef {Options & { board: Game["board"] }} Position */

/** @type {Mark[]} */
export const MARKS = ["X", "O"];

/** @param {Mark} mark */
export const other = (mark) => (mark === "X" ? "O" : "X");

/** Who moves after `count` moves. @type {(first: Mark, count: number) => Mark} */
export const moverAfter = (first, count) => (count % 2 === 0 ? first : other(first));

/** @type {(rules: Rules) => Rules} */
export const rulesOf = ({ rows, cols, win_length, exact }) => ({ rows, cols, win_length, exact });

/** @type {(rules: Rules) => Game["board"]} */
export const emptyBoard = ({ rows, cols }) => Array(rows * cols).fill(null);

/** @type {(game: Game) => Options} */
export function optionsOf(game) {
  return {
    ...rulesOf(game),
    mode: game.mode,
    first: game.first,
    player: game.player ?? undefined,
    difficulty: game.difficulty ?? undefined,
    move_seconds: game.clock?.move_seconds,
  };
}

/** Whether a round before this one was played to its end. @param {Game} game */
export function hasEarlierRounds({ score, ended_by }) {
  return score.X + score.O + score.draws > (ended_by ? 1 : 0);
}

/** Whether the round was ended by something other than a move. @param {Game} game */
export function isEndedOffTheBoard({ ended_by }) {
  return ["resignation", "timeout", "agreement"].includes(ended_by ?? "");
}

/** The round after `count` of its moves. @type {(game: Game, count: number) => Position} */
export function positionAfter(game, count) {
  const board = [...(game.start_board ?? emptyBoard(game))];
  for (const [index, cell] of game.moves.slice(0, count).entries()) {
    board[cell] = moverAfter(game.first, index);
  }
  return { ...optionsOf(game), board, first: moverAfter(game.first, count) };
}
