// Sends a change so that it acts once, and only on the position that the user saw.

import * as api from "./api.js";
import { makerOf, OFFERS, offerOf } from "./offers.js";

/** @import { Action, Game, Mark, Seat } from "./api.js" */

/**
 * @typedef {object} Change
 * @property {Action} action
 * @property {Game} before The game that the user meant it for.
 * @property {Pick<import("./api.js").NewGame, "first" | "difficulty"> & { cell?: number }} [body]
 */

/**
 * Answers the game after the change, or null once it is removed. It is safe to repeat.
 * @type {(change: Change, seat: Seat | null) => Promise<Game | null>}
 */
export async function send(change, seat) {
  try {
    return await api.change(change.before, change.action, change.body, seat?.token);
  } catch (error) {
    const { code, game } = api.problemOf(error) ?? {};
    if (!game || code !== "stale_version") throw error;
    // A change whose answer was lost is refused when it is sent again, and all is well.
    if (hasLanded(change, game, seat?.mark)) return game;
    const isNewer = game.version > change.before.version;
    if (isNewer && meansTheSame(change, game)) return send({ ...change, before: game }, seat);
    throw error;
  }
}

/**
 * Whether a game shows that a change has been made.
 * @type {(change: Change, after: Game, seat?: Mark) => boolean}
 */
export function hasLanded({ action, before, body }, after, seat) {
  const isSameRound = after.round === before.round;
  const isTakenBack = isSameRound && after.moves.length < before.moves.length;
  const offer = offerOf(before, action);
  const maker = offer && makerOf(after, offer);
  switch (action) {
    case "move":
      return isSameRound && after.moves[before.moves.length] === body?.cell;
    case "undo":
      return isTakenBack;
    case "resign":
      return after.ended_by !== null;
    case "draw":
      return after.ended_by === "agreement" || (Boolean(maker) && maker === seat);
    case "takeback":
      return isTakenBack || maker === seat;
    case "restart":
      // Online, the request may stand or may have been declined since. Neither is asked again.
      return !isSameRound || (Boolean(offer) && (!maker || maker === seat));
    case "cancelDraw":
    case "cancelTakeback":
    case "cancelRematch":
      return !maker && isSameRound && after.status === before.status && !isTakenBack;
    default:
      return false;
  }
}

/**
 * Whether only an offer or a new deadline has come in between, which leaves a change as it was meant.
 * @type {(change: Change, after: Game) => boolean}
 */
function meansTheSame({ action, before }, after) {
  if (!isSamePosition(before, after)) return false;
  const offer = offerOf(before, action);
  if (!offer || makerOf(before, offer) === makerOf(after, offer)) return true;
  // Two offers of a draw or of a rematch that cross are an agreement. Two of a takeback are not:
  // each seat asks for its own move.
  return action === OFFERS[offer].make && offer !== "takeback" && !makerOf(before, offer);
}

/** @type {(one: Game, another: Game) => boolean} */
export function isSamePosition(one, another) {
  const position = (/** @type {Game} */ { round, status, moves }) => [round, status, moves].join();
  return position(one) === position(another);
}
