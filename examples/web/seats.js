// Takes a seat in an online game, and keeps its token so that a reload finds the seat again.

import * as api from "./api.js";
import { isLostWithTab, recall, remember } from "./storage.js";

/** @import { NewGame, SeatedGame } from "./api.js" */

/** @param {string} id */
const key = (id) => `seat.${id}`;

/** @param {string} id */
export const isSeatLostWithTab = (id) => isLostWithTab(key(id));

/** @param {NewGame} options */
export async function create(options) {
  const game = await api.create(options);
  if (game.seat) remember(key(game.id), game.seat.token);
  return game;
}

/** @type {(id: string, name?: string) => Promise<SeatedGame>} */
export function join(id, name) {
  const token = recall(key(id)) ?? newToken();
  // Saved first: if the answer is lost, joining again with this token finds the same seat.
  remember(key(id), token);
  return api.join(id, token, name);
}

/**
 * Opens a game, and takes no seat that was not asked for.
 * @type {(id: string) => Promise<SeatedGame>}
 */
export async function resume(id) {
  try {
    if (recall(key(id))) return await join(id);
  } catch (error) {
    if (api.problemOf(error)?.code !== "game_full") throw error;
  }
  return { ...(await api.read(id)), seat: null };
}

/** `crypto.randomUUID` would not work on a page served over plain HTTP. */
function newToken() {
  return Array.from(crypto.getRandomValues(new Uint32Array(6)), (word) =>
    word.toString(16).padStart(8, "0"),
  ).join("");
}
