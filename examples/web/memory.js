// The games that this browser has a stake in. No route lists games, so the page keeps their ids.

import { recallJson, rememberJson } from "./storage.js";

/** @import { Game, Mark } from "./api.js" */

/**
 * Why the user might return to a game:
 * - `round`: they have a seat in an online round that is being played.
 * - `wait`: they have a seat, and a round starts as soon as a friend joins or agrees to a rematch.
 * - `invitation`: they were invited, and the seat is still free.
 * - `game`: nobody waits for them, but there are moves or a score to lose.
 * @typedef {"round" | "wait" | "invitation" | "game"} Stake
 */

/**
 * A game, as it was when it was last on show.
 * @typedef {object} Memory
 * @property {string} id
 * @property {Stake} stake
 * @property {boolean} isOnline
 * @property {Mark} [seat]
 * @property {string} expiresAt
 * @property {RematchRequest | null} rematchRequest
 */

/**
 * When a request for a rematch last stood.
 * @typedef {Pick<Game, "round" | "version">} RematchRequest
 */

const MAX_GAMES = 20;

/** @type {(game: Game, seat?: Mark) => Stake | null} */
export function stakeInOnlineGame(game, seat) {
  if (game.left) return null;
  if (game.status === "waiting") return seat ? "wait" : "invitation";
  if (!seat) return null;
  if (game.turn) return "round";
  return game.restart_requested_by === seat ? "wait" : "game";
}

/** The most recent first. @returns {Memory[]} */
export const recallGames = () => recallJson("games") ?? [];

/** @param {string} id */
export const recallGame = (id) => recallGames().find((game) => game.id === id);

/** @param {string} [id] */
const allBut = (id) => recallGames().filter((game) => game.id !== id);

/** @param {string} [id] */
export const forgetGame = (id) => rememberJson("games", allBut(id));

/** @param {Memory} memory */
export function rememberGame(memory) {
  rememberJson("games", [memory, ...allBut(memory.id)].slice(0, MAX_GAMES));
}
