// The user has games. One of them is on show, and all are followed, because any can need the user.

import { isTabForgotten, noteUse, watchForUse } from "./attention.js";
import { secondsUntil, serverTime } from "./clock.js";
import { forgetGame, recallGame, recallGames } from "./memory.js";
import { gameToCheck, paceOf, SELDOM_MS } from "./pace.js";
import { Session } from "./session.js";

/** @import { SeatedGame } from "./api.js" */
/** @import { Memory } from "./memory.js" */

export class Games {
  /** @type {Session | null} */
  onShow = null;
  /** @type {Map<string, Session>} */
  #sessions = new Map();
  #minute = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    // Another tab has started a game, or has shown the user its news.
    addEventListener("storage", onChange);
    document.addEventListener("visibilitychange", () => this.#suitVisibility());
    watchForUse(onChange);
    setInterval(() => this.#checkIfForgotten(), SELDOM_MS);
  }

  /** The newest first. News does not change the order, so nothing moves under a finger. */
  get all() {
    return [...this.#sessions.values()].sort((a, b) => b.openedAt - a.openedAt);
  }

  /** @param {string} id */
  find(id) {
    return this.#sessions.get(id);
  }

  /** Takes in a game that the server has just sent. @param {SeatedGame} opened */
  add(opened) {
    const { seat, ...game } = opened;
    const firstMemory = { game, seat: seat?.mark, openedAt: serverTime(), movedAt: serverTime() };
    const session = this.find(game.id) ?? this.#follow(recallGame(game.id) ?? firstMemory);
    session.open(opened);
    return session;
  }

  /**
   * Call it after any change of the state.
   * @param {boolean} isCovered Whether a review or the editor hides the game on show.
   */
  update(isCovered) {
    const inView = isCovered || document.hidden ? null : this.onShow;
    for (const memory of recallGames()) {
      const session = this.find(memory.game.id) ?? this.#follow(memory);
      session.learnFromOtherTabs(memory, session === inView);
      if (session !== this.onShow && hasLapsed(session)) forgetGame(memory.game.id);
    }
    inView?.see();
    this.#dropForgottenGames();
    this.#setPaces();
  }

  /** @param {Memory} memory */
  #follow(memory) {
    const session = new Session(memory, this.#onChange);
    this.#sessions.set(session.game.id, session);
    return session;
  }

  #dropForgottenGames() {
    const remembered = new Set(recallGames().map(({ game }) => game.id));
    for (const [id, session] of this.#sessions) {
      if (session === this.onShow || remembered.has(id)) continue;
      session.stop();
      this.#sessions.delete(id);
    }
  }

  #setPaces() {
    if (this.all.some((session) => session.isClockRunning)) noteUse();
    // A user who has not looked for so long is not there, and the opponent should know.
    const rest = isTabForgotten() ? { checkMs: Infinity, isPresent: false } : {};
    for (const session of this.all) {
      session.follower.setPace({ ...paceOf(session, session === this.onShow), ...rest });
    }
  }

  #suitVisibility() {
    noteUse();
    this.#onChange();
    if (document.hidden) return;
    for (const { game, follower } of this.all) if (game.mode === "online") void follower.check();
  }

  #checkIfForgotten() {
    this.#setPaces();
    if (isTabForgotten()) void gameToCheck(this.all, ++this.#minute)?.follower.check();
  }
}

/**
 * Whether a game has nothing left to tell the user: it has expired, or is an invitation that was
 * cancelled or went to someone else.
 * @param {Session} session
 */
function hasLapsed({ game, connection, isWatcher }) {
  if (isWatcher) return connection === "gone" || game.status !== "waiting";
  // An opponent's move keeps a game alive, so only the server knows when an online one expires.
  const mayHaveGone = connection === "gone" || game.mode !== "online";
  return mayHaveGone && secondsUntil(game.expires_at) === 0;
}
