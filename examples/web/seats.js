// Creates, joins and reopens games, each by a request that is safe to repeat. An online seat's
// token is made here and saved before it is sent, so a lost response or a reload keeps the seat.

import * as api from "./api.js";
import { isLostWithTab, recall, remember } from "./storage.js";

/** @import { Mark, NewGame, Seat, SeatedGame } from "./api.js" */

/** @param {string} id */
const tokenKey = (id) => `seat.${id}`;

/** @type {(id: string, mark?: Mark) => Seat | null} */
export function savedSeat(id, mark) {
  const token = recall(tokenKey(id));
  return mark && token ? { mark, token } : null;
}

/** @param {string} id */
export const isSeatLostWithTab = (id) => isLostWithTab(tokenKey(id));

/** The request that creates one game, however often it is sent. @param {NewGame} options */
export function creation(options) {
  const id = randomUuid();
  const token = options.mode === "online" ? tokenFor(id) : undefined;
  const body = { ...options, id, name: token && savedName() };
  return async () => {
    try {
      return await api.create(body, token);
    } catch (error) {
      // An earlier try arrived, and only its answer was lost.
      if (api.problemOf(error)?.code === "game_exists") return resume(id);
      throw error;
    }
  };
}

/** @param {string} id */
export const join = (id) => api.join(id, tokenFor(id), savedName());

/**
 * Opens a game, and takes no seat that was not asked for.
 * @type {(id: string) => Promise<SeatedGame>}
 */
export async function resume(id) {
  try {
    if (recall(tokenKey(id))) return await join(id);
  } catch (error) {
    // The seat went to someone else, or has been left, so the user can only watch.
    if (api.problemOf(error)?.code !== "game_full") throw error;
  }
  return { ...(await api.read(id)), seat: null };
}

/** Makes and saves a token, the first time. @param {string} id */
function tokenFor(id) {
  const token = recall(tokenKey(id)) ?? randomUuid();
  remember(tokenKey(id), token);
  return token;
}

/** A pasted name can bring invisible characters with it, which the API refuses. */
function savedName() {
  const name = recall("name")?.replace(/\p{Bidi_Control}/gu, "");
  return name?.replace(/[\s\p{Cc}]+/gu, " ").trim() || undefined;
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
function randomUuid() {
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", randomHexDigit);
}

function randomHexDigit() {
  const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
  return (byte % 16).toString(16);
}
