// Draws a scene. It writes every part of the page each time, so nothing stays from the last one.

import { Board } from "./board.js";
import { find, say } from "./dom.js";
import { drawScoreboard } from "./scoreboard.js";
import { shareBox } from "./share.js";

/** @import { Picture } from "./board.js" */
/** @import { Scoreboard } from "./scoreboard.js" */

/**
 * All that the page shows of a game.
 * @typedef {object} Scene
 * @property {string} status
 * @property {string} [title] For the tab, if not the status.
 * @property {string} [goal]
 * @property {string} [spoken] What a screen reader is told besides the status.
 * @property {Scoreboard} [scoreboard]
 * @property {Picture} [picture]
 * @property {Card} [card] Covers the board.
 * @property {Button[]} [buttons]
 * @property {string} [message]
 * @property {string} [puzzleLink]
 */

/** @typedef {{ text: string, invitationLink?: string, offersSeat?: boolean }} Card */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {() => unknown} press
 * @property {boolean} [isOff]
 * @property {boolean} [isOn] Only for a switch.
 * @property {boolean} [isPrimary]
 */

const NO_PICTURE = { rows: 3, cols: 3, board: Array(9).fill(null) };

export const board = new Board();
const showInvitationLink = shareBox("#invitation-link");
const showPuzzleLink = shareBox("#puzzle-link");
const slots = find("#actions", HTMLElement).querySelectorAll("button");

/** @type {(scene: Scene, notice: string) => void} */
export function drawScene(scene, notice) {
  const { card } = scene;
  document.title = `${scene.title ?? scene.status} · Tic-tac-toe`;
  say("#notice", notice);
  say("#status", scene.status);
  say("#goal", scene.goal ?? "");
  say("#spoken", scene.spoken ?? "");
  say("#message", scene.message ?? "");
  drawScoreboard(scene.scoreboard);
  board.draw(scene.picture ?? NO_PICTURE);
  find("#table", HTMLElement).inert = Boolean(card) || !scene.picture;
  find("#card", HTMLElement).hidden = !card;
  say("#card-text", card?.text ?? "");
  find("#join", HTMLElement).hidden = !card?.offersSeat;
  showInvitationLink(card?.invitationLink);
  showPuzzleLink(scene.puzzleLink);
  for (const [index, slot] of slots.entries()) drawButton(slot, scene.buttons?.[index]);
}

/**
 * The element is kept, and is never `disabled`, because either would drop the keyboard's focus.
 * @type {(slot: HTMLButtonElement, button?: Button) => void}
 */
function drawButton(slot, button) {
  slot.hidden = !button;
  if (!button) return;
  if (slot.textContent !== button.label) slot.textContent = button.label;
  slot.ariaDisabled = String(Boolean(button.isOff));
  slot.ariaPressed = button.isOn === undefined ? null : String(button.isOn);
  slot.classList.toggle("primary", Boolean(button.isPrimary));
  slot.onclick = button.isOff ? null : button.press;
}
