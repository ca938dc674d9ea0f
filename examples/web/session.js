// What the page knows of one game, and what it can ask of it. The server decides every rule.

import * as api from "./api.js";
import { follow } from "./live.js";
import { newToken, savedToken, saveToken } from "./seats.js";

/** @import { Action, Analysis, Game, NewGame, SeatedGame } from "./api.js" */

const RETRY_MS = 2000;

export class Session {
  /** @type {Game | null} */
  game = null;
  /** @type {SeatedGame["seat"]} */
  seat = null;
  /** @type {"live" | "lost" | "gone"} */
  connection = "live";
  /** The change that is on its way to the server. @type {{ cell?: number } | null} */
  pending = null;
  /** Why the last request failed. */
  complaint = "";
  wantsHints = false;
  /** @type {Analysis | null} */
  #analysis = null;
  #closed = false;
  #stopFollowing = () => {};
  #onChange;

  /** @param {(session: Session) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The reader's own mark, which a local game and a watcher do not have. */
  get mark() {
    return this.seat?.mark ?? this.game?.player ?? null;
  }

  get isWatcher() {
    return this.game?.mode === "online" && !this.seat;
  }

  get canAct() {
    return this.game !== null && !this.isWatcher && this.connection !== "gone";
  }

  get canMove() {
    return this.canAct && !this.pending && (this.mark === null || this.mark === this.game?.turn);
  }

  get hints() {
    return this.wantsHints && this.#analysis?.version === this.game?.version
      ? this.#analysis
      : null;
  }

  /** @param {NewGame} options */
  create(options) {
    return this.#start(() => api.create(options));
  }

  /** Resumes a game, or accepts an invitation to one. @param {string} id */
  open(id) {
    return this.#start(async () => {
      const game = await api.read(id);
      const token = savedToken(game.id) ?? (game.status === "waiting" ? newToken() : null);
      if (token === null) return { ...game, seat: null };
      // Saved first: if the answer is lost, joining again with this token finds the same seat.
      saveToken(game.id, token);
      return api.join(game.id, token).catch((error) => {
        if (error instanceof api.Refusal && error.problem.game) {
          return { ...error.problem.game, seat: null };
        }
        throw error;
      });
    });
  }

  close() {
    this.#closed = true;
    this.#stopFollowing();
  }

  /** @type {(action: Action, body?: { cell: number }) => Promise<void>} */
  async act(action, body) {
    if (!this.game || this.pending) return;
    const change = body ?? {};
    this.pending = change;
    this.complaint = "";
    this.#changed();
    try {
      this.#adopt(await api.change(this.game, action, body, this.seat?.token));
    } catch (error) {
      const current = error instanceof api.Refusal ? error.problem.game : undefined;
      if (current) {
        this.#adopt(current);
      } else {
        this.#fail(error);
      }
    }
    if (this.pending === change) this.pending = null;
    this.#changed();
  }

  toggleHints() {
    this.wantsHints = !this.wantsHints;
    this.#changed();
    return this.#fetchHints();
  }

  /** @param {() => Promise<SeatedGame>} request */
  async #start(request) {
    if (this.#closed) return;
    try {
      const { seat, ...game } = await request();
      if (seat) saveToken(game.id, seat.token);
      this.seat = seat;
      this.complaint = "";
      this.#adopt(game);
      this.#follow(game.id);
    } catch (error) {
      this.#fail(error);
      const isFinal = error instanceof api.Refusal && error.problem.status < 500;
      if (!isFinal) setTimeout(() => this.#start(request), RETRY_MS);
    }
    this.#changed();
  }

  /** @param {string} id */
  #follow(id) {
    if (this.#closed) return;
    /** @param {Session["connection"]} connection */
    const report = (connection) => {
      if (connection !== this.connection) this.complaint = "";
      this.connection = connection;
      this.#changed();
    };
    this.#stopFollowing = follow(id, {
      game: (game, isFirst) => {
        this.#adopt(game, isFirst);
        report("live");
      },
      gone: () => report("gone"),
      lost: () => report("lost"),
    });
  }

  /**
   * Answers and events race, so the higher version wins. A stream's first event wins regardless,
   * because a store that was restored can go back.
   * @type {(game: Game, isFirstEvent?: boolean) => void}
   */
  #adopt(game, isFirstEvent = false) {
    if (!isFirstEvent && this.game && this.game.version >= game.version) return;
    // A change's event can come before its answer, and the next click must not wait for that.
    if (game.version !== this.game?.version) this.pending = null;
    this.game = game;
    void this.#fetchHints();
  }

  async #fetchHints() {
    if (!this.wantsHints || !this.game?.turn) return;
    try {
      const analysis = await api.hints(this.game.id);
      if (analysis.version === this.game.version) this.#analysis = analysis;
    } catch (error) {
      this.#fail(error);
    }
    this.#changed();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (api.isGone(error)) {
      this.connection = "gone";
    } else {
      this.complaint = error instanceof api.Refusal ? error.message : "The server did not answer.";
    }
  }

  #changed() {
    if (!this.#closed) this.#onChange(this);
  }
}
