// Follows one game over server-sent events. A stream can fall silent with no error, and a hidden
// tab has none, so the server is also asked now and then. Online, that is the presence call.

import * as api from "./api.js";

/** @import { Game, Presence } from "./api.js" */

/** The time between checks: while the stream is broken or behind, online, and otherwise. */
const CHECK_MS = { inDoubt: 2000, online: 5000, offline: 60_000 };

/**
 * @typedef {object} Listener
 * @property {() => number} knownVersion
 * @property {() => string | undefined} seatToken
 * @property {(game: Game, isFirstEvent: boolean) => void} onGame
 * @property {(presence: Presence) => void} onPresence
 * @property {() => void} onGone
 * @property {() => void} onLost
 */

export class Follower {
  #stopping = new AbortController();
  /** @type {EventSource | null} */
  #stream = null;
  /** 0 until the stream has sent its first event. */
  #streamedVersion = 0;
  #waitingSince = performance.now();
  #hasCheckFailed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #id;
  #isOnline;
  #listener;

  /**
   * @param {Game} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.#id = game.id;
    this.#isOnline = game.mode === "online";
    this.#listener = listener;
    const { signal } = this.#stopping;
    document.addEventListener("visibilitychange", () => this.#suitVisibility(), { signal });
    this.#suitVisibility();
  }

  /** Asks the server now, and again after the usual time. */
  async check() {
    clearTimeout(this.#timer);
    this.#waitingSince = performance.now();
    const [result] = await Promise.allSettled([this.#askForNews()]);
    if (this.#stopping.signal.aborted) return;
    this.#hasCheckFailed = result.status === "rejected";
    if (result.status === "fulfilled") {
      const { game, presence } = result.value;
      if (presence) this.#listener.onPresence(presence);
      if (game) this.#listener.onGame(game, false);
      if (!this.#stream) this.#openStream();
    } else if (api.isGone(result.reason)) {
      return this.#reportGone();
    } else {
      this.#listener.onLost();
    }
    this.#scheduleCheck();
  }

  stop() {
    this.#stopping.abort();
    this.#closeStream();
    clearTimeout(this.#timer);
  }

  /** @returns {Promise<{ game?: Game, presence?: Presence }>} */
  async #askForNews() {
    if (!this.#isOnline) return { game: await api.read(this.#id) };
    const presence = await api.presence(this.#id, this.#listener.seatToken());
    if (presence.version <= this.#listener.knownVersion()) return { presence };
    return { presence, game: await api.read(this.#id) };
  }

  #suitVisibility() {
    this.#closeStream();
    this.#openStream();
    if (this.#isOnline && !document.hidden) void this.check();
    else this.#scheduleCheck();
  }

  #openStream() {
    // A browser has six connections a host, so a hidden tab gives its own back.
    if (document.hidden) return;
    this.#stream = api.events(this.#id);
    this.#stream.addEventListener("game", ({ data }) => this.#hear(JSON.parse(data)));
    this.#stream.addEventListener("gone", () => this.#reportGone());
    // EventSource does not say what went wrong, so the check finds out.
    this.#stream.addEventListener("error", () => {
      this.#closeStream();
      this.#scheduleCheck();
    });
  }

  #closeStream() {
    this.#stream?.close();
    this.#stream = null;
    this.#streamedVersion = 0;
  }

  /** @param {Game} game */
  #hear(game) {
    const isFirstEvent = this.#streamedVersion === 0;
    this.#streamedVersion = game.version;
    // An event cannot stand in for the presence call, which also tells the server of this seat.
    if (!this.#isOnline) this.#waitingSince = performance.now();
    this.#listener.onGame(game, isFirstEvent);
    this.#scheduleCheck();
  }

  #scheduleCheck() {
    clearTimeout(this.#timer);
    if (this.#stopping.signal.aborted) return;
    const due = this.#waitingSince + this.#timeBetweenChecks;
    this.#timer = setTimeout(() => this.check(), due - performance.now());
  }

  get #timeBetweenChecks() {
    const isStreamBehind = this.#streamedVersion < this.#listener.knownVersion();
    if (!document.hidden && (isStreamBehind || this.#hasCheckFailed)) return CHECK_MS.inDoubt;
    return this.#isOnline ? CHECK_MS.online : CHECK_MS.offline;
  }

  #reportGone() {
    this.stop();
    this.#listener.onGone();
  }
}
