// What the page knows of one game, and what it can ask of it. The server decides every rule.

import * as api from "./api.js";
import { hasLanded, isSamePosition, send } from "./changes.js";
import { secondsUntil, serverTime } from "./clock.js";
import { Follower } from "./live.js";
import { forgetGame, recallGame, rememberGame } from "./memory.js";
import { makerOf, OFFERS, offerOf } from "./offers.js";
import { other } from "./position.js";
import { Retrier } from "./retrier.js";
import * as seats from "./seats.js";

/** @import { Action, Game, Mark, Presence, Refusal, SeatedGame } from "./api.js" */
/** @import { Change } from "./changes.js" */
/** @import { Memory } from "./memory.js" */
/** @import { Offer } from "./offers.js" */

/** A page in use calls every five seconds, so this is three calls that did not come. */
const AWAY_AFTER_SECONDS = 15;

export class Session {
  /** It is unknown for a remembered game, until the server has been asked. */
  connection = /** @type {"unknown" | "live" | "lost" | "gone"} */ ("unknown");
  /** The change that is on its way. @type {Change | null} */
  pending = null;
  /** Null while it is not known. @type {Presence | null} */
  #presence = null;
  /** Whether the memory has the game as the user saw it. */
  #isRemembered = false;
  #onChange;

  /**
   * @param {Memory} memory
   * @param {() => void} onChange
   */
  constructor({ game, seat, openedAt, movedAt }, onChange) {
    this.game = game;
    /** The game as the user last had it in view. */
    this.seen = game;
    /** What they saw before that, which tells what has just happened. */
    this.previous = game;
    this.seat = seats.savedSeat(game.id, seat);
    this.openedAt = openedAt;
    this.movedAt = movedAt;
    this.changing = new Retrier(onChange, (refusal) => this.#learnFrom(refusal));
    this.follower = new Follower({
      knownGame: () => this.game,
      seatToken: () => this.seat?.token,
      onGame: (latest, isLatest) => this.#hear(latest, isLatest),
      onPresence: (presence) => this.#report("live", presence),
      onGone: () => this.#report("gone"),
      onLost: () => this.#report("lost"),
    });
    this.#onChange = onChange;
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
    return Boolean(this.seat) && !this.game.left && this.connection !== "gone";
  }

  get hasMoved() {
    return this.game.moves.some((cell) => !this.mark || this.game.board[cell] === this.mark);
  }

  get isUsersTurn() {
    if (this.isWatcher || !this.game.turn) return false;
    return !this.mark || this.mark === this.game.turn;
  }

  /** Whether either side's time is running, in a game that the user plays. */
  get isClockRunning() {
    const deadline = this.game.clock?.deadline;
    return deadline && !this.isWatcher ? secondsUntil(deadline) > 0 : false;
  }

  /** Whether a round starts as soon as a friend joins, or agrees to a rematch. */
  get isWaiting() {
    const { status, restart_requested_by } = this.game;
    return this.holdsSeat && (status === "waiting" || restart_requested_by === this.mark);
  }

  /** Whether the game can need the user at any moment. */
  get isLive() {
    return this.isWaiting || this.isClockRunning || (this.holdsSeat && !this.game.ended_by);
  }

  /** How long another player has been away, or 0 if they do not seem to be. @param {Mark} side */
  secondsAway(side) {
    const seconds = this.#presence?.away_seconds[side] ?? 0;
    return side !== this.mark && seconds >= AWAY_AFTER_SECONDS ? seconds : 0;
  }

  /** Whether the user, in any tab, has called an offer off. @type {(offer: Offer, since: number) => boolean} */
  hasCalledOff(offer, sinceVersion) {
    const calledOff = recallGame(this.game.id)?.calledOff;
    return calledOff?.offer === offer && calledOff.version >= sinceVersion;
  }

  get isDismissed() {
    return recallGame(this.game.id)?.dismissedVersion === this.game.version;
  }

  /** Takes the server's answer to a create, a join or a read. @param {SeatedGame} opened */
  open({ seat, ...game }) {
    this.#adopt(game);
    this.connection = "live";
    if (seat && !this.seat) this.#takeSeat(seat);
    // Even a tab that was opened in the background must not lose track of its game.
    if (!recallGame(game.id)) this.#remember();
  }

  /** Notes that the user has the game in view, so that nothing in it is news any more. */
  see() {
    if (this.seen !== this.game) {
      this.previous = this.seen;
      this.seen = this.game;
      this.#isRemembered = false;
    }
    if (!this.#isRemembered || !this.#isWorthKeeping) this.#remember();
  }

  /** The user is not told again of what the game needs now. */
  dismiss() {
    this.see();
    this.#remember({ dismissedVersion: this.game.version });
  }

  /** @type {(memory: Memory, isInView: boolean) => void} */
  learnFromOtherTabs({ game, seat, movedAt }, isInView) {
    if (game.version > this.game.version) {
      this.#adopt(game);
      this.movedAt = movedAt;
    }
    if (!isInView && game.version > this.seen.version) this.seen = game;
    const saved = !this.seat && seats.savedSeat(game.id, seat);
    if (saved) this.#takeSeat(saved);
  }

  /**
   * Answers whether it was done.
   * @type {(action: Action, body?: Change["body"]) => Promise<boolean>}
   */
  act(action, body) {
    const { game, mark } = this;
    const change = { action, before: game, body };
    const offer = offerOf(game, action);
    const isOffering = offer && OFFERS[offer].make === action && !makerOf(game, offer);
    if (offer && OFFERS[offer].callOff === action) {
      this.#remember({ calledOff: { offer, version: game.version } });
    }
    this.pending = change;
    return this.#run(
      () => send(change, this.seat),
      (changed) => {
        this.pending = null;
        if (!changed) return this.#report("gone");
        // The offer may have been declined before the page has seen it stand.
        if (isOffering && this.seen === game) {
          this.seen = { ...game, version: game.version + 1, [OFFERS[offer].field]: mark };
        }
        this.#adopt(changed);
        if (this.game.version === changed.version) this.see();
      },
    );
  }

  join() {
    return this.#run(
      () => seats.join(this.game.id),
      (joined) => this.open(joined),
    );
  }

  stop() {
    this.follower.stop();
    this.changing.cancel();
  }

  /** Whether the user might return: to an opponent, an invitation, a clock, moves or a score. */
  get #isWorthKeeping() {
    const { game } = this;
    if (this.connection === "gone") return false;
    if (game.mode === "online") return this.holdsSeat || game.status === "waiting";
    const hasPlayed = this.hasMoved && game.moves.length > (game.given_moves ?? 0);
    return hasPlayed || Boolean(game.ended_by || game.clock?.deadline) || game.round > 1;
  }

  /** @param {Partial<Memory>} [notes] */
  #remember(notes) {
    const { seen, seat, openedAt, movedAt } = this;
    this.#isRemembered = true;
    if (!this.#isWorthKeeping) forgetGame(seen.id);
    else rememberGame({ game: seen, seat: seat?.mark, openedAt, movedAt, ...notes });
  }

  /** @param {api.Seat} seat */
  #takeSeat(seat) {
    this.seat = seat;
    // The user's own joining is no news to them.
    this.seen = this.game;
    this.previous = this.game;
    this.#remember();
    // Until a seat has called once, the server can never report it as away.
    this.follower.checkedAt = -Infinity;
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   * @param {(answer: T) => void} use
   */
  #run(request, use) {
    const sent = this.changing.run(request, use);
    this.#onChange();
    return sent;
  }

  /** @param {Refusal} refusal */
  #learnFrom(refusal) {
    this.pending = null;
    if (refusal.problem.game) this.#adopt(refusal.problem.game);
    if (api.isGone(refusal)) this.connection = "gone";
  }

  /** @type {(game: Game, isLatest: boolean) => void} */
  #hear(game, isLatest) {
    const isNews = game.version > this.game.version && !this.pending;
    // A change that the user did not make may be the opponent coming back.
    if (isNews && this.seat && this.secondsAway(other(this.seat.mark))) {
      this.follower.checkedAt = -Infinity;
    }
    this.#adopt(game, isLatest);
    this.#report("live", this.#presence);
  }

  /**
   * Answers and events race, so the higher version wins. But a store that was restored can go back,
   * and so a game that is known to be the latest wins regardless.
   * @type {(game: Game, isLatest?: boolean) => void}
   */
  #adopt(game, isLatest = false) {
    const { version } = this.game;
    if (game.version === version || (game.version < version && !isLatest)) return;
    if (!isSamePosition(game, this.game)) this.movedAt = serverTime();
    this.game = game;
    // Or the memory would bring the higher version back.
    if (game.version < version) this.see();
    // A change's event can come before its answer, and the next click must not wait for that.
    if (this.pending && hasLanded(this.pending, game, this.seat?.mark)) this.pending = null;
    if (!this.pending) this.changing.failure = null;
  }

  /** @type {(connection: Session["connection"], presence?: Presence | null) => void} */
  #report(connection, presence = null) {
    this.connection = connection;
    this.#presence = presence;
    this.#onChange();
  }
}
