// The page's address names a game or a puzzle, so that a link, a reload or Back opens it.

/** @import { Game, Mark, NewGame, Shape } from "./api.js" */

// Neither is anchored at its end, where a message often adds a full stop or a bracket.
const GAME = /^#([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/i;
const PUZZLE = /^#puzzle=([XO/-]+)&win=(\d+)&first=([XO])/;

export const addressedGame = () => GAME.exec(location.hash)?.[1]?.toLowerCase();

/** Whoever opens a puzzle plays the side to move. @returns {NewGame | undefined} */
export function addressedPuzzle() {
  const [, board, winLength, mark] = PUZZLE.exec(location.hash) ?? [];
  if (!board) return undefined;
  const lines = board.split("/");
  const first = mark === "X" ? "X" : "O";
  const shape = { rows: lines.length, cols: lines[0]?.length, win_length: Number(winLength) };
  return { ...shape, board, first, player: first };
}

/** @param {string} id */
export function addressGame(id) {
  // A new entry, so that Back returns to the game before.
  const leavesAGame = (addressedGame() ?? id) !== id;
  history[leavesAGame ? "pushState" : "replaceState"](history.state, "", `#${id}`);
}

/** @param {string} fragment */
const link = (fragment) => new URL(`#${fragment}`, location.href).href;

/** @param {Game} game */
export const gameLink = ({ id }) => link(id);

/** @type {(shape: Shape, board: Game["board"], first: Mark) => string} */
export function puzzleLink({ rows, cols, win_length }, board, first) {
  const marks = board.map((mark) => mark ?? "-").join("");
  const lines = Array.from({ length: rows }, (_, row) => marks.slice(row * cols, (row + 1) * cols));
  return link(`puzzle=${lines.join("/")}&win=${win_length}&first=${first}`);
}
