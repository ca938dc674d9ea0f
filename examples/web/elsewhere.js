// The user's games that are not on show, and the way back to the one that matters most.
// An online game changes without the user, so it is offered only as the server last described it.

import { isGone, read } from "./api.js";
import { secondsUntil } from "./clock.js";
import { forgetGame, recallGame, recallGames, rememberGame, stakeInOnlineGame } from "./memory.js";
import { other } from "./position.js";
import * as words from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Memory, Stake } from "./memory.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} WayBack
 * @property {string} id
 * @property {Stake} stake
 * @property {string} label
 * @property {string} [news] Says that a round has begun while the user was elsewhere.
 */

const CHECK_MS = 5000;
/** @type {Stake[]} */
const MOST_PRESSING_FIRST = ["round", "wait", "invitation", "game"];

export class GamesElsewhere {
  /** The latest state of each online game. @type {Map<string, Game>} */
  #latest = new Map();
  /** Another tab that shows one of these would put it back into the memory. @type {Set<string>} */
  #dismissed = new Set();
  #onShow;
  #onChange;

  /**
   * @param {() => { id?: string, hasStake: boolean }} onShow Describes the game on show.
   * @param {() => void} onChange
   */
  constructor(onShow, onChange) {
    this.#onShow = onShow;
    this.#onChange = onChange;
  }

  /** Keeps the game on show, for when it no longer is. @param {Session} session */
  remember({ game, seat, stake, rematchRequest }) {
    const { id } = game;
    if (!stake) return forgetGame(id);
    const isOnline = game.mode === "online";
    rememberGame({
      id,
      stake,
      isOnline,
      seat: seat?.mark,
      expiresAt: game.expires_at,
      rematchRequest,
    });
    if (isOnline) this.#latest.set(id, game);
    this.#dismissed.delete(id);
  }

  /** Never offers this game again, unless the user opens it. @param {string} id */
  dismiss(id) {
    forgetGame(id);
    this.#dismissed.add(id);
  }

  /** @returns {WayBack | undefined} */
  get wayBack() {
    const ways = this.#worthOffering.flatMap((memory) => this.#wayBackTo(memory) ?? []);
    const rank = (/** @type {WayBack} */ way) => MOST_PRESSING_FIRST.indexOf(way.stake);
    return ways.find((way) => way.news) ?? ways.sort((a, b) => rank(a) - rank(b))[0];
  }

  /** Reads the online games from now on. It does not say that the user is there: they are not. */
  async watch() {
    const online = this.#worthOffering.filter((memory) => memory.isOnline);
    await Promise.all(online.map(({ id }) => this.#refresh(id)));
    if (online.length > 0) this.#onChange();
    setTimeout(() => this.watch(), CHECK_MS);
  }

  /** Each game in which someone may wait, and the last other one until a new one is under way. */
  get #worthOffering() {
    const onShow = this.#onShow();
    const memories = recallGames()
      .filter(({ id }) => id !== onShow.id && !this.#dismissed.has(id))
      .filter(({ isOnline, expiresAt }) => isOnline || secondsUntil(expiresAt) > 0);
    const pressing = memories.filter(({ stake }) => stake !== "game");
    const lastGame = memories.find(({ stake }) => stake === "game");
    return lastGame && !onShow.hasStake ? [...pressing, lastGame] : pressing;
  }

  /** @type {(memory: Memory) => WayBack | undefined} */
  #wayBackTo(memory) {
    const { id, seat } = memory;
    if (!memory.isOnline) return { id, stake: "game", label: "Return to your last game" };
    const game = this.#latest.get(id);
    const stake = game && stakeInOnlineGame(game, seat);
    if (!game || !stake) return undefined;
    if (!seat) return { id, stake, label: `Return to ${words.invitationName(game)}` };
    if (game.status === "waiting") return { id, stake, label: "Return to your invitation" };
    const label = `Return to your game with ${words.nameOf(game, other(seat))}`;
    const hasBegun = memory.stake === "wait" && stake === "round";
    return { id, stake, label, news: hasBegun ? words.roundBegun(game, other(seat)) : undefined };
  }

  /** @param {string} id */
  async #refresh(id) {
    const [result] = await Promise.allSettled([read(id)]);
    // Recalled only now, because another tab may have taken a seat in the meantime.
    const memory = recallGame(id);
    if (!memory || id === this.#onShow().id) return;
    if (result.status === "rejected") {
      if (isGone(result.reason)) forgetGame(id);
      return;
    }
    this.#latest.set(id, result.value);
    const stake = stakeInOnlineGame(result.value, memory.seat);
    if (!stake) forgetGame(id);
    else if (stake === "game" && memory.stake !== "game") rememberGame({ ...memory, stake });
  }
}
