// What a game needs of the user, in words that make sense away from its board.

import { ALL_OFFERS, answeredOffers, makerOf, standingOffer } from "./offers.js";
import { other } from "./position.js";
import * as words from "./words.js";

/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Need
 * @property {string} text
 * @property {number} rank The lower, the more pressing.
 * @property {string} [deadline] When the user's time runs out.
 */

export const RANKS = { clock: 0, question: 1, news: 2, turn: 3 };

/** @type {(one: Need, another: Need) => number} */
export const byUrgency = (one, another) =>
  one.rank - another.rank || (one.deadline ?? "").localeCompare(another.deadline ?? "");

/** @type {(session: Session) => Need | undefined} */
export function needOf(session) {
  const { game, seen, connection, isWatcher, isUsersTurn } = session;
  if (connection === "unknown" || isWatcher) return undefined;
  if (connection === "gone") {
    return { text: `${words.gameName(session)} is gone.`, rank: RANKS.news };
  }
  const deadline = (isUsersTurn && game.clock?.deadline) || undefined;
  // A clock cannot be waved away: it would run out unseen.
  if (session.isDismissed && !deadline) return undefined;

  const begun = words.roundBegun(session, seen);
  const news = [begun, roundEnded(session), departure(session), ...answeredOffers(session, seen)];
  const questions = ALL_OFFERS.filter((offer) => makerOf(game, offer) !== session.mark).map(
    (offer) => standingOffer(session, offer),
  );
  const said = [...news, ...questions].filter(Boolean);
  const isAwaited = isUsersTurn && (game.mode === "online" || deadline);
  if (said.length === 0) {
    if (!isAwaited) return undefined;
    return { text: usersTurn(session), rank: deadline ? RANKS.clock : RANKS.turn, deadline };
  }
  const text = [...said, ...(isAwaited ? ["Your move."] : [])].join(" ");
  if (deadline) return { text, rank: RANKS.clock, deadline };
  return { text, rank: begun || questions.some(Boolean) ? RANKS.question : RANKS.news };
}

/** @param {Session} session */
function usersTurn(session) {
  const { game, mark } = session;
  if (!mark) return `${game.turn} to move, on this device.`;
  return `Your move against ${words.playerName(session, other(mark))}.`;
}

/** @param {Session} session */
function roundEnded(session) {
  const { game, seen, mark } = session;
  if (!game.ended_by || (seen.ended_by && seen.round === game.round)) return "";
  if (!mark) return `${words.result(game)}, on this device.`;
  const opponent = words.playerName(session, other(mark));
  if (game.ended_by === "agreement") return `You and ${opponent} agreed a draw.`;
  if (!game.winner) return `You drew with ${opponent}.`;
  if (game.winner === mark) return `${words.ending(session)} You win.`.trim();
  if (game.ended_by === "timeout") return `You ran out of time against ${opponent}.`;
  return `You lost to ${opponent}.`;
}

/** @param {Session} session */
function departure(session) {
  return session.game.left && !session.seen.left ? words.departure(session) : "";
}
