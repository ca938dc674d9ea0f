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

export const confirmDraw = () =>
  ask({ title: "Do you both agree to a draw?", cost: "It cannot be undone.", yes: "Yes, draw" });

/** @param {Session} session */
export function confirmLeaving(session) {
  if (session.game.status !== "waiting") {
    return ask({ title: "Leave this game?", cost: costOfLeaving(session), yes: "Yes, leave" });
  }
  const cost = "Your invitation will stop working.";
  return ask({ title: "Cancel this invitation?", cost, yes: "Yes, cancel" });
}

/** @param {Session} session */
function costOfLeaving({ game, isUsersTurn }) {
  if (game.ended_by) return "The round is over. Your opponent will be told that you have left.";
  const loss = "Leaving counts as resigning, so you will lose this round.";
  if (!game.clock) return `${loss} To go without a loss, put the game aside.`;
  return `${loss} If you ${isUsersTurn ? "move" : "stay"} and their time runs out, you win.`;
}

export const dropQuestion = () => dialog.close();

find("#yes", HTMLButtonElement).addEventListener("click", () => dialog.close("yes"));
find("#no", HTMLButtonElement).addEventListener("click", dropQuestion);
