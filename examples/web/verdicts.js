// What a review says of a round's moves. It says no more than the engine has proved.
// A step is how many moves are on the board, so the move at index 0 leads to step 1.

import { cellName, isLarge } from "./cells.js";
import { other } from "./position.js";
import { opinion } from "./words.js";

/** @import { Game, Mark, ReviewedMove } from "./api.js" */

/** @type {(cell: number) => import("./board.js").Note} */
export function betterMoveNote(cell) {
  return { cell, sign: "★", caption: "Better", spoken: "better move" };
}

/** @param {ReviewedMove[]} verdicts */
export function stepsWithMistakes(verdicts) {
  return verdicts.flatMap(({ mistake }, index) => (mistake ? [index + 1] : []));
}

/** Who has a proved win after the last move. @type {(verdicts: ReviewedMove[]) => Mark | null} */
export function provedWinner(verdicts) {
  const last = verdicts.at(-1);
  if (last?.outcome === "win") return last.mark;
  return last?.outcome === "lose" ? other(last.mark) : null;
}

/**
 * The step of the mistake that lost the round: the loser's last one that led to a forced loss. A
 * round that was given up while it could still be held has none.
 * @type {(winner: Mark | null, verdicts: ReviewedMove[]) => number | undefined}
 */
function losingStep(winner, verdicts) {
  if (!winner || winner !== provedWinner(verdicts)) return undefined;
  const index = verdicts.findLastIndex(
    ({ mistake, outcome, mark }) => mistake && outcome === "lose" && mark !== winner,
  );
  return index < 0 ? undefined : index + 1;
}

/**
 * The step that decided the round, as far as a move did. A slip by the winner decided nothing.
 * @type {(winner: Mark | null, verdicts: ReviewedMove[]) => number | undefined}
 */
export function decisiveStep(winner, verdicts) {
  const index = verdicts.findLastIndex(({ mistake, mark }) => mistake && mark !== winner);
  return losingStep(winner, verdicts) ?? (index < 0 ? undefined : index + 1);
}

/** @type {(game: Game, winner: Mark | null, verdicts: ReviewedMove[], step: number) => string} */
export function commentOn(game, winner, verdicts, step) {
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
  const fault = step === losingStep(winner, verdicts) ? "the losing move" : "a mistake";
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
