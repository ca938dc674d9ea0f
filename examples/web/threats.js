// The opponent's threats, as the server lists them, and what the page says of them. A threat is a
// fact about the board, so it is told whoever is winning.

import { cellName, isLarge } from "./cells.js";
import { other } from "./position.js";

/** @import { Analysis, Mark, ThreatLine } from "./api.js" */

/**
 * @typedef {object} Danger
 * @property {ThreatLine[]} fours Each wins with one more mark.
 * @property {ThreatLine[]} threes Each becomes a four that cannot be stopped.
 * @property {number[]} stones The marks of them all.
 * @property {number[]} blocks Where a four would win, or else where one mark stops every three.
 */

const MOST_NAMED_CELLS = 4;

const eitherOf = new Intl.ListFormat("en-GB", { type: "disjunction" });
const allOf = new Intl.ListFormat("en-GB");

/** @type {(analysis: Analysis) => Danger} */
export function dangerIn({ threat_lines = [], turn }) {
  const lines = threat_lines.filter(({ mark }) => mark !== turn);
  const fours = lines.filter(({ kind }) => kind === "four");
  const threes = lines.filter(({ kind }) => kind === "open_three");
  const stopsAll = (/** @type {number} */ cell) =>
    threes.every(({ answers }) => answers.includes(cell));
  const blocks =
    fours.length > 0
      ? fours.flatMap(({ answers }) => answers)
      : threes.flatMap(({ answers }) => answers).filter(stopsAll);
  const stones = lines.flatMap((line) => line.stones);
  return { fours, threes, stones: [...new Set(stones)], blocks: [...new Set(blocks)] };
}

/** Names the threats. @type {(analysis: Analysis, turn: Mark, danger: Danger) => string} */
export function warning(analysis, turn, { fours, threes, blocks }) {
  const deeds = [
    fours.length > 0 && `threatens to win at ${allCells(analysis, blocks)}`,
    threes.length > 0 && `has ${openThrees(analysis, threes)}`,
  ].filter(Boolean);
  return deeds.length > 0 ? `${other(turn)} ${deeds.join(", and ")}.` : "";
}

/** @type {(analysis: Analysis, threes: ThreatLine[]) => string} */
function openThrees(analysis, threes) {
  // Only with five in a row does such a line have three marks.
  const noun = analysis.win_length === 5 ? "open three" : "open line";
  if (threes.length > 1) return `${threes.length} ${noun}s`;
  const stones = threes[0]?.stones ?? [];
  return canName(analysis, stones) ? `an ${noun} at ${allCells(analysis, stones)}` : `an ${noun}`;
}

/** @type {(analysis: Analysis, cells: number[]) => boolean} */
const canName = (analysis, cells) => isLarge(analysis) && cells.length <= MOST_NAMED_CELLS;

/** @type {(analysis: Analysis, cells: number[]) => string} */
function allCells(analysis, cells) {
  if (canName(analysis, cells)) return allOf.format(cells.map((cell) => cellName(analysis, cell)));
  return cells.length === 1 ? "the red cell" : "the red cells";
}

/** @type {(analysis: Analysis, cells: number[]) => string} */
export function anyCell(analysis, cells) {
  if (canName(analysis, cells))
    return eitherOf.format(cells.map((cell) => cellName(analysis, cell)));
  return cells.length === 1 ? "the red cell" : "one of the red cells";
}
