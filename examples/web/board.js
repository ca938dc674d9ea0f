// The board: a grid of buttons with one tab stop, moved about with the arrow keys.

import { find } from "./dom.js";
import * as words from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Session } from "./session.js" */

/** Past this many columns a cell is smaller than a fingertip, so a tap aims before it plays. */
const DENSE_COLS = 7;

const table = find("#table", HTMLElement);
const grid = find("#board", HTMLElement);
const lines = find("#lines", SVGSVGElement);
const template = find("#cell", HTMLTemplateElement);

export class Board {
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  #cols = 0;
  /** @type {number | null} */
  #aim = null;
  #isTouch = false;
  #onPlay;

  /** @param {(cell: number) => void} onPlay */
  constructor(onPlay) {
    this.#onPlay = onPlay;
    grid.addEventListener("pointerdown", (event) => {
      this.#isTouch = event.pointerType === "touch";
    });
  }

  /** @type {(game: Game, session: Session) => void} */
  draw(game, { canMove, hints, pending }) {
    if (game.cols !== this.#cols || game.board.length !== this.#cells.length) this.#build(game);
    const winning = new Set(game.winning_lines.flat());
    const playable = new Set(canMove ? game.legal_moves : []);
    const evaluations = new Map(hints?.evaluations.map((each) => [each.cell, each]));
    if (this.#aim !== null && !playable.has(this.#aim)) this.#aim = null;

    this.#cells.forEach((button, cell) => {
      const mark = game.board[cell];
      const evaluation = evaluations.get(cell);
      const isSuggested = hints?.suggested_move?.cell === cell;
      const label = [
        `${words.place(game, cell)}: ${mark ?? "empty"}`,
        winning.has(cell) && "winning line",
        evaluation && words.hint(evaluation),
        isSuggested && "suggested",
      ];
      button.ariaLabel = label.filter(Boolean).join(", ");
      button.ariaDisabled = String(!playable.has(cell));
      button.dataset.mark = mark ?? game.turn ?? "";
      button.classList.toggle("taken", Boolean(mark));
      button.classList.toggle("aimed", !mark && [this.#aim, pending?.cell].includes(cell));
      button.classList.toggle("last", cell === game.moves.at(-1));
      button.classList.toggle("winning", winning.has(cell));
      button.classList.toggle("suggested", isSuggested);

      const hint = find(".hint", HTMLElement, button);
      const spell = this.#isDense ? words.hintSign : words.hint;
      hint.textContent = evaluation ? spell(evaluation) : "";
      hint.dataset.outcome = evaluation?.outcome ?? "";
    });
    drawLines(game);
  }

  /** For the time between one game and the next. */
  lock() {
    for (const button of this.#cells) button.ariaDisabled = "true";
  }

  focus() {
    this.#cells.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  get #isDense() {
    return this.#cols > DENSE_COLS;
  }

  /** @param {Game} game */
  #build({ rows, cols }) {
    this.#cols = cols;
    this.#aim = null;
    this.#cells = [];
    const makeRow = () => {
      const row = document.createElement("tr");
      row.append(...Array.from({ length: cols }, () => this.#makeCell()));
      return row;
    };
    grid.replaceChildren(...Array.from({ length: rows }, makeRow));
    this.#setTabStop(Math.floor(rows / 2) * cols + Math.floor(cols / 2));
    table.style.setProperty("--cols", String(cols));
    table.classList.toggle("dense", this.#isDense);
    find("#touch-tip", HTMLElement).hidden = !this.#isDense;
    lines.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  }

  #makeCell() {
    const fragment = document.importNode(template.content, true);
    const button = find("button", HTMLButtonElement, fragment);
    const cell = this.#cells.push(button) - 1;
    button.addEventListener("click", () => this.#press(button, cell));
    button.addEventListener("focus", () => this.#setTabStop(cell));
    button.addEventListener("keydown", (event) => this.#navigate(event, cell));
    return fragment;
  }

  /** @type {(button: HTMLButtonElement, cell: number) => void} */
  #press(button, cell) {
    if (button.ariaDisabled === "true") return;
    if (this.#isDense && this.#isTouch && this.#aim !== cell) {
      this.#aim = cell;
      for (const each of this.#cells) each.classList.toggle("aimed", each === button);
    } else {
      this.#onPlay(cell);
    }
  }

  /** @type {(event: KeyboardEvent, cell: number) => void} */
  #navigate(event, cell) {
    this.#isTouch = false;
    const rowStart = cell - (cell % this.#cols);
    const rowEnd = rowStart + this.#cols - 1;
    const target = {
      ArrowLeft: Math.max(cell - 1, rowStart),
      ArrowRight: Math.min(cell + 1, rowEnd),
      ArrowUp: cell - this.#cols,
      ArrowDown: cell + this.#cols,
      Home: rowStart,
      End: rowEnd,
    }[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#cells[target]?.focus();
  }

  /** @param {number} cell */
  #setTabStop(cell) {
    this.#cells.forEach((button, each) => {
      button.tabIndex = each === cell ? 0 : -1;
    });
  }
}

/** Redraws only on a change, so that the animation plays once. @param {Game} game */
function drawLines({ winning_lines, cols }) {
  const wanted = JSON.stringify(winning_lines);
  if (lines.dataset.drawn === wanted) return;
  lines.dataset.drawn = wanted;
  lines.replaceChildren();
  for (const cells of winning_lines) {
    const line = document.createElementNS("http://www.w3.org/2000/svg", "line");
    line.setAttribute("pathLength", "1");
    [Math.min(...cells), Math.max(...cells)].forEach((cell, end) => {
      line.setAttribute(`x${end + 1}`, String((cell % cols) + 0.5));
      line.setAttribute(`y${end + 1}`, String(Math.floor(cell / cols) + 0.5));
    });
    lines.append(line);
  }
}
