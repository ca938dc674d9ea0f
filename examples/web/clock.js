// Counts down by the server's time, because a device's own clock may be wrong.

/** The server's time when this page opened. @type {number | undefined} */
let openedAt;

/** @param {string | null} date An answer's `Date` header. */
export function noteServerTime(date) {
  if (!date) return;
  // The header is rounded down and takes time to arrive, so each estimate is too early, and the
  // highest is the closest.
  openedAt = Math.max(openedAt ?? 0, Date.parse(date) - performance.now());
}

/** @param {string} deadline */
export function secondsUntil(deadline) {
  const now = openedAt === undefined ? Date.now() : openedAt + performance.now();
  return Math.max(0, Math.floor((Date.parse(deadline) - now) / 1000));
}
