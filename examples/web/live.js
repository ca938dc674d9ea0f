// Follows one game. A stream of server-sent events brings its changes at once. But a stream can
// fall silent with no error, and most games have none, so the server is also asked now and then.

import * as api from "./api.js";

/** @import { Game, Presence } from "./api.js" */
/** @import { Pace } from "./pace.js" */

/** The time between checks while the stream is broken or behind. */
const IN_DOUBT_MS = 2000;

/**
 * @typedef {object} Listener
 * @property {() => Game} knownGame
 * @property {() => string | undefined} seatToken
 * @property {(game: Game, isLatest: boolean) => void} onGame `isLatest` holds even for a lower version.
 * @property {(presence: Presence) => void} onPresence
 * @property {() => void} onGone
 * @property {() => void} onLost
 */

export class Follower {
  /** When the server was last asked. */
  checkedAt = -Infinity;
  /** @type {Pace} */
  #pace = { hasStream: false, checkMs: Infinity, isPresent: false };
  /** @type {EventSource | null} */
  #stream = null;
  /** 0 until the stream has sent its first event. */
  #streamedVersion = 0;
  #checksUnderWay = 0;
  #hasCheckFailed = false;
  #isStopped = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Pace} pace */
  setPace(pace) {
    const hadStream = this.#pace.hasStream;
    this.#pace = pace;
    if (!pace.hasStream) this.#closeStream();
    else if (!hadStream) this.#openStream();
    this.#scheduleCheck();
  }

  /** Asks the server now, and again after the usual time. */
  async check() {
    if (this.#isStopped) return;
    clearTimeout(this.#timer);
    this.checkedAt = performance.now();
    this.#checksUnderWay += 1;
    const known = this.#listener.knownGame();
    const [result] = await Promise.allSettled([this.#askForNews(known)]);
    this.#checksUnderWay -= 1;
    if (this.#isStopped) return;
    this.#hasCheckFailed = result.status === "rejected";
    if (result.status === "fulfilled") {
      const { game, presence } = result.value;
      if (game) this.#listener.onGame(game, game.version < known.version);
      if (presence) this.#listener.onPresence(presence);
      this.#openStream();
    } else if (api.isGone(result.reason)) {
      return this.#reportGone();
    } else {
      this.#listener.onLost();
    }
    this.#scheduleCheck();
  }

  stop() {
    this.#isStopped = true;
    this.#closeStream();
    clearTimeout(this.#timer);
  }

  /** @type {(known: Game) => Promise<{ game?: Game, presence?: Presence }>} */
  async #askForNews(known) {
    if (!this.#pace.isPresent) return { game: await api.refresh(known) };
    const presence = await api.presence(known, this.#listener.seatToken());
    const { version } = this.#listener.knownGame();
    if (known.version <= presence.version && presence.version <= version) return { presence };
    return { presence, game: await api.refresh(known) };
  }

  #openStream() {
    if (this.#stream || this.#isStopped || !this.#pace.hasStream) return;
    // The first event does a check's job, unless that is to say that the user is there.
    if (!this.#pace.isPresent) this.checkedAt = performance.now();
    this.#stream = api.events(this.#listener.knownGame().id);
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
    if (!this.#pace.isPresent) this.checkedAt = performance.now();
    this.#listener.onGame(game, isFirstEvent);
    this.#scheduleCheck();
  }

  #scheduleCheck() {
    clearTimeout(this.#timer);
    const { hasStream, checkMs } = this.#pace;
    if (this.#isStopped || this.#checksUnderWay > 0 || checkMs === Infinity) return;
    const isStreamBehind = this.#streamedVersion < this.#listener.knownGame().version;
    const isInDoubt = hasStream && (isStreamBehind || this.#hasCheckFailed);
    const due = this.checkedAt + (isInDoubt ? IN_DOUBT_MS : checkMs);
    this.#timer = setTimeout(() => this.check(), Math.max(0, due - performance.now()));
  }

  #reportGone() {
    this.stop();
    this.#listener.onGone();
  }
}
