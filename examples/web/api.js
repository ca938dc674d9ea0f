// The HTTP API. The types come from its OpenAPI document, and only the type checker reads them.

import { API } from "./config.js";

/** @import { components } from "tictactoe-api" */
/** @typedef {components["schemas"]["Game"]} Game */
/** @typedef {components["schemas"]["SeatedGame"]} SeatedGame */
/** @typedef {components["schemas"]["NewGame"]} NewGame */
/** @typedef {components["schemas"]["Analysis"]} Analysis */
/** @typedef {components["schemas"]["Evaluation"]} Evaluation */
/** @typedef {components["schemas"]["Mark"]} Mark */
/** @typedef {components["schemas"]["Problem"]} Problem */
/** @typedef {"moves" | "undo" | "resign" | "restart"} Action */

const TIMEOUT_MS = 15_000;

/** The server answered, and said no. Any other error means that no answer came. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {unknown} error */
export const isGone = (error) =>
  error instanceof Refusal && error.problem.code === "game_not_found";

/** @param {string} id */
const gameUrl = (id) => `${API}/v1/games/${encodeURIComponent(id)}`;

/** @param {string} id */
export const eventsUrl = (id) => `${gameUrl(id)}/events`;

/**
 * @param {"GET" | "POST"} method
 * @param {string} url
 * @param {{ body?: object, token?: string, version?: number }} [options]
 */
async function request(method, url, { body, token, version } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (version) headers.set("If-Match", `"${version}"`);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal });
  if (!response.ok) throw new Refusal(await response.json());
  return response.json();
}

/** @type {(options: NewGame) => Promise<SeatedGame>} */
export const create = (options) => request("POST", `${API}/v1/games`, { body: options });

/** @type {(id: string) => Promise<Game>} */
export const read = (id) => request("GET", gameUrl(id));

/** @type {(id: string, token: string) => Promise<SeatedGame>} */
export const join = (id, token) => request("POST", `${gameUrl(id)}/join`, { token });

/** @type {(id: string) => Promise<Analysis>} */
export const hints = (id) => request("GET", `${gameUrl(id)}/analysis`);

/**
 * Names the version that it is meant for, so that a request which is sent twice acts once. Asking
 * for a rematch needs none: it counts once anyway, and both seats may ask at the same moment.
 * @type {(game: Game, action: Action, body?: object, token?: string) => Promise<Game>}
 */
export const change = (game, action, body, token) => {
  const version = game.mode === "online" && action === "restart" ? undefined : game.version;
  return request("POST", `${gameUrl(game.id)}/${action}`, { body, token, version });
};
