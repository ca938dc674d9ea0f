// Follows one game over server-sent events, through lost connections and hidden tabs.

import { eventsUrl, isGone, read } from "./api.js";

/** @import { Game } from "./api.js" */

const RETRY_MS = 2000;

/**
 * @typedef {object} Listener
 * @property {(game: Game, isFirst: boolean) => void} game
 * @property {() => void} gone
 * @property {() => void} lost
 */

/**
 * @param {string} id
 * @param {Listener} listener
 * @returns {() => void} Stops following.
 */
export function follow(id, listener) {
  const following = new AbortController();
  /** @type {EventSource | undefined} */
  let source;

  function stop() {
    following.abort();
    source?.close();
  }

  function gone() {
    if (!following.signal.aborted) listener.gone();
    stop();
  }

  function reopen() {
    source?.close();
    // A browser has six connections a host, so a hidden tab gives its own back.
    if (following.signal.aborted || document.hidden) return;
    let isFirst = true;
    source = new EventSource(eventsUrl(id));
    source.addEventListener("game", (event) => {
      listener.game(JSON.parse(event.data), isFirst);
      isFirst = false;
    });
    source.addEventListener("gone", gone);
    source.addEventListener("error", () => {
      isFirst = true;
      listener.lost();
      // EventSource gives up on an error status without saying which, so a read finds out.
      if (source?.readyState === EventSource.CLOSED) read(id).then(retry, goneOrRetry);
    });
  }

  const retry = () => setTimeout(reopen, RETRY_MS);
  /** @param {unknown} error */
  const goneOrRetry = (error) => (isGone(error) ? gone() : retry());

  document.addEventListener("visibilitychange", reopen, { signal: following.signal });
  reopen();
  return stop;
}
