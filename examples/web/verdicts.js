// What a review says of a round's moves. It says no more than the engine has proved.
// A step is how many moves are on the board, so the move at index 0 leads to step 1.

import { cellName, isLarge } from "./cells.js";
import { other } from "./position.js";
import { opinion } from "./words.js";

/** @import { Game, ReviewedMove } from "./api.js" */

/** @param {ReviewedMove[]} verdicts */
export function stepsWithMistakes(verdicts) {
  return verdicts.flatMap(({ mistake }, index) => (mistake ? [index + 1] : []));
}

/**
 * The step of the loser's last mistake that led to a forced loss.
 * @type {(game: Game, verdicts: ReviewedMove[]) => number | undefined}
 */
export function decisiveStep({ winner }, verdicts) {
  const index = verdicts.findLastIndex(
    ({ mistake, outcome, mark }) => mistake && outcome === "lose" && winner === other(mark),
  );
  return index < 0 ? undefined : index + 1;
}

/** @type {(game: Game, verdicts: ReviewedMove[], step: number) => string} */
export function commentOn(game, verdicts, step) {
  const move = verdicts[step - 1];
  if (!move) return "";
  const { mark, outcome, best } = move;
  if (best.outcome === "lose") return `${mark} was already lost before this move.`;
  if (!move.mistake) {
    if (outcome === "unknown") return `Nothing is proved here. ${opinion(move.estimate)}`;
    return outcome === "win" ? `This keeps ${mark}’s win.` : "This keeps the draw.";
  }
  const star = isLarge(game) ? `★ at ${cellName(game, best.cell)}` : "★";
  if (best.outcome === "unknown") {
    return `After this, ${other(mark)} can force a win. No such win was found after the ${star}.`;
  }
  const gain = `Playing on the ${star} ${best.outcome === "win" ? "wins" : "holds the draw"}.`;
  if (outcome === "unknown") return `${mark} passed over a forced win. ${gain}`;
  const fault = step === decisiveStep(game, verdicts) ? "the losing move" : "a mistake";
  return `This was ${fault} by ${mark}. ${gain}`;
}

/** What there is to say of a round with no mistake to show. @param {ReviewedMove[]} verdicts */
export function summary(verdicts) {
  if (verdicts.length === 0 || verdicts.some(({ mistake }) => mistake)) return "";
  const index = verdicts.findIndex(({ outcome }) => outcome === "win" || outcome === "lose");
  const firstDecided = verdicts[index];
  if (!firstDecided) return "The computer found no mistake in this round.";
  const { outcome, mark } = firstDecided;
  const loser = outcome === "lose" ? mark : other(mark);
  return `${loser}’s position was lost ${index > 0 ? `by move ${index + 1}` : "from the start"}.`;
}
