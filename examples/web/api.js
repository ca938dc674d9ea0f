// The HTTP API. The types come from its OpenAPI document, and only the type checker reads them.

import { noteServerTime, secondsUntil } from "./clock.js";
import { API } from "./config.js";

/** @import { components } from "tictactoe-api" */
/** @typedef {components["schemas"]["Game"]} Game */
/** @typedef {components["schemas"]["SeatedGame"]} SeatedGame */
/** @typedef {WithMovesAsText<components["schemas"]["NewGame"]>} NewGame */
/** @typedef {WithMovesAsText<components["schemas"]["AnalysisRequest"]>} AnalysisRequest */
/** @typedef {components["schemas"]["Analysis"]} Analysis */
/** @typedef {components["schemas"]["Evaluation"]} Evaluation */
/** @typedef {components["schemas"]["Review"]} Review */
/** @typedef {components["schemas"]["ReviewedMove"]} ReviewedMove */
/** @typedef {components["schemas"]["FinishedRound"]} FinishedRound */
/** @typedef {components["schemas"]["Presence"]} Presence */
/** @typedef {components["schemas"]["Seat"]} Seat */
/** @typedef {components["schemas"]["ThreatLine"]} ThreatLine */
/** @typedef {components["schemas"]["Mark"]} Mark */
/** @typedef {components["schemas"]["Problem"]} Problem */
/** @typedef {Pick<Game, "rows" | "cols" | "win_length" | "exact">} Rules */
/** @typedef {keyof typeof ACTIONS} Action */

/**
 * The document types `moves` as numbers, and the server also reads them from one string.
 * @template Request
 * @typedef {Omit<Request, "moves"> & { moves?: number[] | string }} WithMovesAsText
 */

/** A review takes many searches, and one that was given up would only start again. */
const PATIENCE_SECONDS = { usual: 15, least: 2, review: 60 };

const ACTIONS = {
  move: { method: "POST", path: "/moves" },
  undo: { method: "POST", path: "/undo" },
  resign: { method: "POST", path: "/resign" },
  restart: { method: "POST", path: "/restart" },
  cancelRematch: { method: "DELETE", path: "/restart" },
  draw: { method: "POST", path: "/draw" },
  cancelDraw: { method: "DELETE", path: "/draw" },
  takeback: { method: "POST", path: "/takeback" },
  cancelTakeback: { method: "DELETE", path: "/takeback" },
  leave: { method: "POST", path: "/leave" },
  remove: { method: "DELETE", path: "" },
};

/** The server answered, and said no. Any other error means that no answer came. */
export class Refusal extends Error {
  /**
   * @param {Response} response
   * @param {Problem} problem
   */
  constructor({ status, headers }, problem) {
    super(problem.detail);
    this.problem = problem;
    /** Whether the same request would only be refused again. */
    this.isFinal = status < 500 && status !== 408 && status !== 429;
    this.retrySeconds = Number(headers.get("Retry-After"));
  }
}

/** @param {unknown} error */
export const problemOf = (error) => (error instanceof Refusal ? error.problem : undefined);

/** @param {unknown} error */
export const isGone = (error) => problemOf(error)?.code === "game_not_found";

/**
 * How many seconds to wait for a response. On a clock it is a third of the time that is left, so that a
 * request that hangs can be sent again in time.
 * @param {Game} game
 */
function patienceFor(game) {
  const { usual, least } = PATIENCE_SECONDS;
  const left = game.clock?.deadline ? secondsUntil(game.clock.deadline) : 0;
  return left > 0 ? Math.min(usual, Math.max(least, Math.floor(left / 3))) : usual;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{ body?: object, token?: string, version?: number, patience?: number }} [options]
 */
async function request(method, path, { body, token, version, patience } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (version) headers.set("If-Match", `"${version}"`);
  const response = await fetch(`${API}/v1${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
    // With the cache, a browser holds a request back until an equal one has been answered.
    cache: "no-store",
    signal: AbortSignal.timeout(1000 * (patience ?? PATIENCE_SECONDS.usual)),
  });
  noteServerTime(response.headers.get("Date"));
  if (!response.ok) throw new Refusal(response, await response.json());
  return response.status === 204 ? null : response.json();
}

/** @type {(options: NewGame, token?: string) => Promise<SeatedGame>} */
export const create = (options, token) => request("POST", "/games", { body: options, token });

/** @type {(id: string) => Promise<Game>} */
export const read = (id) => request("GET", `/games/${id}`);

/** Reads a game that the page already has. @type {(game: Game) => Promise<Game>} */
export const refresh = (game) =>
  request("GET", `/games/${game.id}`, { patience: patienceFor(game) });

/** @param {string} id */
export const events = (id) => new EventSource(`${API}/v1/games/${id}/events`);

/** @type {(id: string, token: string, name?: string) => Promise<SeatedGame>} */
export const join = (id, token, name) =>
  request("POST", `/games/${id}/join`, { token, body: { name } });

/**
 * Asks who is there. With a seat's token, it also says that this seat is.
 * @type {(game: Game, token?: string) => Promise<Presence>}
 */
export const presence = (game, token) =>
  request(token ? "POST" : "GET", `/games/${game.id}/presence`, {
    token,
    patience: patienceFor(game),
  });

/** @type {(id: string) => Promise<Analysis>} */
export const hints = (id) => request("GET", `/games/${id}/analysis?explain=true`);

/** @type {(id: string) => Promise<{ rounds: FinishedRound[] }>} */
export const rounds = (id) => request("GET", `/games/${id}/rounds`);

/** @type {(id: string, round: number) => Promise<Review>} */
export const review = (id, round) =>
  request("GET", `/games/${id}/review?round=${round}&explain=true`, {
    patience: PATIENCE_SECONDS.review,
  });

/** @type {(position: AnalysisRequest) => Promise<Analysis>} */
export const analyse = (position) => request("POST", "/analysis", { body: position });

/**
 * A change names the version that it is meant for, so that it acts once if it is sent twice. A
 * seat's resigning or leaving counts once anyway, and must not fail because the opponent moved.
 * Removing a game answers null.
 * @type {(game: Game, action: Action, body?: object, token?: string) => Promise<Game | null>}
 */
export function change(game, action, body, token) {
  const { method, path } = ACTIONS[action];
  const countsOnce = token && (action === "resign" || action === "leave");
  const version = countsOnce ? undefined : game.version;
  const patience = patienceFor(game);
  return request(method, `/games/${game.id}${path}`, { body, token, version, patience });
}
