// Runs the recipes that make tools for a model. A script makes the calls that a model would.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { recipe, workspace } from "./recipes.js";
import { startServer } from "./server.js";

const { paths } = JSON.parse(readFileSync("../../openapi/openapi.json", "utf8"));
const operations = Object.values(paths).flatMap(Object.values);
const idsOf = (some) => some.map(({ operationId }) => operationId).sort();
const ending = operations.filter(({ operationId }) => operationId !== "watchGame");

/** Both players take a game against the computer and an online one to their ends, and report. */
async function play(t, name, player) {
  const { url } = await startServer(t);
  const { cwd, shell } = workspace(name, player);
  writeFileSync(`${cwd}/recipe.py`, recipe(name).replace("http://localhost:8080", url));
  const report = JSON.parse(await shell(`python3 ${player}`));

  const { game, review, online } = report;
  assert.deepEqual(await (await fetch(`${url}/v1/games/${game.id}`)).json(), game);
  assert.match(game.result, /^(win|draw)$/);
  assert.equal(review.moves.length, game.moves.length);
  assert.deepEqual([online.moves, online.winner], [[0, 1, 2, 3, 4, 5, 6], "X"]);
  return report;
}

test("LangChain makes a tool of every operation, and whole games are played with them", async (t) => {
  const report = await play(t, "LangChain", "langchain_player.py");
  assert.deepEqual(report.operations.sort(), idsOf(operations));
  assert.deepEqual(report.tools.sort(), idsOf(ending));
});

test("an MCP server from the spec plays whole games, and takes a board in any form", async (t) => {
  const report = await play(t, "MCP", "mcp_player.py");
  assert.deepEqual(report.tools.sort(), idsOf(ending.filter(({ tags }) => tags[0] !== "Server")));
  assert.deepEqual(report.blocks, [2, 2, 2, 2, 2]);
  assert.ok(report.keeps_its_token);
});
