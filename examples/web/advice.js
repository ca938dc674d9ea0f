// Puts the engine's analysis in the terms that people use.

import { cellName, isLarge } from "./cells.js";
import { moverAfter, other } from "./position.js";
import { opinion } from "./words.js";

/** @import { Analysis, Evaluation, Mark } from "./api.js" */
/** @import { Note } from "./board.js" */
/** @import { Session } from "./session.js" */
/** @import { Scene } from "./view.js" */

/** The engine knows what every move leads to on boards of up to this many cells. */
const SOLVED_CELLS = 25;
const SHORTLIST = 3;
/** A side must defend if no more than this many moves hold, and most of the others lose. */
const FEW_DEFENCES = 12;
const MOST_NAMED_CELLS = 4;
const TIPS = {
  solved: "★ is the best move. “Win in 2” is within two of your own moves.",
  shortlist: "1 is the best move. Where there is a !, it must be blocked.",
  line: "The numbers are one way to the win, with the moves of both sides.",
};

const eitherOf = new Intl.ListFormat("en-GB", { type: "disjunction" });
const allOf = new Intl.ListFormat("en-GB");

/**
 * What hints add to a game's scene.
 * @type {(session: Session) => Partial<Scene> & { notes?: Note[] }}
 */
export function adviceFor({ game, hints, pending }) {
  if (!hints.areShown) return {};
  const { analysis, earlierAnalysis, showsLine } = hints;
  const tip = showsLine ? TIPS.line : isSolved(game) ? TIPS.solved : TIPS.shortlist;
  const best = analysis?.evaluations[0];
  // Once a change is on its way, the advice is about a position that the user has left.
  if (!analysis || !best || pending) return { tip };

  const notes = showsLine ? lineNotes(analysis) : moveNotes(analysis);
  const bestCell = notes.find(({ sign }) => sign)?.cell ?? best.cell;
  const alreadySaid = earlierAnalysis ? sentences(earlierAnalysis) : [];
  const hasLine = best.outcome === "win" && (analysis.line ?? []).length > 1;
  const lineSwitch = {
    label: showsLine ? "Hide the winning line" : "Show a winning line",
    press: () => hints.toggleLine(),
  };
  return {
    tip,
    notes,
    spoken: [`Best: ${cellName(game, bestCell)}.`],
    message: sentences(analysis).map((text) =>
      alreadySaid.includes(text) ? { quiet: text } : text,
    ),
    offers: [hasLine && lineSwitch],
  };
}

/** @param {Pick<Analysis, "board">} position */
const isSolved = ({ board }) => board.length <= SOLVED_CELLS;

/** The API counts the moves of both sides, and people count their own. @param {Evaluation} move */
const ownMoves = ({ plies }) => Math.ceil((plies ?? 0) / 2);

/** The cells where the opponent would win, unless the side to move wins first. */
function cellsToBlock(/** @type {Analysis} */ { evaluations, threats = [] }) {
  return evaluations[0]?.plies === 1 ? [] : threats;
}

/** The moves that hold, where all but a few lose by force and none wins. Otherwise none. */
function defences(/** @type {Analysis} */ { evaluations }) {
  if (evaluations[0]?.outcome === "win") return [];
  const holding = evaluations.filter(({ outcome }) => outcome !== "lose");
  const areFew = holding.length <= FEW_DEFENCES && holding.length <= evaluations.length / 3;
  return areFew ? holding.map(({ cell }) => cell) : [];
}

/** @type {(analysis: Analysis) => Note[]} */
function moveNotes(analysis) {
  const toBlock = cellsToBlock(analysis);
  const urgent = toBlock.length > 0 ? toBlock : defences(analysis);
  if (isSolved(analysis)) {
    return verdictNotes(analysis).map((note) => ({
      ...note,
      isWarning: urgent.includes(note.cell),
    }));
  }
  if (toBlock.length > 0) {
    return toBlock.map((cell) => ({ cell, sign: "!", spoken: "must be blocked", isWarning: true }));
  }
  if (urgent.length > 0) {
    return ranked(urgent, "defence").map((note) => ({ ...note, isWarning: true }));
  }
  return ranked(shortlist(analysis), "choice");
}

/** @type {(analysis: Analysis) => Note[]} */
function verdictNotes({ evaluations, suggested_move }) {
  return evaluations.map((move) => {
    const { cell, outcome } = move;
    const verb = outcome === "win" ? "Win" : "Lose";
    const caption = move.plies ? `${verb} in ${ownMoves(move)}` : "Draw";
    if (cell !== suggested_move?.cell) return { cell, outcome, caption, spoken: caption };
    return { cell, outcome, caption, sign: "★", spoken: `${caption}, best move` };
  });
}

/** The first few moves, but none that is known to be worse than the best. */
function shortlist(/** @type {Analysis} */ { evaluations }) {
  const asGood = evaluations.filter(({ outcome }) => outcome === evaluations[0]?.outcome);
  return asGood.slice(0, SHORTLIST).map(({ cell }) => cell);
}

/** @type {(cells: number[], noun: string) => Note[]} */
function ranked(cells, noun) {
  return cells.map((cell, index) => ({
    cell,
    sign: `${index + 1}`,
    spoken: `${noun} ${index + 1}`,
  }));
}

/** @type {(analysis: Analysis) => Note[]} */
function lineNotes({ line = [], turn }) {
  return line.map((cell, index) => {
    const mark = moverAfter(turn ?? "X", index);
    return { cell, mark, sign: `${index + 1}`, spoken: `move ${index + 1}, by ${mark}` };
  });
}

/** @type {(analysis: Analysis) => string[]} */
function sentences(analysis) {
  const { turn, board, estimate } = analysis;
  const [best] = analysis.evaluations;
  if (!turn || !best) return [];
  const warning = threatWarning(analysis, turn) || defenceWarning(analysis, turn);
  if (best.outcome !== "unknown") return [provedResult(best, turn), warning];
  // An estimate takes it for granted that the defence is found, and would distract from it.
  if (warning) return [warning];
  return [board.some(Boolean) ? opinion(estimate) : "There is nothing to judge yet."];
}

/** @type {(best: Evaluation, turn: Mark) => string} */
function provedResult(best, turn) {
  if (best.outcome === "draw") return "With best play it is a draw.";
  if (best.outcome === "lose") return `${other(turn)} can force a win.`;
  return best.plies === 1
    ? `${turn} can win now.`
    : `${turn} can win within ${ownMoves(best)} moves.`;
}

/** @type {(analysis: Analysis, turn: Mark) => string} */
function threatWarning(analysis, turn) {
  const cells = cellsToBlock(analysis);
  if (cells.length === 0) return "";
  const advice = cells.length > 1 ? "Only one can be blocked." : "Block it.";
  return `${other(turn)} threatens to win at ${where(analysis, cells, allOf)}. ${advice}`;
}

/** @type {(analysis: Analysis, turn: Mark) => string} */
function defenceWarning(analysis, turn) {
  const cells = defences(analysis);
  if (cells.length === 0) return "";
  return `${turn} must defend at ${where(analysis, cells, eitherOf)}. Every other move loses.`;
}

/** @type {(analysis: Analysis, cells: number[], list: Intl.ListFormat) => string} */
function where(analysis, cells, list) {
  if (isLarge(analysis) && cells.length <= MOST_NAMED_CELLS) {
    return list.format(cells.map((cell) => cellName(analysis, cell)));
  }
  if (cells.length === 1) return "the marked cell";
  return list === eitherOf ? "one of the marked cells" : "the marked cells";
}
