// The board: a grid of buttons with one tab stop, moved about with the arrow keys.

import { cellName, columnName, isLarge } from "./cells.js";
import { find, setText } from "./dom.js";

/** @import { Game, Mark } from "./api.js" */

/**
 * What the board shows, and what can be done with it.
 * @typedef {object} Picture
 * @property {number} rows
 * @property {number} cols
 * @property {Game["board"]} board
 * @property {Mark | null} [turn] The mark that a free cell previews.
 * @property {number[]} [playable]
 * @property {string} [positionId] An aim lasts only for as long as this stays the same.
 * @property {(cell: number) => unknown} [press]
 * @property {boolean} [isDraft] A slip costs nothing, so a tap need not aim.
 * @property {number} [pending] The move that is on its way to the server.
 * @property {number} [last] The latest move.
 * @property {number[][]} [lines] The winning lines.
 * @property {Note[]} [notes]
 */

/**
 * A remark on one cell.
 * @typedef {object} Note
 * @property {number} cell
 * @property {string} spoken
 * @property {string} [sign] Stands where a mark would.
 * @property {string} [caption] Shown only where cells are large enough.
 * @property {string} [outcome] Colours the caption.
 * @property {Mark} [mark] Shown faintly behind the sign.
 * @property {boolean} [isWarning]
 * @property {boolean} [isThreat] The mark in this cell is part of a threat.
 */

const table = find("#table", HTMLElement);
const grid = find("#board", HTMLElement);
const lineLayer = find("#lines", SVGSVGElement);
const template = find("#cell", HTMLTemplateElement);

export class Board {
  /** @type {Picture} */
  #picture = { rows: 0, cols: 0, board: [] };
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** The cell that a finger has picked, and a second tap would play. @type {number | undefined} */
  #aim;
  #isTouch = false;

  constructor() {
    grid.addEventListener("pointerdown", (event) => {
      this.#isTouch = event.pointerType === "touch";
    });
  }

  /** @param {Picture} picture */
  draw(picture) {
    const isSameShape = picture.rows === this.#picture.rows && picture.cols === this.#picture.cols;
    if (picture.positionId !== this.#picture.positionId) this.#aim = undefined;
    this.#picture = picture;
    if (!isSameShape) this.#build();
    const winning = new Set(picture.lines?.flat());
    const playable = new Set(picture.playable);
    const notes = new Map(picture.notes?.map((note) => [note.cell, note]));
    if (this.#aim !== undefined && !playable.has(this.#aim)) this.#aim = undefined;

    this.#cells.forEach((button, cell) => {
      const mark = picture.board[cell];
      const note = notes.get(cell);
      const label = [
        `${cellName(picture, cell)}: ${mark ?? "empty"}`,
        winning.has(cell) && "winning line",
        note?.spoken,
      ];
      button.ariaLabel = label.filter(Boolean).join(", ");
      button.ariaDisabled = String(!playable.has(cell));
      button.dataset.mark = mark ?? note?.mark ?? picture.turn ?? "";
      button.dataset.outcome = note?.outcome ?? "";
      button.classList.toggle("taken", Boolean(mark));
      button.classList.toggle("aimed", !mark && [this.#aim, picture.pending].includes(cell));
      button.classList.toggle("last", cell === picture.last);
      button.classList.toggle("winning", winning.has(cell));
      button.classList.toggle("foreseen", Boolean(note?.mark));
      button.classList.toggle("warning", Boolean(note?.isWarning));
      button.classList.toggle("threat", Boolean(note?.isThreat));
      setText(".sign", note?.sign ?? "", button);
      setText(".caption", note?.caption ?? "", button);
    });
    drawLines(picture);
    const aimed = this.#aim === undefined ? "" : cellName(picture, this.#aim);
    setText("#touch-tip", aimed && `Tap ${aimed} again to play it.`);
  }

  /** A large board's cells are smaller than a fingertip, so a tap aims before it plays. */
  get #needsAim() {
    return isLarge(this.#picture) && !this.#picture.isDraft;
  }

  #build() {
    const { rows, cols } = this.#picture;
    this.#aim = undefined;
    this.#cells = [];
    const makeRow = () => {
      const row = document.createElement("tr");
      row.append(...Array.from({ length: cols }, () => this.#makeCell()));
      return row;
    };
    grid.replaceChildren(...Array.from({ length: rows }, makeRow));
    this.#setTabStop(Math.floor(rows / 2) * cols + Math.floor(cols / 2));
    table.style.setProperty("--cols", String(cols));
    table.style.setProperty("--side", String(Math.max(rows, cols)));
    table.classList.toggle("large", isLarge(this.#picture));
    lineLayer.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  }

  #makeCell() {
    const fragment = document.importNode(template.content, true);
    const button = find("button", HTMLButtonElement, fragment);
    const cell = this.#cells.length;
    this.#cells.push(button);
    const { rows, cols } = this.#picture;
    const edgeLabels = { row: rows - Math.floor(cell / cols), col: columnName(cell % cols) };
    Object.assign(find("td", HTMLElement, fragment).dataset, edgeLabels);
    button.addEventListener("click", () => this.#press(cell));
    button.addEventListener("focus", () => this.#setTabStop(cell));
    button.addEventListener("keydown", (event) => this.#navigate(event, cell));
    return fragment;
  }

  /** @param {number} cell */
  #press(cell) {
    if (!this.#picture.playable?.includes(cell)) return;
    if (this.#needsAim && this.#isTouch && this.#aim !== cell) {
      this.#aim = cell;
      this.draw(this.#picture);
    } else {
      this.#aim = undefined;
      this.#picture.press?.(cell);
    }
  }

  /** @type {(event: KeyboardEvent, cell: number) => void} */
  #navigate(event, cell) {
    this.#isTouch = false;
    const { cols } = this.#picture;
    const rowStart = cell - (cell % cols);
    const rowEnd = rowStart + cols - 1;
    const target = {
      ArrowLeft: Math.max(cell - 1, rowStart),
      ArrowRight: Math.min(cell + 1, rowEnd),
      ArrowUp: cell - cols,
      ArrowDown: cell + cols,
      Home: rowStart,
      End: rowEnd,
    }[event.key];
    // A board that is only for show leaves the keys to its scene.
    if (target === undefined || event.altKey || event.metaKey || !this.#picture.playable) return;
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

/** Redraws only on a change, so that the animation plays once. @param {Picture} picture */
function drawLines({ lines = [], cols }) {
  const wanted = JSON.stringify(lines);
  if (lineLayer.dataset.drawn === wanted) return;
  lineLayer.dataset.drawn = wanted;
  lineLayer.replaceChildren();
  for (const cells of lines) {
    const line = document.createElementNS("http://www.w3.org/2000/svg", "line");
    line.setAttribute("pathLength", "1");
    const start = centreOf(Math.min(...cells), cols);
    const end = centreOf(Math.max(...cells), cols);
    line.setAttribute("x1", start.x);
    line.setAttribute("y1", start.y);
    line.setAttribute("x2", end.x);
    line.setAttribute("y2", end.y);
    lineLayer.append(line);
  }
}

/**
 * In the lines' own units, where a cell is 1 wide.
 * @type {(cell: number, cols: number) => { x: string, y: string }}
 */
function centreOf(cell, cols) {
  return { x: String((cell % cols) + 0.5), y: String(Math.floor(cell / cols) + 0.5) };
}
