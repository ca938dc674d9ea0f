// What the page says about a game.

import { cellName } from "./cells.js";
import { other } from "./position.js";

/** @import { Game, Mark, Rules } from "./api.js" */
/** @import { Sentences } from "./dom.js" */
/** @import { Session } from "./session.js" */

export const ALREADY_DECIDED = "A position needs a free cell, and nobody may have won yet.";

/** @type {Mark[]} */
const MARKS = ["X", "O"];

/** In whole minutes, if it is that long. @param {number} seconds */
export function duration(seconds) {
  const isInMinutes = seconds % 60 === 0 || seconds > 120;
  const count = isInMinutes ? Math.round(seconds / 60) : seconds;
  const unit = isInMinutes ? "minute" : "second";
  return count === 1 ? `a ${unit}` : `${count} ${unit}s`;
}

/**
 * A side, within a sentence. The isolates keep a right-to-left name from reordering its words.
 * @type {(game: Game, side: Mark) => string}
 */
export function nameOf({ names }, side) {
  return names?.[side] ? `\u2068${names[side]}\u2069` : side;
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
  // At 3×3 the reply comes at once, and the word would only flicker.
  const isReplySlow = game.mode === "computer" && game.board.length > 9;
  if (isReplySlow && pending?.action === "move" && !changing.failure) return "Thinking…";
  return game.turn === mark ? "Your move" : `${nameOf(game, game.turn)} to move`;
}

/** @param {Rules} rules */
export const winningRule = ({ win_length, exact }) =>
  exact ? `Exactly ${win_length} wins` : `${win_length} in a row wins`;

/**
 * Who the user is, what wins, and which round it is.
 * @type {(session: Session, round: number) => string[]}
 */
export function subtitle({ game, mark, isWatcher, pending }, round) {
  const facts = [winningRule(game), `Round ${round}`];
  if (mark) return [`You are ${mark}`, ...facts];
  const isWatching = isWatcher && game.status !== "waiting" && pending?.action !== "join";
  return isWatching ? ["You are watching", ...facts] : facts;
}

/** Before the join, the only name is the host's. @param {Game} game */
function hostName(game) {
  const host = MARKS.find((side) => game.names?.[side]);
  return host && nameOf(game, host);
}

/** @param {Game} game */
export function invitationName(game) {
  const host = hostName(game);
  return host ? `the invitation from ${host}` : "the invitation";
}

/** @param {Session} session */
export function invitation({ game, seat }) {
  const { clock } = game;
  if (seat) {
    return `The game ${clock ? "and its clock start" : "starts"} when your friend joins.`;
  }
  const invites = `${hostName(game) ?? "Someone"} invites you to play`;
  if (!clock) return `${invites}, with no clock.`;
  return `${invites}, with ${duration(clock.move_seconds)} a move. The clock starts when you join.`;
}

/** For a player who was waiting for it. @type {(game: Game, opponent: Mark) => string} */
export function roundBegun(game, opponent) {
  if (game.round > 1) return `${nameOf(game, opponent)} has agreed to the rematch.`;
  return `${game.names?.[opponent] ? nameOf(game, opponent) : "Your friend"} has joined.`;
}

/** Why a round ended, where the board does not show it. @param {Session} session */
export function ending({ game, mark }) {
  if (!game.winner) return "";
  const loser = other(game.winner) === mark ? "You" : nameOf(game, other(game.winner));
  if (game.ended_by === "resignation") return `${loser} resigned.`;
  if (game.ended_by === "timeout") return `${loser} ran out of time.`;
  return "";
}

/** Why a round goes on after a run that is too long. @param {Game} game */
export function overline(game) {
  // Two moves, because the computer's reply comes with the user's own.
  const latest = game.moves.slice(-2);
  const run = game.overlines?.find((cells) => latest.some((cell) => cells.includes(cell)));
  if (!run || !game.turn) return "";
  return `${run.length} in a row does not win: it must be exactly ${game.win_length}.`;
}

/** What the other players of an online game are up to. @type {(session: Session) => Sentences} */
export function newsOfPlayers(session) {
  const { game, mark } = session;
  if (game.left) {
    return [game.left === mark ? "You have left." : `${nameOf(game, game.left)} has left.`];
  }
  return [rematch(session), ...MARKS.flatMap((side) => absence(session, side))];
}

/** @type {(session: Session, side: Mark) => Sentences} */
function absence(session, side) {
  const seconds = session.secondsAway(side);
  if (seconds === 0) return [];
  // The time changes every few seconds, and a screen reader must not keep saying it.
  const lastSeen = { quiet: `Last seen ${duration(seconds)} ago.` };
  return [`${nameOf(session.game, side)} seems to be away.`, lastSeen];
}

/** @param {Session} session */
function rematch({ game, mark, rematchRequest }) {
  const asker = game.restart_requested_by;
  if (asker && asker !== mark) return `${nameOf(game, asker)} wants a rematch.`;
  if (asker) return `Waiting for ${nameOf(game, other(asker))} to agree to a rematch.`;
  // Nobody is named: the game does not say who did it, and it may have been the user's other tab.
  const isCalledOff = rematchRequest?.round === game.round && rematchRequest.version < game.version;
  return isCalledOff ? "The rematch is off." : "";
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
