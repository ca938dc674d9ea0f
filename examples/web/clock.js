// Counts down by the server's time, because a device's own clock may be wrong.

/** The server's time when this page opened. @type {number | undefined} */
let origin;

/** @param {string | null} date An answer's `Date` header. */
export function noteServerTime(date) {
  if (!date) return;
  // The header is rounded down and takes time to arrive, so the latest estimate is the truest.
  origin = Math.max(origin ?? 0, Date.parse(date) - performance.now());
}

/** @param {string} deadline */
export function secondsUntil(deadline) {
  const now = origin === undefined ? Date.now() : origin + performance.now();
  return Math.max(0, Math.floor((Date.parse(deadline) - now) / 1000));
}
