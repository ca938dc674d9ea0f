// The panel for pasting a game's moves. The form above it gives the board and the opponent.

import { analyse, problemOf, Refusal } from "./api.js";
import { find, onClick, setText } from "./dom.js";
import { cellsIn, movesFromText, resultIn } from "./moves.js";
import { rulesOf } from "./position.js";
import { creation } from "./seats.js";
import { chosenOptions } from "./setup.js";
import { winningRule } from "./words.js";

/** @import { Problem, SeatedGame } from "./api.js" */
/** @typedef {ReturnType<typeof pastedGame>} PastedGame */

/** Far more than a full board's moves take, and well within what the server reads. */
const MOST_BYTES = 12_000;
const FIVE_IN_A_ROW = { rows: 15, cols: 15, win_length: 5 };
const FAULTS = {
  tooLong: "That is too long for one game. Paste only its moves.",
  noMoves: "There are no moves in that. Write each as a letter and a number, such as h8.",
  overline:
    "Play goes on after six in a row, so this game was played with exactly five. " +
    "Choose 15×15 and “Exactly five” above.",
};

const panel = find("#paste", HTMLDetailsElement);
const field = find("#pasted-moves", HTMLTextAreaElement);

export const pastedRecord = () => resultIn(field.value.slice(0, MOST_BYTES));

export function creationForPlay() {
  const pasted = pastedGame();
  return checked(pasted, creation(pasted));
}

/** The request that creates a game with the pasted moves and no other, to be reviewed. */
export function creationForReview() {
  const pasted = pastedGame();
  const position = positionOf(pasted);
  if (pasted.mode !== "computer") return checked(pasted, creation({ ...position, mode: "local" }));
  /** @type {(() => Promise<SeatedGame>) | undefined} */
  let create;
  return checked(pasted, async () => {
    if (!create) {
      // The user takes the side to move, or the computer would add a move of its own.
      const { turn } = await analyse({ ...position, limit: 1 });
      create = creation({ ...pasted, player: turn ?? pasted.player });
    }
    return create();
  });
}

export function drawPastePanel() {
  const pasted = pastedGame();
  setText("#paste-rules", `${pasted.rows}×${pasted.cols} · ${winningRule(pasted)}`);
}

/** Moves that do not fit on the chosen board are from a game of five in a row. */
function pastedGame() {
  const chosen = chosenOptions();
  const cells = cellsIn(field.value.slice(0, MOST_BYTES));
  const fits = cells.every(({ row, col }) => row <= chosen.rows && col <= chosen.cols);
  return { ...chosen, ...(fits ? {} : FIVE_IN_A_ROW), ...movesFromText(field.value) };
}

/** @param {PastedGame} pasted */
const positionOf = (pasted) => ({ ...rulesOf(pasted), first: pasted.first, moves: pasted.moves });

/**
 * Adds the faults that the server would not name.
 * @type {(pasted: PastedGame, create: () => Promise<SeatedGame>) => () => Promise<SeatedGame>}
 */
function checked(pasted, create) {
  return async () => {
    if (new Blob([JSON.stringify(pasted.moves)]).size > MOST_BYTES) throw fault(FAULTS.tooLong);
    if (cellsIn(pasted.moves).length === 0) throw fault(FAULTS.noMoves);
    try {
      return await create();
    } catch (error) {
      throw (await needsExactRule(pasted, error)) ? fault(FAULTS.overline) : error;
    }
  };
}

/** Whether a move that was refused can be played under the other rule. @type {(pasted: PastedGame, error: unknown) => Promise<boolean>} */
async function needsExactRule(pasted, error) {
  const index = problemOf(error)?.index;
  if (index === undefined || pasted.exact || pasted.win_length < 5) return false;
  const [result] = await Promise.allSettled([
    analyse({ ...positionOf(pasted), exact: true, limit: 1 }),
  ]);
  return result.status === "fulfilled" || (problemOf(result.reason)?.index ?? 0) > index;
}

/** A refusal like the server's own, so that it is shown as one. @param {string} detail */
function fault(detail) {
  const problem = /** @type {Problem} */ ({ field: "moves", detail });
  return new Refusal(new Response(null, { status: 422 }), problem);
}

function getReady() {
  field.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}

field.addEventListener("input", drawPastePanel);
panel.addEventListener("toggle", () => {
  if (panel.open) getReady();
});
onClick("#open-paste", () => {
  panel.open = true;
  getReady();
});
