// Keeps the engine's analysis of a game up to date, for as long as the user wants hints.

import * as api from "./api.js";
import { Retrier } from "./retrier.js";
import { recall, remember } from "./storage.js";

/** @import { Analysis, Game } from "./api.js" */

export class Hints {
  /** Of the position on show. Null until it has come. @type {Analysis | null} */
  analysis = null;
  /** Of the position before, to tell which advice is not new. @type {Analysis | null} */
  earlierAnalysis = null;
  /** Whether a whole winning line is shown in place of the moves to try. */
  showsLine = false;
  areWanted = false;
  /** @type {Game | undefined} */
  game;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.retrier = new Retrier(onChange);
    this.#onChange = onChange;
  }

  get areShown() {
    const { game } = this;
    // The computer's turn is on show only while it thinks.
    const isUsersTurn = game?.turn && (!game.player || game.player === game.turn);
    return this.areWanted && game?.mode !== "online" && Boolean(isUsersTurn);
  }

  /**
   * Call it with the game on show, after any change of the state.
   * @param {Game | undefined} game
   * @param {boolean} isPuzzle Hints would give it away, so they start switched off.
   */
  follow(game, isPuzzle) {
    if (game === this.game) return;
    if (game?.id !== this.game?.id) {
      this.areWanted = recall("hints") === "true" && !isPuzzle;
      this.analysis = null;
    }
    this.game = game;
    this.#ask();
  }

  toggle() {
    this.areWanted = !this.areWanted;
    remember("hints", String(this.areWanted));
    this.#ask();
    this.#onChange();
  }

  toggleLine() {
    this.showsLine = !this.showsLine;
    this.#onChange();
  }

  #ask() {
    const { game } = this;
    this.earlierAnalysis = this.analysis;
    this.analysis = null;
    this.showsLine = false;
    this.retrier.cancel();
    if (!game || !this.areShown) return;
    void this.retrier.run(
      () => api.hints(game.id),
      (analysis) => {
        // If the game has moved on, the news of that is on its way, and asks again.
        if (analysis.version === game.version) this.analysis = analysis;
      },
    );
  }
}
