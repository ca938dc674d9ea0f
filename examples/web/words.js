// What the page says about a game.

import { cellName } from "./cells.js";
import { MARKS, other } from "./position.js";

/** @import { Game, Mark, Rules } from "./api.js" */
/** @import { RecordedResult } from "./moves.js" */
/** @import { Session } from "./session.js" */

export const ALREADY_DECIDED = "A position needs a free cell, and nobody may have won yet.";

/** A name is cut to this many characters where a sentence has little room. */
const SHORT_NAME = 14;

/** In the largest unit that suits. @param {number} seconds */
export function duration(seconds) {
  const counted = (/** @type {number} */ count, /** @type {string} */ unit) =>
    count === 1 ? `a ${unit}` : `${count} ${unit}s`;
  if (seconds >= 7200) return counted(Math.round(seconds / 3600), "hour");
  if (seconds % 60 === 0 || seconds > 120) return counted(Math.round(seconds / 60), "minute");
  return counted(seconds, "second");
}

/**
 * A side, within a sentence. The isolates keep a right-to-left name from reordering its words.
 * @type {(game: Game, side: Mark) => string}
 */
export function nameOf({ names }, side) {
  return names?.[side] ? `\u2068${names[side]}\u2069` : side;
}

/** The same, with the beginning of a long name. @type {(game: Game, side: Mark) => string} */
export function shortNameOf({ names }, side) {
  const letters = [...new Intl.Segmenter().segment(names?.[side] ?? "")].map(
    (each) => each.segment,
  );
  if (letters.length > SHORT_NAME) letters.splice(SHORT_NAME - 1, Infinity, "…");
  return letters.length > 0 ? `\u2068${letters.join("")}\u2069` : side;
}

/** A side as the user knows it, which needs no board beside it. @type {(session: Session, side: Mark) => string} */
export function playerName({ game, mark }, side) {
  if (side === mark) return "you";
  if (!mark || game.names?.[side]) return shortNameOf(game, side);
  return game.mode === "computer" ? "the computer" : "your friend";
}

/** The same, at the start of a sentence. @type {(session: Session, side: Mark) => string} */
export const subject = (session, side) =>
  playerName(session, side).replace(/^[a-z]/, (letter) => letter.toUpperCase());

/** @param {Session} session */
export function gameName(session) {
  const { game, mark } = session;
  if (game.mode === "local") return "Your game on this device";
  if (mark && game.status === "waiting") return "Your invitation";
  if (mark) return `Your game with ${playerName(session, other(mark))}`;
  const host = MARKS.find((side) => game.names?.[side]);
  return host ? `The invitation from ${shortNameOf(game, host)}` : "An invitation";
}

/** @type {(session: Session, side: Mark) => string} */
export function scoreboardName({ game, mark }, side) {
  const name = game.names?.[side];
  if (name) return name;
  if (!mark) return "";
  if (side === mark) return "You";
  return game.mode === "computer" ? "Computer" : "Opponent";
}

/** @param {Session} session */
export function status({ game, mark, pending, changing, isWatcher }) {
  if (game.status === "waiting") return isWatcher ? "You are invited" : "Waiting for a friend";
  if (game.winner && !mark) return `${nameOf(game, game.winner)} wins`;
  if (game.winner) return game.winner === mark ? "You win" : "You lose";
  if (!game.turn) return "It’s a draw";
  if (game.mode === "computer" && game.turn !== mark) return "Thinking…";
  // At 3×3 the reply comes at once, and the word would only flicker.
  const isReplySlow = game.mode === "computer" && game.board.length > 9;
  if (isReplySlow && pending?.action === "move" && !changing.failure) return "Thinking…";
  return game.turn === mark ? "Your move" : `${nameOf(game, game.turn)} to move`;
}

/** @param {Rules} rules */
export const winningRule = ({ win_length, exact }) =>
  exact ? `Exactly ${win_length} wins` : `${win_length} in a row wins`;

/** Who the user is, what wins, and which round it is. @param {Session} session */
export function subtitle({ game, mark, isWatcher, changing }) {
  const facts = [winningRule(game), `Round ${game.round}`];
  if (mark) return [`You are ${mark}`, ...facts];
  const isJoining = changing.progress !== "idle";
  const isWatching = isWatcher && game.status !== "waiting" && !isJoining;
  return isWatching ? ["You are watching", ...facts] : facts;
}

/** @param {Session} session */
export function invitation({ game, seat }) {
  const { clock } = game;
  if (seat) {
    return `The game ${clock ? "and its clock start" : "starts"} when your friend joins.`;
  }
  // Before the join, the only name is the host's.
  const host = MARKS.find((side) => game.names?.[side]);
  const invites = `${host ? nameOf(game, host) : "Someone"} invites you to play`;
  if (!clock) return `${invites}, with no clock.`;
  return `${invites}, with ${duration(clock.move_seconds)} a move. The clock starts when you join.`;
}

/** For a player who was waiting for it. @type {(session: Session, before: Game) => string} */
export function roundBegun(session, before) {
  const { game, seat } = session;
  if (!seat || !game.turn) return "";
  const opponent = subject(session, other(seat.mark));
  if (before.status === "waiting") return `${opponent} has joined.`;
  const wasAsking = before.restart_requested_by === seat.mark && before.round < game.round;
  return wasAsking ? `${opponent} has agreed to the rematch.` : "";
}

/** Why a round ended, where the board does not show it. @param {Session} session */
export function ending(session) {
  const { winner, ended_by } = session.game;
  if (ended_by === "agreement") return "The draw was agreed.";
  if (!winner) return "";
  if (ended_by === "resignation") return `${subject(session, other(winner))} resigned.`;
  if (ended_by === "timeout") return `${subject(session, other(winner))} ran out of time.`;
  return "";
}

/** @param {Session} session */
export function departure(session) {
  const { game, mark } = session;
  if (!game.left) return "";
  return game.left === mark ? "You have left." : `${subject(session, game.left)} has left.`;
}

/**
 * How a round ended, in a few words.
 * @param {Pick<Game, "winner" | "ended_by">} round
 * @param {string | null} [name] The winner's.
 */
export function result({ winner, ended_by }, name = winner) {
  if (!ended_by) return "Not finished";
  if (!winner) return ended_by === "agreement" ? "Draw agreed" : "Drawn";
  if (ended_by === "resignation") return `${name} won by resignation`;
  return ended_by === "timeout" ? `${name} won on time` : `${name} won`;
}

/** @param {RecordedResult} record */
export const recordedResult = ({ winner }) => (winner ? `${winner} won` : "Drawn");

/** Why a round goes on after a run that is too long. @param {Game} game */
export function overline(game) {
  // Two moves, because the computer's reply comes with the user's own.
  const latest = game.moves.slice(-2);
  const run = game.overlines?.find((cells) => latest.some((cell) => cells.includes(cell)));
  if (!run || !game.turn) return "";
  return `${run.length} in a row does not win: it must be exactly ${game.win_length}.`;
}

/** What the engine thinks. @param {number} [share] X's expected share of the point. */
export function opinion(share = 0.5) {
  const margin = Math.abs(share - 0.5);
  if (margin < 0.1) return "The game looks even.";
  return `${share > 0.5 ? "X" : "O"} seems to be ${margin < 0.3 ? "ahead" : "well ahead"}.`;
}

/** For a screen reader, which does not see marks come and go. @param {Session} session */
export function spokenChange({ game, previous }) {
  const lastMove = spokenMove(game, game.moves.at(-1));
  if (game.round !== previous.round) return `Round ${game.round}. ${lastMove}`;
  const undone = previous.moves.slice(game.moves.length).map((cell) => cellName(game, cell));
  if (undone.length > 0) return `Took back ${undone.join(" and ")}.`;
  const isOldNews = game !== previous && game.moves.length === previous.moves.length;
  return isOldNews ? "" : lastMove;
}

/** @type {(game: Game, cell?: number) => string} */
export function spokenMove(game, cell) {
  if (cell === undefined) return "";
  const mark = game.board[cell];
  return mark ? `${nameOf(game, mark)} played: ${cellName(game, cell)}.` : "";
}
