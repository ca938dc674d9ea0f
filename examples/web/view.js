// Everything around the board: the messages, the score and the buttons.

import { find, say } from "./dom.js";
import * as words from "./words.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function drawSurroundings(session) {
  const { game, connection } = session;
  const isWaiting = game?.status === "waiting" && connection !== "gone";
  say("#notice", words.notice(session));
  say("#status", words.status(session));
  find("#status", HTMLElement).dataset.mark = (session.mark ? null : game?.winner) ?? "";
  find("#table", HTMLElement).dataset.idle = String(!game || isWaiting || connection === "gone");
  find("#invitation", HTMLElement).hidden = !isWaiting;
  find("#link", HTMLInputElement).value = location.href;
  document.title = `${words.status(session)} · Tic-tac-toe`;
  drawButtons(session);
  if (!game) return;

  say("#last-move", words.lastMove(game));
  say("#goal", words.goal(game, session));
  say("#advice", words.advice(game, session));
  say("#name-X", words.sideName("X", session));
  say("#name-O", words.sideName("O", session));
  for (const [side, count] of Object.entries(game.score)) say(`#score-${side}`, String(count));
}

/** @param {Session} session */
function drawButtons({ game, canAct, mark, connection, wantsHints }) {
  const isGone = connection === "gone";
  const isOnline = game?.mode === "online";
  const hasEnded = Boolean(game?.ended_by);
  const hasAsked = mark !== null && game?.restart_requested_by === mark;
  const hasOwnMove = game?.moves.some((cell) => !mark || game.board[cell] === mark);

  offer("#undo", canAct && hasOwnMove && game?.ended_by !== "resignation").hidden = isOnline;
  offer("#hints", game && !isGone).ariaPressed = String(wantsHints);
  offer("#resign", canAct && game?.turn);
  const again = offer("#again", isGone || (canAct && !hasAsked && (hasEnded || !isOnline)));
  again.classList.toggle("primary", isGone || (hasEnded && canAct && !hasAsked));
  say("#again", isGone ? "New game" : isOnline ? "Rematch" : hasEnded ? "Play again" : "Restart");
}

/**
 * Uses `aria-disabled`, because a disabled button would drop the keyboard's focus.
 * @type {(selector: string, isAvailable: unknown) => HTMLButtonElement}
 */
function offer(selector, isAvailable) {
  const button = find(selector, HTMLButtonElement);
  button.ariaDisabled = String(!isAvailable);
  return button;
}
