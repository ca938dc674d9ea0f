// A review's graph of who was ahead. A press on it goes to that move, and the arrow keys step.

import { find } from "./dom.js";

/**
 * A step is how many of the round's moves are on the board.
 * @typedef {object} Graph
 * @property {number[]} shares X's expected share of the point at each step, from 0 on.
 * @property {number[]} mistakes The steps that a mistake led to.
 * @property {number} step
 * @property {number} lastStep
 * @property {(step: number) => void} goTo
 */

const box = find("#graph", HTMLElement);

/** @param {Graph} [graph] */
export function drawGraph(graph) {
  box.hidden = !graph;
  document.onkeydown = graph ? (event) => stepByKey(event, graph) : null;
  if (!graph) return;
  const { shares, mistakes, step, lastStep, goTo } = graph;
  const points = shares.map((share, index) => `${index},${1 - share}`);
  // A dot is a very short line with round ends. WebKit draws one of no length far too large.
  const dots = mistakes.map((mistake) => `M${points[mistake]}h.01`);
  const area = points.length > 0 ? `M0,1 ${points.join(" ")} V1` : `M0,1 V0.5 H${lastStep} V1`;
  find("svg", SVGElement, box).setAttribute("viewBox", `0 0 ${lastStep} 1`);
  find(".share", SVGElement, box).setAttribute("d", area);
  find(".mistakes", SVGElement, box).setAttribute("d", dots.join(""));
  find(".step", SVGElement, box).setAttribute("d", `M${step},0V1`);
  box.onclick = (click) => {
    const { x, width } = box.getBoundingClientRect();
    goTo(Math.round(((click.x - x) / width) * lastStep));
  };
}

/** @type {(event: KeyboardEvent, graph: Graph) => void} */
function stepByKey({ key, altKey, metaKey }, { step, goTo }) {
  const isInField = document.activeElement?.closest("input, textarea, select, dialog");
  if (altKey || metaKey || isInField) return;
  if (key === "ArrowLeft") goTo(step - 1);
  if (key === "ArrowRight") goTo(step + 1);
}
