// Puts the engine's analysis in the terms that people use. It says no more than the engine has
// proved: a move that is `unknown` has only not been refuted.

import { cellName } from "./cells.js";
import { moverAfter, other } from "./position.js";
import { anyCell, dangerIn, warning } from "./threats.js";
import { opinion } from "./words.js";

/** @import { Analysis, Evaluation, Mark } from "./api.js" */
/** @import { Note } from "./board.js" */
/** @import { Button } from "./buttons.js" */
/** @import { Sentences } from "./dom.js" */
/** @import { Hints } from "./hints.js" */
/** @import { Danger } from "./threats.js" */

/**
 * What to do in a position.
 * @typedef {object} Plan
 * @property {string} [text]
 * @property {number[]} [blocks] Cells that must be blocked, although that may not be enough.
 * @property {number[]} [defences] Cells that answer the threat on show, and are not known to lose.
 * @property {number[]} [holds] The only cells that keep a draw.
 */

/** The engine knows what every move leads to on boards of up to this many cells. */
const SOLVED_CELLS = 25;
const SHORTLIST = 3;
const TIPS = {
  solved: "★ is the best move. “Win in 2” is within two of your own moves.",
  shortlist: "1 is the best move.",
  defences: "A red number blocks the threat.",
  blocks: "! is where to block.",
  stones: "The ringed marks are the threat.",
  line: "The numbers are one way to the win, with the moves of both sides.",
};

/**
 * What hints add to a game's scene.
 * @param {Hints} hints
 * @param {number} [reviewsCell] What a review of this position called the better move.
 * @returns {{ notes?: Note[], message?: Sentences, spoken?: string, tip?: string, link?: Button }}
 */
export function adviceFor(hints, reviewsCell) {
  const { analysis, earlierAnalysis, showsLine } = hints;
  const best = analysis?.evaluations[0];
  if (!hints.areShown || !analysis || !best) return {};

  const { sentences, notes, tip } = advise(ledBy(analysis, reviewsCell));
  const alreadySaid = earlierAnalysis ? advise(earlierAnalysis).sentences : [];
  const hasLine = best.outcome === "win" && (analysis.line ?? []).length > 1;
  const lineSwitch = {
    label: showsLine ? "Hide the winning line" : "Show a winning line",
    press: () => hints.toggleLine(),
  };
  return {
    notes: showsLine
      ? [...notes.filter(({ isThreat }) => isThreat), ...lineNotes(analysis)]
      : notes,
    message: sentences.map((text) => (alreadySaid.includes(text) ? { quiet: text } : text)),
    spoken: `Best: ${cellName(analysis, notes.find(({ sign }) => sign)?.cell ?? best.cell)}.`,
    tip: showsLine ? TIPS.line : tip,
    link: hasLine ? lineSwitch : undefined,
  };
}

/**
 * Puts a move first, if it is as good as the first. Of such moves, a hint may pick any, whereas a
 * review picks with the rest of the round in view.
 * @type {(analysis: Analysis, cell?: number) => Analysis}
 */
function ledBy(analysis, cell) {
  const { evaluations } = analysis;
  const leader = evaluations.find((move) => move.cell === cell);
  if (!leader || !isAsGood(leader, evaluations[0])) return analysis;
  const others = evaluations.filter((move) => move !== leader);
  return { ...analysis, suggested_move: leader, evaluations: [leader, ...others] };
}

/** A slower win is not. @type {(move: Evaluation, best?: Evaluation) => boolean} */
const isAsGood = (move, best) => move.outcome === best?.outcome && move.plies === best.plies;

/**
 * All that is said of a position, and marked on its board.
 * @type {(analysis: Analysis) => { sentences: string[], notes: Note[], tip: string }}
 */
export function advise(analysis) {
  const { turn, evaluations } = analysis;
  const [best] = evaluations;
  if (!turn || !best) return { sentences: [], notes: [], tip: "" };
  const danger = dangerIn(analysis);
  const plan = planFor(analysis, turn, danger);
  const threat = [warning(analysis, turn, danger), plan.text].filter(Boolean).join(" ");
  // An estimate takes it for granted that the threat is met, and would distract from it.
  const outlook = provedResult(best, turn) || (threat ? "" : estimate(analysis));

  const isSolved = analysis.board.length <= SOLVED_CELLS;
  const moves = isSolved ? verdictNotes(analysis, plan) : shortlistNotes(analysis, plan);
  const stones = danger.stones.map((cell) => ({ cell, isThreat: true, spoken: "threat" }));
  const tips = [
    isSolved ? TIPS.solved : plan.blocks?.length ? TIPS.blocks : TIPS.shortlist,
    !isSolved && plan.defences?.length && TIPS.defences,
    stones.length > 0 && TIPS.stones,
  ];
  return {
    sentences: [outlook, threat],
    notes: [...moves, ...stones],
    tip: tips.filter(Boolean).join(" "),
  };
}

/** @type {(analysis: Analysis, turn: Mark, danger: Danger) => Plan} */
function planFor(analysis, turn, { fours, threes, blocks }) {
  const { evaluations } = analysis;
  const [best] = evaluations;
  if (fours.length > 0) {
    if (best?.outcome === "win" && best.plies === 1) return { text: "Win first." };
    return { blocks, text: blocks.length > 1 ? "Only one can be blocked." : "Block it." };
  }
  if (best?.outcome === "win") {
    return threes.length > 0 ? { text: `${turn} has no move to spare.` } : {};
  }
  const alive = evaluations.filter(({ outcome }) => outcome !== "lose").map(({ cell }) => cell);
  if (threes.length === 0) return quietPlan(analysis, turn, alive);

  const defences = alive.filter((cell) => blocks.includes(cell));
  const where = anyCell(analysis, defences.length > 0 ? defences : blocks);
  if (blocks.length === 0) return { text: "No one move blocks them all." };
  if (alive.length === 0)
    return { blocks, text: `Block at ${where}: ${other(turn)} may go wrong.` };
  if (defences.length === 0) return { text: "Blocking at once loses." };
  if (defences.length < alive.length) return { defences, text: `${turn} can defend at ${where}.` };
  return { defences, text: `${turn} must defend at ${where}. Every other move loses.` };
}

/**
 * With no threat on the board, most moves can still lose, to a fork that is on its way.
 * @type {(analysis: Analysis, turn: Mark, alive: number[]) => Plan}
 */
function quietPlan(analysis, turn, alive) {
  const { board, evaluations } = analysis;
  if (alive.length === 0 || alive.length > evaluations.length / 3) return {};
  if (board.length > SOLVED_CELLS) return { text: `${turn} is in danger: most moves lose.` };
  return { holds: alive, text: `${turn} must play at ${anyCell(analysis, alive)}.` };
}

/** The API counts the moves of both sides, and people count their own. @param {Evaluation} move */
const ownMoves = ({ plies }) => Math.ceil((plies ?? 0) / 2);

/** @type {(best: Evaluation, turn: Mark) => string} */
function provedResult(best, turn) {
  if (best.outcome === "unknown") return "";
  if (best.outcome === "draw") return "With best play it is a draw.";
  if (best.outcome === "lose") return `${other(turn)} can force a win.`;
  return best.plies === 1
    ? `${turn} can win now.`
    : `${turn} can win within ${ownMoves(best)} moves.`;
}

/** @param {Analysis} analysis */
function estimate(analysis) {
  return analysis.board.some(Boolean)
    ? opinion(analysis.estimate)
    : "There is nothing to judge yet.";
}

/** @type {(analysis: Analysis, plan: Plan) => Note[]} */
function verdictNotes({ evaluations, suggested_move, threats = [] }, plan) {
  const urgent = [...threats, ...(plan.blocks ?? plan.defences ?? plan.holds ?? [])];
  return evaluations.map((move) => {
    const { cell, outcome } = move;
    const verb = outcome === "win" ? "Win" : "Lose";
    const caption = move.plies ? `${verb} in ${ownMoves(move)}` : "Draw";
    const note = { cell, outcome, caption, isWarning: urgent.includes(cell) };
    if (cell !== suggested_move?.cell) return { ...note, spoken: caption };
    return { ...note, sign: "★", spoken: `${caption}, best move` };
  });
}

/** @type {(analysis: Analysis, plan: Plan) => Note[]} */
function shortlistNotes({ evaluations }, { blocks = [], defences = [] }) {
  if (blocks.length > 0) {
    // In the engine's order, so that the first is the one to play.
    return evaluations
      .filter(({ cell }) => blocks.includes(cell))
      .map(({ cell }) => ({ cell, sign: "!", spoken: "must be blocked", isWarning: true }));
  }
  const [best] = evaluations;
  return evaluations
    .filter(
      (move, index) => (index < SHORTLIST && isAsGood(move, best)) || defences.includes(move.cell),
    )
    .map(({ cell }, index) => {
      const isWarning = defences.includes(cell);
      const spoken = `${isWarning ? "defence" : "choice"} ${index + 1}`;
      return { cell, sign: `${index + 1}`, spoken, isWarning };
    });
}

/** @type {(analysis: Analysis) => Note[]} */
function lineNotes({ line = [], turn }) {
  return line.map((cell, index) => {
    const mark = moverAfter(turn ?? "X", index);
    return { cell, mark, sign: `${index + 1}`, spoken: `move ${index + 1}, by ${mark}` };
  });
}
