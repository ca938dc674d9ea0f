// Runs the page's own advice over many games, and holds it against a judge that shares no code with
// the page or the server. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { advise } from "../../../examples/web/advice.js";
import { startServer } from "../server.js";

const GAMES = 200;
const BLOCKS_A_GAME = 2;
const SIDE = 15;
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

/** Every run of so many cells in a line. */
function runs(length) {
  return [...Array(SIDE * SIDE).keys()].flatMap((start) =>
    DIRECTIONS.flatMap(([down, right]) => {
      const row = Math.floor(start / SIDE) + down * (length - 1);
      const col = (start % SIDE) + right * (length - 1);
      if (row >= SIDE || col < 0 || col >= SIDE) return [];
      return [Array.from({ length }, (_, index) => start + index * (down * SIDE + right))];
    }),
  );
}
const [FIVES, SIXES] = [runs(5), runs(6)];

/** The marks of each run that has so many of them, and is otherwise empty. */
function marksIn(board, cells, mark, count) {
  const marks = cells.filter((cell) => board[cell] === mark);
  const isClear = cells.every((cell) => !board[cell] || board[cell] === mark);
  return isClear && marks.length === count ? [marks] : [];
}

const fours = (board, mark) => FIVES.flatMap((cells) => marksIn(board, cells, mark, 4));

/** Three marks that one more makes into four in a row with both ends free. */
const openThrees = (board, mark) =>
  SIXES.filter((cells) => !board[cells[0]] && !board[cells[5]]).flatMap((cells) =>
    marksIn(board, cells.slice(1, 5), mark, 3),
  );

/** X thinks only of its own lines, and the seed chooses among the cells that add most to them. */
function learnersMove({ board, legal_moves }, seed) {
  const worth = Array(board.length).fill(0);
  for (const cells of FIVES.filter((run) => run.every((cell) => board[cell] !== "O"))) {
    const marks = cells.filter((cell) => board[cell]).length;
    for (const cell of cells) worth[cell] += 3 ** marks;
  }
  const best = legal_moves.toSorted((one, another) => worth[another] - worth[one]);
  return best[(seed * legal_moves.length + Math.floor(seed / 5)) % 5];
}

/** Throws unless the advice to X is true of the board, and warns of all that O has on it. */
function judge(analysis) {
  const { board, evaluations } = analysis;
  const { sentences, notes, tip } = advise(analysis);
  const text = sentences.join(" ");
  const ringed = notes.filter(({ isThreat }) => isThreat).map(({ cell }) => cell);
  const [theirFours, theirThrees] = [fours(board, "O"), openThrees(board, "O")];
  // Three marks of a four are told of as the four.
  const isInFour = (three) => theirFours.some((four) => three.every((cell) => four.includes(cell)));
  const threes = theirThrees.filter((three) => !isInFour(three));

  assert.equal(/O threatens to win/.test(text), theirFours.length > 0, text);
  assert.equal(/has (an|\d) open three/.test(text), threes.length > 0, text);
  assert.deepEqual(new Set(ringed), new Set([...theirFours, ...threes].flat()));
  assert.equal(/ringed/.test(tip), ringed.length > 0);

  const defences = notes.filter(({ spoken }) => spoken.startsWith("defence"));
  assert.equal(/defend/.test(text), defences.length > 0, text);
  for (const { cell } of defences) {
    assert.ok(threes.length > 0, text);
    assert.deepEqual(openThrees(board.with(cell, "X"), "O"), [], text);
    assert.notEqual(evaluations.find((move) => move.cell === cell).outcome, "lose");
  }
  return { threes: threes.length, defences: defences.length };
}

/** The hints for X if a search had come to one outcome for every move. */
function hintsWith(outcome, position, legalMoves) {
  const plies = { win: 9, lose: 8, unknown: null }[outcome];
  const evaluations = legalMoves.map((cell) => ({ cell, outcome, plies }));
  return { ...position, turn: "X", evaluations };
}

test("in hundreds of games against medium, every threat is named and shown, and every defence is one", async (t) => {
  const { url } = await startServer(t, ["--rate-limit", "0", "--create-limit", "0"]);
  const call = async (path, body) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`${url}/v1${path}`, request);
    assert.ok(response.ok, path);
    return response.json();
  };
  const verdicts = [];
  const searchedVerdicts = [];
  for (let seed = 0; seed < GAMES; seed += 1) {
    let game = await call("/games", { rows: SIDE, difficulty: "medium", seed });
    let blocks = 0;
    while (game.turn) {
      const { id, board, legal_moves } = game;
      let cell = learnersMove(game, seed);
      if (fours(board, "O").length + openThrees(board, "O").length > 0) {
        // X's own hints take a long search, so only some games get them. The threats are the same
        // whoever is to move, and O's win is found at once.
        const position = await call("/analysis", { rows: SIDE, board, turn: "O", explain: true });
        const [verdict] = ["unknown", "win", "lose"].map((outcome) =>
          judge(hintsWith(outcome, position, legal_moves)),
        );
        verdicts.push(verdict);
        if (seed % 25 === 0) {
          const hints = await call(`/games/${id}/analysis?explain=true`);
          assert.deepEqual(hints.threat_lines, position.threat_lines);
          searchedVerdicts.push(judge(hints));
        }
        const threat = position.threat_lines.find(({ mark }) => mark === "O");
        if (blocks++ < BLOCKS_A_GAME) cell = threat.answers[0];
      }
      game = await call(`/games/${id}/moves`, { cell });
    }
  }
  const count = (list, what) => list.filter((verdict) => verdict[what] > 0).length;
  t.diagnostic(`Positions with an open three: ${count(verdicts, "threes")} of ${verdicts.length}`);
  for (const what of ["threes", "defences"]) {
    assert.ok(count(verdicts, what) >= GAMES / 2, `${count(verdicts, what)} with ${what}`);
    assert.ok(count(searchedVerdicts, what) > 0, what);
  }
});
