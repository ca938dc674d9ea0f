// The address names a game, a puzzle or the editor, so that a link, a reload or Back opens it.
// What only this tab needs, such as an open review, is noted in the address's history entry.

import { positionAfter } from "./position.js";

/** @import { Game, NewGame } from "./api.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} Entry
 * @property {boolean} [hasEntryBefore] Whether Back stays on this page.
 * @property {string} [attempt] The id of the game in which the addressed puzzle is being tried.
 * @property {import("./review.js").Bookmark} [review] Where the game's review is open.
 * @property {{ better?: BetterMove }} [replay] The game plays on from the review in the entry before.
 * @property {import("./moves.js").RecordedResult} [record] How a pasted game says that it ended.
 * @property {Position} [draft] What the editor has on show.
 */

/** What a review would have played after some moves. @typedef {{ cell: number, after: number[] }} BetterMove */

/** @type {Record<keyof Entry, unknown>} */
const NEW_ENTRY = {
  hasEntryBefore: true,
  attempt: undefined,
  review: undefined,
  replay: undefined,
  record: undefined,
  draft: undefined,
};

// Neither is anchored at its end, where a message often adds a full stop or a bracket.
const GAME = /^#([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/i;
const PUZZLE = /^#(puzzle=.+&first=[XO])/;
export const EDITOR = "#edit";

/** @returns {Entry} */
export const entry = () => history.state ?? {};

/** @param {Entry} notes */
export function noteInEntry(notes) {
  try {
    history.replaceState({ ...history.state, ...notes }, "");
  } catch {
    // Safari allows ten of these a second, and a held arrow key steps through a review faster.
  }
}

/** @returns {string | undefined} */
export const addressedGame = () => GAME.exec(location.hash)?.[1]?.toLowerCase() ?? entry().attempt;

/** The server checks the values. @returns {NewGame | undefined} */
export function addressedPuzzle() {
  // Some apps escape a link's punctuation.
  const fragment = location.hash.replace(/%(26|3D)/gi, decodeURIComponent);
  const query = PUZZLE.exec(fragment)?.[1];
  if (!query) return undefined;
  const { puzzle = "", win, exact, ...fields } = Object.fromEntries(new URLSearchParams(query));
  const lines = puzzle.split("/");
  const opener = fields.first === "X" ? "X" : "O";
  return {
    player: fields.mode === "local" ? undefined : opener,
    ...fields,
    mode: fields.mode === "local" ? "local" : "computer",
    rows: lines.length,
    cols: lines[0]?.length,
    win_length: Number(win ?? 0),
    exact: exact === "true",
    board: puzzle,
  };
}

/** @param {string} fragment */
export const link = (fragment) => new URL(fragment, location.href).href;

/** Leaves out the defaults, and ends with `first`, so that a link that is cut short is refused. */
export function puzzleLink(/** @type {Position} */ { rows, cols, board, ...chosen }) {
  // Whoever opens a puzzle wants to solve it, and not to wait for a friend.
  const alone = { mode: "computer", player: chosen.first, move_seconds: undefined };
  const options = chosen.mode === "online" ? { ...chosen, ...alone } : chosen;
  const marks = board.map((mark) => mark ?? "-").join("");
  const lines = Array.from({ length: rows }, (_, row) => marks.slice(row * cols, (row + 1) * cols));
  const fields = Object.entries({
    puzzle: lines.join("/"),
    mode: options.mode !== "computer" && options.mode,
    player: options.player !== options.first && options.player,
    difficulty: options.difficulty !== "expert" && options.difficulty,
    move_seconds: options.move_seconds,
    exact: options.exact,
    win: options.win_length,
    first: options.first,
  });
  const pairs = fields.filter(([, value]) => value).map(([name, value]) => `${name}=${value}`);
  return link(`#${pairs.join("&")}`);
}

/** The link to the position that a game starts from, if it is a puzzle. @param {Game} game */
export function puzzleLinkOf(game) {
  const isPuzzle = game.start_board && game.mode !== "online";
  return isPuzzle ? puzzleLink(positionAfter(game, 0)) : undefined;
}

/** Adds an entry to the history, so that Back returns from it. @param {string} fragment */
export function pushAddress(fragment) {
  // The rest of the state is what storage.js keeps there, and must be carried along.
  history.pushState({ ...history.state, ...NEW_ENTRY }, "", fragment);
}

/**
 * A puzzle keeps its own address, which gives each visitor a new attempt. Only the tab's history
 * has the id of this one.
 * @param {Game} game
 */
export function setAddressTo(game) {
  const puzzle = puzzleLinkOf(game);
  const attempt = puzzle ? game.id : undefined;
  history.replaceState({ ...history.state, attempt }, "", puzzle ?? `#${game.id}`);
}
