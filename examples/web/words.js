// What the page says about a game.

/** @import { Evaluation, Game, Mark } from "./api.js" */
/** @import { Session } from "./session.js" */

/** @type {(game: Game, cell: number) => string} */
export const place = (game, cell) =>
  `Row ${Math.floor(cell / game.cols) + 1}, column ${(cell % game.cols) + 1}`;

/** @param {Session} session */
export function notice({ connection, complaint }) {
  if (connection === "gone")
    return "This game has expired or was deleted. Start a new one to play on.";
  if (connection === "lost") return "The connection is lost. Reconnecting…";
  return complaint;
}

/** @param {Session} session */
export function status({ game, mark, pending, connection }) {
  if (connection === "gone") return "This game is gone";
  if (!game) return "Loading…";
  if (game.status === "waiting") return "Waiting for an opponent";
  if (game.status === "draw") return "It’s a draw";
  if (game.winner) {
    const verdict = mark ? (game.winner === mark ? "You win" : "You lose") : `${game.winner} wins`;
    return game.ended_by === "resignation" ? `${verdict} by resignation` : verdict;
  }
  if (pending?.cell !== undefined && game.mode === "computer" && game.board.length > 9) {
    return "Thinking…";
  }
  return game.turn === mark ? "Your move" : `${game.turn} to move`;
}

/** @type {(game: Game, session: Session) => string} */
export function goal(game, { isWatcher, mark }) {
  const asker = game.restart_requested_by;
  if (asker)
    return asker === mark ? "Waiting for your opponent to agree" : `${asker} wants a rematch`;
  const role = isWatcher ? "You are watching" : mark && `You are ${mark}`;
  return [role, `${game.win_length} in a row wins`, `Round ${game.round}`]
    .filter(Boolean)
    .join(" · ");
}

/** For a screen reader, which does not see the mark appear. @param {Game} game */
export function lastMove(game) {
  const cell = game.moves.at(-1);
  return cell === undefined ? "" : `${game.board[cell]} played: ${place(game, cell)}.`;
}

/** @type {(side: Mark, session: Session) => string} */
export function sideName(side, { game, mark }) {
  if (!mark) return side;
  if (side === mark) return `${side} · You`;
  return `${side} · ${game?.mode === "computer" ? "Computer" : "Opponent"}`;
}

/** @param {Evaluation} evaluation */
export function hint({ outcome, plies }) {
  return { win: `Win in ${plies}`, lose: `Lose in ${plies}`, draw: "Draw", unknown: "" }[outcome];
}

/** @type {(game: Game, session: Session) => string} */
export function advice(game, { hints }) {
  const best = hints?.evaluations.find(({ cell }) => cell === hints.suggested_move?.cell);
  return best ? [`Best: ${place(game, best.cell)}`, hint(best)].filter(Boolean).join(" · ") : "";
}

/** For cells too small for words. @param {Evaluation} evaluation */
export function hintSign({ outcome }) {
  return { win: "✓", lose: "–", draw: "=", unknown: "" }[outcome];
}
