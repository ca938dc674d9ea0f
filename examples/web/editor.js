// Sets up a position by hand. The form beside it gives the board's size and who moves first.

import { puzzleLink } from "./address.js";
import { choose, chosenOpener, chosenShape, sizeOf } from "./setup.js";
import { other } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Commands } from "./app.js" */
/** @import { Session } from "./session.js" */
/** @import { Scene } from "./view.js" */

export class Editor {
  /**
   * A draft for each size, so that trying another size loses nothing.
   * @type {Map<string, Game["board"]>}
   */
  #drafts = new Map();
  #onChange;

  /**
   * @param {Game | undefined} game The game to start from.
   * @param {() => void} onChange
   */
  constructor(game, onChange) {
    this.#onChange = onChange;
    const board = game?.turn ? game.board : game?.start_board;
    if (game && board) this.#drafts.set(sizeOf(game), board);
    if (game?.turn) choose({ first: game.turn });
  }

  get board() {
    const shape = chosenShape();
    return this.#drafts.get(sizeOf(shape)) ?? Array(shape.rows * shape.cols).fill(null);
  }

  /** @param {Session | null} session */
  suits(session) {
    return !session?.isInOnlineRound;
  }

  /** @type {(commands: Commands) => Scene} */
  scene({ backToGame, newGame }) {
    const { board } = this;
    const shape = chosenShape();
    const first = chosenOpener();
    const hasMarks = board.some(Boolean);
    return {
      status: "Set up a position",
      goal: `${first} moves first · ${shape.win_length} in a row wins`,
      picture: {
        ...shape,
        board,
        playable: [...board.keys()],
        isDraft: true,
        press: (cell) => this.#cycle(cell),
      },
      buttons: [
        { label: "Cancel", press: backToGame },
        { label: "Clear", press: () => this.#keep(board.map(() => null)), isOff: !hasMarks },
        { label: `Let ${other(first)} start`, press: () => this.#swapOpener() },
        { label: "Play", press: newGame, isPrimary: true },
      ],
      message: "Tap a cell for X, again for O, and once more to empty it.",
      puzzleLink: puzzleLink(shape, board, first),
    };
  }

  /** @param {number} cell */
  #cycle(cell) {
    const mark = this.board[cell];
    this.#keep(this.board.with(cell, mark === "X" ? "O" : mark === "O" ? null : "X"));
  }

  #swapOpener() {
    const first = other(chosenOpener());
    choose({ first, player: first });
    this.#onChange();
  }

  /** @param {Game["board"]} board */
  #keep(board) {
    this.#drafts.set(sizeOf(chosenShape()), board);
    this.#onChange();
  }
}
