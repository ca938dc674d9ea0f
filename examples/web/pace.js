// How closely each of the user's games is followed.

import { secondsSince } from "./clock.js";

/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Pace
 * @property {boolean} hasStream
 * @property {number} checkMs The time between two calls that ask for news.
 * @property {boolean} isPresent Whether those calls also say that the user is there.
 */

const OFTEN_MS = 5000;
export const SELDOM_MS = 60_000;
/** So long after a round, nobody is waiting for a rematch any more. */
const LINGER_SECONDS = 600;
/** In a forgotten tab, a game in which no clock can start gets one in this many of the calls. */
const CALM_GAMES_TURN = 5;

/** @type {(session: Session, isOnShow: boolean) => Pace} */
export function paceOf({ game, movedAt }, isOnShow) {
  // A browser has six connections a host, so only a game that can be seen holds one.
  const hasStream = isOnShow && !document.hidden;
  if (game.mode !== "online") {
    // Only its clock changes such a game behind the user's back.
    const withoutStream = game.clock?.deadline ? OFTEN_MS : Infinity;
    return { hasStream, checkMs: hasStream ? SELDOM_MS : withoutStream, isPresent: false };
  }
  if (game.left) return { hasStream, checkMs: Infinity, isPresent: false };
  const isOver = game.ended_by && !game.restart_requested_by;
  const isLongOver = isOver && !isOnShow && secondsSince(movedAt) > LINGER_SECONDS;
  return { hasStream, checkMs: isLongOver ? SELDOM_MS : OFTEN_MS, isPresent: !isLongOver };
}

/**
 * A forgotten tab makes one call a minute for all its games together. This picks the game for it.
 * Most calls go to those in which a friend can start a clock, so that the user is told in time.
 * @type {(sessions: Session[], minute: number) => Session | undefined}
 */
export function gameToCheck(sessions, minute) {
  const changing = sessions
    .filter((each) => each.connection !== "gone" && paceOf(each, false).checkMs < Infinity)
    .sort((a, b) => a.follower.checkedAt - b.follower.checkedAt);
  const timed = changing.find((each) => each.game.clock && each.isLive);
  const calm = changing.find((each) => !(each.game.clock && each.isLive));
  return minute % CALM_GAMES_TURN === 0 ? (calm ?? timed) : (timed ?? calm);
}
