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
  #game;
  #onChange;

  /**
   * @param {Game} game
   * @param {() => void} onChange
   */
  constructor(game, onChange) {
    // Hints would give a puzzle away.
    this.areWanted = recall("hints") === "true" && !game.start_board;
    this.retrier = new Retrier(onChange);
    this.#game = game;
    this.#onChange = onChange;
    this.follow(game);
  }

  get areShown() {
    return this.areWanted && this.#game.mode !== "online" && this.#game.turn !== null;
  }

  /** Call it after each change of the game. @param {Game} game */
  follow(game) {
    this.#game = game;
    this.earlierAnalysis = this.analysis;
    this.analysis = null;
    this.showsLine = false;
    this.retrier.cancel();
    if (!this.areShown) return;
    void this.retrier.run(
      () => api.hints(game.id),
      (analysis) => {
        // If the game has moved on, the news of that is on its way, and asks again.
        if (analysis.version === game.version) this.analysis = analysis;
      },
    );
  }

  toggle() {
    this.areWanted = !this.areWanted;
    remember("hints", String(this.areWanted));
    this.follow(this.#game);
    this.#onChange();
  }

  toggleLine() {
    this.showsLine = !this.showsLine;
    this.#onChange();
  }
}
