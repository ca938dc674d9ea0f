// What the user can ask of the page. A command asks first where it would cost them something.

import * as address from "./address.js";
import { Editor } from "./editor.js";
import { page } from "./page.js";
import { creationForReview, pastedGame } from "./paste.js";
import { emptyBoard, positionAfter } from "./position.js";
import * as question from "./question.js";
import { Review } from "./review.js";
import * as seats from "./seats.js";
import * as setup from "./setup.js";
import { focusGame, showGame } from "./view.js";

/** @import { Game, NewGame, SeatedGame } from "./api.js" */
/** @import { Position } from "./position.js" */
/** @typedef {typeof import("./commands.js")} Commands */

/** @param {NewGame} options */
export function start(options) {
  return replaceGame(seats.creation(options), () => page.fillForm());
}

export function newGame() {
  return start(page.overlay instanceof Editor ? page.overlay.position : setup.chosenOptions());
}

export function playPastedMoves() {
  return replaceGame(seats.creation(pastedGame()));
}

export function reviewPastedMoves() {
  return replaceGame(creationForReview(), (game) => review(game.round));
}

/**
 * Plays on from a review as the side to move, against the same opponent. The computer stands in
 * for an online one.
 * @type {(position: Position, betterCell?: number) => Promise<void>}
 */
export function replay(position, betterCell) {
  /** @type {Position} */
  const options = { ...position, move_seconds: undefined };
  if (position.mode !== "local") {
    options.mode = "computer";
    options.player = position.first;
    options.difficulty ??= setup.chosenDifficulty();
  }
  return replaceGame(seats.creation(options), () => {
    address.noteInEntry({ replay: { betterCell } });
    page.fillForm();
  });
}

/** Gives up an online game for good, and tells the opponent. */
export async function leave() {
  const id = page.session?.game.id;
  if (!id || !(await giveUpSeat())) return;
  closeForGood(id);
  await start({});
}

/** Goes from an online round whose other player is away, without resigning it. */
export async function close() {
  if (await closeQuietly()) await start({});
}

/** @param {string} id */
export async function switchTo(id) {
  const { session } = page;
  if (session?.isUrgent && !(await question.confirmSwitching(session))) return;
  address.pushAddress(`#${id}`);
  await followAddress();
}

/** @param {string} id */
export function dismissGame(id) {
  page.elsewhere.dismiss(id);
  page.changed();
}

export async function followAddress() {
  setup.acceptEdits();
  await page.openAddress();
  showGame();
}

export async function restart() {
  const { session } = page;
  if (!session) return;
  if (session.game.turn && !(await question.confirmRestarting())) return;
  if (await session.act("restart")) focusGame();
}

export async function resign() {
  const { session } = page;
  if (session && (await question.confirmResigning(session))) await session.act("resign");
}

/** @param {number} round */
export function review(round) {
  page.openReview({ round });
}

export function endReview() {
  page.returnToGame();
}

export function edit() {
  page.openEditor(positionToEdit());
  showGame();
}

export function cancelEditing() {
  // An address that was typed in has no game behind it.
  if (address.entry().hasEntryBefore) history.back();
  else void start({});
}

/**
 * Starts a game, once the user has agreed to give up any seat that they hold.
 * @param {() => Promise<SeatedGame>} creation
 * @param {(game: Game) => void} [onOpen]
 */
async function replaceGame(creation, onOpen) {
  const isFree = page.session?.canClose ? await closeQuietly() : await giveUpSeat();
  if (isFree && (await page.openNewGame(creation, onOpen))) showGame();
}

/** Answers whether the user is now free to go. */
async function giveUpSeat() {
  const { session } = page;
  if (!session?.holdsSeat) return true;
  if (!(await question.confirmLeaving(session))) return false;
  if (!(await session.leave())) return false;
  page.closeGame();
  return true;
}

/** Answers whether the user agreed. */
async function closeQuietly() {
  const { session } = page;
  if (!session || !(await question.confirmClosing(session))) return false;
  closeForGood(session.game.id);
  return true;
}

/** The user is not invited back to it. @param {string} id */
function closeForGood(id) {
  page.closeGame();
  page.elsewhere.dismiss(id);
}

/** The form's choices, with the position on show if it fits them. @returns {Position} */
function positionToEdit() {
  const chosen = setup.chosenOptions();
  const shown = positionOnShow();
  if (!shown?.board.some(Boolean) || setup.sizeOf(shown) !== setup.sizeOf(chosen)) {
    return { ...chosen, board: emptyBoard(chosen) };
  }
  return { ...chosen, board: shown.board, first: shown.first, player: shown.first };
}

/** A round that has ended cannot be played on, so its start stands for it. */
function positionOnShow() {
  if (page.overlay instanceof Review) return page.overlay.position;
  const game = page.session?.game;
  return game && positionAfter(game, game.ended_by ? 0 : game.moves.length);
}
