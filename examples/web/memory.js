// The games that this browser has a stake in. No route lists games, so the page keeps them here,
// where all its tabs find them.

import { recallJson, rememberJson } from "./storage.js";

/** @import { Game, Mark } from "./api.js" */
/** @import { Offer } from "./offers.js" */

/**
 * @typedef {object} Memory
 * @property {Game} game As the user last saw it. Whatever has changed since is news to them.
 * @property {Mark} [seat]
 * @property {number} openedAt When this browser first had it, by the server's time.
 * @property {number} movedAt When its board or its status last changed, likewise.
 * @property {number} [dismissedVersion] The version whose needs the user has waved away.
 * @property {{ offer: Offer, version: number }} [calledOff] What the user last withdrew or declined.
 */

/** How many of each kind are kept. One in which someone may wait, or a clock runs, always is. */
const ROOM = { live: Infinity, finishedOnline: 5, unfinished: 4, finished: 1 };

/** @type {(memory: Memory) => keyof typeof ROOM} */
function kindOf({ game }) {
  if (game.mode === "online") {
    return game.ended_by && !game.restart_requested_by ? "finishedOnline" : "live";
  }
  if (game.clock?.deadline) return "live";
  return game.ended_by ? "finished" : "unfinished";
}

/** The one that was seen last comes first. @returns {Memory[]} */
export const recallGames = () => recallJson("seen") ?? [];

/** @param {string} id */
export const recallGame = (id) => recallGames().find(({ game }) => game.id === id);

/** @param {string} [id] */
const allBut = (id) => recallGames().filter(({ game }) => game.id !== id);

/** @param {string} [id] */
export const forgetGame = (id) => rememberJson("seen", allBut(id));

/** Adds to what is remembered of a game. @param {Memory} memory */
export function rememberGame(memory) {
  const { id } = memory.game;
  const room = { ...ROOM };
  const all = [{ ...recallGame(id), ...memory }, ...allBut(id)];
  const kept = all.filter((each) => room[kindOf(each)]-- > 0);
  rememberJson("seen", kept);
}
