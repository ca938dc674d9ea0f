// Asks before something that cannot be taken back.

import { find, setText } from "./dom.js";

/** @import { Session } from "./session.js" */

const dialog = find("#question", HTMLDialogElement);

/** @type {(question: { title: string, cost: string, yes: string }) => Promise<boolean>} */
function ask({ title, cost, yes }) {
  setText("#question-title", title);
  setText("#question-cost", cost);
  setText("#yes", yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export const confirmRestarting = () =>
  ask({ title: "Start this round again?", cost: "Its moves will be lost.", yes: "Yes, restart" });

/** @param {Session} session */
export function confirmResigning({ game, mark }) {
  const cost = mark ? "You will lose this round." : `${game.turn} will lose this round.`;
  return ask({ title: "Give up this round?", cost, yes: "Yes, resign" });
}

/** @param {Session} session */
export const confirmLeaving = (session) =>
  ask({ title: "Leave this game?", cost: costOfLeaving(session), yes: "Yes, leave" });

/** @param {Session} session */
function costOfLeaving({ game, mark, isOpponentAway, canClose }) {
  if (game.status === "waiting") return "Your invitation will stop working.";
  if (game.ended_by) return "The round is over. Your opponent will be told that you have left.";
  const loss = "Leaving counts as resigning, so you will lose this round.";
  if (canClose) return `${loss} To go without a loss, choose Close.`;
  if (isOpponentAway) return `${loss} If you move and their time runs out, you win.`;
  if (game.clock && game.turn !== mark) {
    return `${loss} If you stay and their time runs out, you win.`;
  }
  return loss;
}

/** @param {Session} session */
export function confirmClosing({ game }) {
  const clocks = game.clock ? " If they come back and move in time, your clock will run." : "";
  const cost = `Your opponent seems to be away, so you can go without resigning.${clocks}`;
  return ask({ title: "Close this game?", cost, yes: "Yes, close" });
}

/** @param {Session} session */
export function confirmSwitching({ game }) {
  const cost = game.clock?.deadline
    ? "This game goes on without you, and its clock keeps running."
    : "This game stays open, and you can return to it.";
  return ask({ title: "Go to the other game?", cost, yes: "Yes, go" });
}

export const dropQuestion = () => dialog.close();

find("#yes", HTMLButtonElement).addEventListener("click", () => dialog.close("yes"));
find("#no", HTMLButtonElement).addEventListener("click", dropQuestion);
