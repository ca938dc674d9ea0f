// Sets up a position by hand. The form beside it gives the board's size and who plays it.

import { entry, noteInEntry, puzzleLink } from "./address.js";
import { analyse } from "./api.js";
import { emptyBoard, other, rulesOf } from "./position.js";
import { Retrier } from "./retrier.js";
import { chosenOptions, showOptions, sizeOf } from "./setup.js";
import { recallJson, rememberJson } from "./storage.js";
import { ALREADY_DECIDED, winningRule } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Position } from "./position.js" */
/** @import { Scene } from "./view.js" */

/** One for each size, the most recent first. @returns {Position[]} */
const savedDrafts = () => recallJson("drafts") ?? [];

export class Editor {
  /** One for each size, so that trying a size loses nothing. @type {Map<string, Game["board"]>} */
  #boards = new Map(savedDrafts().map((draft) => [sizeOf(draft), draft.board]));
  /** The draft that was cleared or replaced. @type {Position | undefined} */
  #replacedDraft = savedDrafts()[0];
  #isDecided = false;
  #onChange;

  /**
   * @param {Position | undefined} position Where to start. Without it, what was on show returns.
   * @param {() => void} onChange
   */
  constructor(position, onChange) {
    this.#onChange = onChange;
    this.retrier = new Retrier(onChange);
    this.#show(position ?? entry().draft ?? savedDrafts()[0] ?? this.position);
    noteInEntry({ draft: this.position });
    this.#checkPlayable();
  }

  /** @returns {Position} */
  get position() {
    const options = chosenOptions();
    return { ...options, board: this.#boards.get(sizeOf(options)) ?? emptyBoard(options) };
  }

  /** @type {(commands: Commands) => Scene} */
  scene({ cancelEditing, newGame }) {
    const { position } = this;
    const { board, first, player } = position;
    const replaced = this.#replacedDraft;
    /** @type {Position} */
    const swapped = { ...position, first: other(first), player: other(first) };
    const isUnplayable = this.#isDecided || this.retrier.refusal !== undefined;
    return {
      status: "Set up a position",
      subtitle: [player && `You are ${player}`, `${first} starts`, winningRule(position)],
      picture: {
        ...position,
        playable: [...board.keys()],
        isDraft: true,
        press: (cell) => this.#cycle(cell),
      },
      buttons: [
        { label: "Cancel", press: cancelEditing },
        { label: "Clear", press: () => this.#clear(), isOff: !board.some(Boolean) },
        { label: `Let ${other(first)} start`, press: () => this.#edit(swapped) },
        { label: "Play", press: newGame, isPrimary: true, isOff: isUnplayable },
      ],
      message: [this.#isDecided && ALREADY_DECIDED],
      links: [replaced && { label: "Restore your draft", press: () => this.#edit(replaced) }],
      tip: "Tap a cell for X, again for O, and once more to empty it.",
      share: { label: "Share this puzzle", text: isUnplayable ? "" : puzzleLink(position) },
    };
  }

  /** Call it after every change, including one to the form. */
  save() {
    const { position } = this;
    if (position.board.some(Boolean)) {
      const otherSizes = savedDrafts().filter((draft) => sizeOf(draft) !== sizeOf(position));
      rememberJson("drafts", [position, ...otherSizes]);
    }
    noteInEntry({ draft: position });
    this.#checkPlayable();
    this.#onChange();
  }

  #checkPlayable() {
    const { position } = this;
    const { board, first, win_length } = position;
    this.#isDecided = false;
    this.retrier.cancel();
    // Asking the server costs a search, and so few marks cannot have won.
    if (board.filter(Boolean).length < win_length) return;
    void this.retrier.run(
      () => analyse({ ...rulesOf(position), board, turn: first, limit: 1 }),
      ({ turn }) => {
        this.#isDecided = !turn;
      },
    );
  }

  /** @param {number} cell */
  #cycle(cell) {
    const { position } = this;
    const mark = position.board[cell];
    const next = mark === "X" ? "O" : mark === "O" ? null : "X";
    this.#edit({ ...position, board: position.board.with(cell, next) });
  }

  #clear() {
    const { position } = this;
    this.#replacedDraft = position;
    this.#edit({ ...position, board: emptyBoard(position) });
  }

  /** @param {Position} position */
  #edit(position) {
    this.#show(position);
    this.save();
  }

  /** @param {Position} position */
  #show(position) {
    showOptions(position);
    this.#boards.set(sizeOf(position), position.board);
    const isRestored = String(this.#replacedDraft?.board) === String(position.board);
    if (isRestored) this.#replacedDraft = undefined;
  }
}
