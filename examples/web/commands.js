// What the user can ask of the page. Only `leave` and `resign` give anything up, and both ask
// first. Every other game that goes off show stays open, and is followed.

import * as address from "./address.js";
import { Editor } from "./editor.js";
import { forgetGame } from "./memory.js";
import { page } from "./page.js";
import { creationForPlay, creationForReview, pastedRecord } from "./paste.js";
import { emptyBoard, optionsOf, positionAfter } from "./position.js";
import * as question from "./question.js";
import { Review } from "./review.js";
import * as seats from "./seats.js";
import * as setup from "./setup.js";
import { focusGame, showGame } from "./view.js";

export { showList } from "./list.js";

/** @import { Game, NewGame, SeatedGame } from "./api.js" */
/** @import { Position } from "./position.js" */
/** @typedef {typeof import("./commands.js")} Commands */

/** @param {NewGame} options */
export function start(options) {
  return showNewGame(seats.creation(options));
}

export function newGame() {
  return start(page.overlay instanceof Editor ? page.overlay.position : setup.chosenOptions());
}

export function playPastedMoves() {
  return showNewGame(creationForPlay());
}

export function reviewPastedMoves() {
  const record = pastedRecord();
  return showNewGame(creationForReview(), (game) => {
    address.noteInEntry({ record });
    review(game.round);
  });
}

/**
 * Plays on from a review as the side to move, against the opponent that the form shows. The new
 * game gets the moves and not only their board, because hints depend on them.
 * @type {(reviewed: Game, step: number, betterCell?: number) => Promise<void>}
 */
export function replay(reviewed, step, betterCell) {
  const moves = reviewed.moves.slice(0, step);
  const players = setup.playersForReplay(positionAfter(reviewed, step));
  const start = { ...optionsOf(reviewed), board: reviewed.start_board };
  const better = betterCell === undefined ? undefined : { cell: betterCell, after: moves };
  const creation = seats.creation({ ...start, ...players, moves });
  return showNewGame(creation, () => address.noteInEntry({ replay: { better } }));
}

/** Gives a seat up for good, or cancels an invitation. A watcher only stops watching. */
export async function leave() {
  const { session } = page;
  if (!session) return;
  if (session.holdsSeat) {
    if (!(await question.confirmLeaving(session))) return;
    if (!(await session.act(session.game.status === "waiting" ? "remove" : "leave"))) return;
  }
  forgetGame(session.game.id);
  if (session !== page.session) return;
  page.showNoGame();
  await start({});
}

/** Turns to a new game. The one on show calls the user back when it needs them. */
export function putAside() {
  return start({});
}

/** @param {string} id */
export function switchTo(id) {
  address.pushAddress(`#${id}`);
  return followAddress();
}

/** @param {string} id */
export function dismissNeed(id) {
  page.games.find(id)?.dismiss();
  page.changed();
}

/** The game itself stays, and its link still opens it. @param {string} id */
export function removeFromList(id) {
  forgetGame(id);
  page.changed();
}

export async function followAddress() {
  setup.acceptEdits();
  await page.openAddress();
  showGame();
}

/** Starts the next round of a game that is not online, with the form's level and opener. */
export async function restart() {
  const { session } = page;
  if (!session) return;
  if (session.game.turn && !(await question.confirmRestarting())) return;
  if (await session.act("restart", setup.choicesForNextRound(session.game))) focusGame();
}

export async function resign() {
  const { session } = page;
  if (session && (await question.confirmResigning(session))) await session.act("resign");
}

/** To the computer, or to the other person at this device, whom the page asks. */
export async function offerDraw() {
  const { session } = page;
  if (!session) return;
  if (session.game.mode === "local" && !(await question.confirmDraw())) return;
  await session.act("draw");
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
 * @param {() => Promise<SeatedGame>} creation
 * @param {(game: Game) => void} [onOpen]
 */
async function showNewGame(creation, onOpen) {
  if (await page.openNewGame(creation, onOpen)) showGame();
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

function positionOnShow() {
  if (page.overlay instanceof Review) return page.overlay.position;
  if (!page.session) return undefined;
  const { game, holdsSeat } = page.session;
  // A round that has ended cannot be played on, and one against a person must not get hints this
  // way. Its start stands for it.
  return positionAfter(game, game.ended_by || holdsSeat ? 0 : game.moves.length);
}
