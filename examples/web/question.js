// Asks before something that cannot be taken back.

import { find, say } from "./dom.js";

/** @import { Session } from "./session.js" */

const dialog = find("#question", HTMLDialogElement);

/** @type {(question: { title: string, cost: string, yes: string }) => Promise<boolean>} */
function ask({ title, cost, yes }) {
  say("#question-title", title);
  say("#question-cost", cost);
  say("#yes", yes);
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
export function confirmLeaving({ game }) {
  let cost = "Leaving counts as resigning, so you will lose this round.";
  if (game.status === "waiting") cost = "Your invitation will stop working.";
  if (game.ended_by) cost = "The round is over, so it costs you nothing.";
  return ask({ title: "Leave this game?", cost, yes: "Yes, leave" });
}

export const dropQuestion = () => dialog.close();

find("#yes", HTMLButtonElement).addEventListener("click", () => dialog.close("yes"));
find("#no", HTMLButtonElement).addEventListener("click", dropQuestion);
