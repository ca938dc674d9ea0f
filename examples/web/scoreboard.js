// The two sides above the board, with their names, scores and clocks.

import { isTimeShort, minutesAndSeconds, secondsUntil, TICK_MS } from "./clock.js";
import { find, setText } from "./dom.js";
import { moverAfter } from "./position.js";

/** @import { Game, Mark } from "./api.js" */

/**
 * @typedef {object} Scoreboard
 * @property {Game} game
 * @property {Record<Mark, string>} names
 */

/** @type {ReturnType<typeof setTimeout> | undefined} */
let tick;

/** @param {Scoreboard} [scoreboard] */
export function drawScoreboard(scoreboard) {
  clearTimeout(tick);
  find("#scoreboard", HTMLElement).classList.toggle("blank", !scoreboard);
  if (!scoreboard) return;
  const { game, names } = scoreboard;
  drawSide(game, "X", names.X);
  drawSide(game, "O", names.O);
  setText("#draws", String(game.score.draws));
  if (game.clock?.deadline) tick = setTimeout(drawScoreboard, TICK_MS, scoreboard);
}

/** @type {(game: Game, side: Mark, name: string) => void} */
function drawSide(game, side, name) {
  const box = find(`#side-${side}`, HTMLElement);
  setText(".name", name, box);
  setText(".score", String(game.score[side]), box);
  setText(".level", side === game.player ? "" : (game.difficulty ?? ""), box);
  setText(".clock", clockText(game, side), box);
  box.classList.toggle("to-move", side === game.turn);
  box.classList.toggle("hurry", side === game.turn && isTimeShort(game.clock?.deadline));
}

/** The time that a side has for its next move. @type {(game: Game, side: Mark) => string} */
function clockText(game, side) {
  const { clock, moves } = game;
  const isComputer = game.mode === "computer" && side !== game.player;
  if (!clock || game.ended_by || isComputer) return "";
  if (side !== moverAfter(game.first, moves.length)) return minutesAndSeconds(clock.move_seconds);

  const isFirstMove = moves.length === (game.given_moves ?? 0);
  const allowed = (isFirstMove && clock.first_move_seconds) || clock.move_seconds;
  if (game.status === "waiting") return minutesAndSeconds(allowed);
  if (!clock.deadline) return "No limit";
  // The deadline is rounded up, and a minute should not start at 1:01.
  return minutesAndSeconds(Math.min(allowed, secondsUntil(clock.deadline)));
}
