// What the page says when a request is slow or fails.

import { isGone, Refusal } from "./api.js";
import { ALREADY_DECIDED, duration } from "./words.js";

/** @import { Problem } from "./api.js" */
/** @import { Retrier } from "./retrier.js" */
/** @import { Notice } from "./view.js" */

/** By a problem's `field`, or else by its `code`. @type {Record<string, string>} */
const REFUSALS = {
  already_offered: "You can ask that again after the next move.",
  draw_declined: "The computer declines the draw: it can still complete a line.",
  game_full: "Someone else took the seat first.",
  impossible_board: ALREADY_DECIDED,
  name: "That name cannot be used. Try another.",
  move_seconds: "This server does not keep games long enough for a clock.",
  round: "The server no longer has that round.",
};

/** The refusals whose notice the user has closed. @type {WeakSet<object>} */
const closed = new WeakSet();

/**
 * Tells of the first request that has failed, or else of a slow one.
 * @param {(Retrier | null | undefined)[]} retriers
 * @param {boolean} isConnectionLost
 * @param {() => void} onClose
 * @returns {Notice | undefined}
 */
export function troubleNotice(retriers, isConnectionLost, onClose) {
  const failure = retriers.map((retrier) => retrier?.failure).find(needsNotice);
  if (failure instanceof Refusal && failure.isFinal) {
    const close = () => {
      closed.add(failure);
      onClose();
    };
    return { text: refused(failure.problem), buttons: [{ label: "OK", press: close }] };
  }
  if (failure instanceof Refusal) {
    const when = failure.retrySeconds > 2 ? ` in ${duration(failure.retrySeconds)}` : "";
    return { text: `The server is busy. Trying again${when}…` };
  }
  if (failure || isConnectionLost) return { text: "No connection. Trying again…" };
  const isSlow = retriers.some((retrier) => retrier?.progress === "slow");
  return isSlow ? { text: "Waiting for the server…" } : undefined;
}

/** A game that is gone has a scene of its own. @param {unknown} failure */
const needsNotice = (failure) => failure && !isGone(failure) && !closed.has(failure);

/** @param {Problem} problem */
function refused(problem) {
  if (problem.field === "moves") return faultInMoves(problem);
  const otherwise = problem.game ? "Too late: the game had already changed." : "That did not work.";
  return REFUSALS[problem.field ?? ""] ?? REFUSALS[problem.code] ?? otherwise;
}

/**
 * Only the server has read the list, so only its `detail` can quote the fault. It counts from 0
 * and marks quotations as code, and people do neither.
 * @param {Problem} problem
 */
function faultInMoves({ detail, index }) {
  const fault = detail
    .replace(/,? at `moves\[\d+\]`,?/, "")
    .replace("`moves`", "The list")
    .replace(/`(.*?)`/g, "“$1”");
  return index === undefined ? fault : `Move ${index + 1}: ${fault}`;
}
