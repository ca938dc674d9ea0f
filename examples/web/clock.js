// Counts down by the server's time, because a device's own clock may be wrong.

export const TICK_MS = 250;
const HURRY_SECONDS = 10;

/** The server's time when this page opened. @type {number | undefined} */
let openedAt;

/** @param {string | null} date An answer's `Date` header. */
export function noteServerTime(date) {
  if (!date) return;
  // The header is rounded down and takes time to arrive, so each estimate is too early, and the
  // highest is the closest.
  openedAt = Math.max(openedAt ?? 0, Date.parse(date) - performance.now());
}

/** In milliseconds since 1970, as `Date.now` is. */
export const serverTime = () =>
  openedAt === undefined ? Date.now() : openedAt + performance.now();

/** @param {string} deadline */
export const secondsUntil = (deadline) => wholeSeconds(Date.parse(deadline) - serverTime());

/** @param {number} time */
export const secondsSince = (time) => wholeSeconds(serverTime() - time);

/** @param {number} milliseconds */
const wholeSeconds = (milliseconds) => Math.max(0, Math.floor(milliseconds / 1000));

/** @param {string | null} [deadline] */
export const isTimeShort = (deadline) =>
  deadline ? secondsUntil(deadline) <= HURRY_SECONDS : false;

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
