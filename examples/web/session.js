// What the page knows of one game, and what it can ask of it. The server decides every rule.

import * as api from "./api.js";
import { Hints } from "./hints.js";
import { Follower } from "./live.js";
import { recallGame, stakeInOnlineGame } from "./memory.js";
import { other } from "./position.js";
import { Retrier } from "./retrier.js";
import * as seats from "./seats.js";

/** @import { Action, Game, Mark, Presence, Refusal, SeatedGame } from "./api.js" */
/** @import { Stake } from "./memory.js" */
/** @typedef {{ action: Action | "join", before: Game, cell?: number }} Change */

/** An open page calls every five seconds, so this is three calls that did not come. */
const AWAY_AFTER_SECONDS = 15;

export class Session {
  /** @type {"live" | "lost" | "gone"} */
  connection = "live";
  /** The change that is on its way. @type {Change | null} */
  pending = null;
  /** Null while it is not known. @type {Presence | null} */
  #presence = null;
  #follower;
  #onChange;

  /**
   * @param {SeatedGame} opened
   * @param {() => void} onChange
   */
  constructor({ seat, ...game }, onChange) {
    /** @type {Game} */
    this.game = game;
    /** The game before its latest change. @type {Game} */
    this.previous = game;
    this.seat = seat;
    /** Whether the user waited for the friend to join, with this game on show. */
    this.hasWaitedForFriend = Boolean(seat) && game.status === "waiting";
    /**
     * A game does not say that a rematch was called off, so the page notes that one was asked for.
     */
    this.rematchRequest = recallGame(game.id)?.rematchRequest ?? null;
    if (game.restart_requested_by) this.#noteRematchRequest();
    this.changing = new Retrier(onChange, (refusal) => this.#learnFrom(refusal));
    this.hints = new Hints(game, onChange);
    this.#onChange = onChange;
    this.#follower = new Follower(game, {
      knownVersion: () => this.game.version,
      // A seat that has been left is not there, even if another of its tabs is still open.
      seatToken: () => (this.game.left ? undefined : this.seat?.token),
      onGame: (latest, isFirstEvent) => this.#hear(latest, isFirstEvent),
      onPresence: (presence) => this.#report("live", presence),
      onGone: () => this.#report("gone"),
      onLost: () => this.#report("lost"),
    });
  }

  /** The user's own mark, which a local game and a watcher do not have. */
  get mark() {
    return this.seat?.mark ?? this.game.player;
  }

  get isWatcher() {
    return this.game.mode === "online" && !this.seat;
  }

  /** Whether the user has an online seat, in a game that can go on. */
  get holdsSeat() {
    return Boolean(this.seat && this.stake);
  }

  get hasMoved() {
    return this.game.moves.some((cell) => !this.mark || this.game.board[cell] === this.mark);
  }

  get isUsersTurn() {
    if (this.isWatcher || !this.game.turn) return false;
    return !this.mark || this.mark === this.game.turn;
  }

  /** @returns {Stake | null} */
  get stake() {
    const { game } = this;
    if (this.connection === "gone") return null;
    if (game.mode === "online") return stakeInOnlineGame(game, this.seat?.mark);
    return this.hasMoved || game.ended_by || game.round > 1 ? "game" : null;
  }

  /** Whether an opponent, an invited friend or a clock needs the user's attention. */
  get isUrgent() {
    if (this.connection === "gone" || this.isWatcher || this.game.ended_by) return false;
    return Boolean(this.seat || this.game.clock?.deadline);
  }

  /** How long another player has been away, or 0 if they do not seem to be. @param {Mark} side */
  secondsAway(side) {
    const seconds = this.#presence?.away_seconds[side] ?? 0;
    return side !== this.mark && seconds >= AWAY_AFTER_SECONDS ? seconds : 0;
  }

  get isOpponentAway() {
    return this.seat ? this.secondsAway(other(this.seat.mark)) > 0 : false;
  }

  /**
   * Whether the user may go in mid-round without resigning. On their own clock, they would lose.
   */
  get canClose() {
    const { turn, clock } = this.game;
    return Boolean(turn) && this.isOpponentAway && !(clock && this.isUsersTurn);
  }

  /**
   * Answers whether it was done.
   * @type {(action: Action, body?: { cell: number }) => Promise<boolean>}
   */
  act(action, body) {
    const change = { action, before: this.game, cell: body?.cell };
    // The request may be declined before the page has seen it stand.
    if (action === "restart" && this.seat) this.#noteRematchRequest();
    return this.#send(
      change,
      () => this.#request(change, body),
      (changed) => (changed ? this.#adopt(changed) : this.#report("gone")),
    );
  }

  join() {
    const request = () => seats.join(this.game.id);
    return this.#send({ action: "join", before: this.game }, request, ({ seat, ...game }) => {
      this.seat = seat;
      this.#adopt(game);
      // Until a seat has called once, the server can never report it as away.
      void this.#follower.check();
    });
  }

  leave() {
    return this.act(this.game.status === "waiting" ? "remove" : "leave");
  }

  stop() {
    this.#follower.stop();
    this.changing.cancel();
    this.hints.retrier.cancel();
  }

  /**
   * @template T
   * @param {Change} change
   * @param {() => Promise<T>} request
   * @param {(answer: T) => void} use
   */
  #send(change, request, use) {
    this.pending = change;
    const sent = this.changing.run(request, (answer) => {
      this.pending = null;
      use(answer);
    });
    this.#onChange();
    return sent;
  }

  /** @type {(change: Change & { action: Action }, body?: object) => Promise<Game | null>} */
  async #request(change, body) {
    try {
      return await api.change(change.before, change.action, body, this.seat?.token);
    } catch (error) {
      const { code, game } = api.problemOf(error) ?? {};
      // A change whose answer was lost is refused when it is sent again, and all is well.
      if (game && hasLanded(change, game, this.mark)) return game;
      const haveBothAsked = this.seat && change.action === "restart" && code === "stale_version";
      if (game && haveBothAsked) return this.#request({ ...change, before: game });
      throw error;
    }
  }

  /** @param {Refusal} refusal */
  #learnFrom(refusal) {
    this.pending = null;
    if (refusal.problem.game) this.#adopt(refusal.problem.game);
    if (api.isGone(refusal)) this.connection = "gone";
  }

  /** @type {(game: Game, isFirstEvent: boolean) => void} */
  #hear(game, isFirstEvent) {
    const isSeatJustTaken = this.game.status === "waiting" && game.status !== "waiting";
    const isNews = game.version > this.game.version && !this.pending;
    this.#adopt(game, isFirstEvent);
    this.#report("live", this.#presence);
    // A change that the user did not make may be the opponent coming back.
    if (isNews && this.isOpponentAway) void this.#follower.check();
    // Another tab of this browser may be the one that took the seat.
    if (isSeatJustTaken && !this.seat && !this.pending && seats.hasToken(game.id)) void this.join();
  }

  /**
   * Answers and events race, so the higher version wins. A stream's first event wins regardless,
   * because a store that was restored can go back.
   * @type {(game: Game, isFirstEvent?: boolean) => void}
   */
  #adopt(game, isFirstEvent = false) {
    const { version } = this.game;
    if (game.version === version || (game.version < version && !isFirstEvent)) return;
    this.previous = this.game;
    this.game = game;
    // A change's event can come before its answer, and the next click must not wait for that.
    if (this.pending && hasLanded(this.pending, game, this.mark)) this.pending = null;
    if (!this.pending) this.changing.failure = null;
    if (game.restart_requested_by) this.#noteRematchRequest();
    this.hints.follow(game);
  }

  #noteRematchRequest() {
    this.rematchRequest = { round: this.game.round, version: this.game.version };
  }

  /** @type {(connection: Session["connection"], presence?: Presence | null) => void} */
  #report(connection, presence = null) {
    this.connection = connection;
    this.#presence = presence;
    this.#onChange();
  }
}

/**
 * Whether a game shows that a change has been made.
 * @type {(change: Change, after: Game, mark: Mark | null) => boolean}
 */
function hasLanded({ action, before, cell }, after, mark) {
  const asker = after.restart_requested_by;
  switch (action) {
    case "move":
      return after.moves[before.moves.length] === cell;
    case "undo":
      return after.moves.length < before.moves.length;
    case "resign":
      return after.ended_by !== null;
    case "cancelRematch":
      return !asker && after.round === before.round;
    case "restart":
      if (after.round > before.round) return true;
      // Online, the request may stand or may have been declined since. Neither is asked again.
      return after.mode === "online" && (!asker || asker === mark);
    default:
      return false;
  }
}
