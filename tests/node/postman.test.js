// Imports the spec with Postman's own converter, and sends its requests with Postman's own runner.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import newman from "newman";
import converter from "openapi-to-postmanv2";
import { startServer } from "./server.js";

/** In the order that they are sent. A game against the computer has no use for the others. */
const AGAINST_THE_COMPUTER = [
  ["createGame", 201],
  ["makeMove", 200],
  ["getGame", 200],
  ["getHints", 200],
  ["reviewRound", 200],
  ["offerDraw", 409],
  ["undoMove", 200],
  ["resignRound", 200],
  ["listRounds", 200],
  ["restartGame", 200],
  ["analyseBoard", 200],
  ["deleteGame", 204],
];

/** Each request, the seat that sends it, and a field of its response. */
const ONLINE = [
  ["makeMove", "X", "moves", [0]],
  ["requestTakeback", "X", "takeback_requested_by", "X"],
  ["requestTakeback", "O", "moves", []],
  ["makeMove", "X", "moves", [0]],
  ["requestTakeback", "X", "takeback_requested_by", "X"],
  ["cancelTakeback", "O", "takeback_requested_by", undefined],
  ["offerDraw", "X", "draw_offered_by", "X"],
  ["cancelDraw", "O", "draw_offered_by", undefined],
  ["offerDraw", "O", "draw_offered_by", "O"],
  ["offerDraw", "X", "ended_by", "agreement"],
  ["restartGame", "X", "restart_requested_by", "X"],
  ["cancelRestart", "O", "restart_requested_by", null],
  ["announcePresence", "O", "version", 14],
  ["getPresence", "X", "version", 14],
  ["leaveGame", "O", "left", "O"],
];

/** What a person does by hand: copy the new game's id into the other requests. */
const KEEP_THE_ID = {
  listen: "test",
  script: { exec: 'if (pm.response.code === 201) pm.globals.set("game", pm.response.json().id);' },
};

async function importSpec(text, options) {
  const { output } = await promisify(converter.convertV2)({ type: "string", data: text }, options);
  return output[0].data;
}

const requestsOf = (folder) => folder.item?.flatMap(requestsOf) ?? [folder];

/** Imports a server's spec. `take` copies an operation's request, and `send` runs some in order. */
async function importFrom(url, options) {
  const text = await (await fetch(`${url}/openapi.json`)).text();
  const collection = await importSpec(text, options);
  const operations = Object.values(JSON.parse(text).paths).flatMap(Object.values);
  const take = (operationId, gameId, token) => {
    const { summary } = operations.find((operation) => operation.operationId === operationId);
    const { request } = structuredClone(
      requestsOf(collection).find(({ name }) => name === summary),
    );
    for (const id of request.url.variable) id.value = gameId;
    if (token) request.auth = { type: "bearer", bearer: [{ key: "token", value: token }] };
    return { name: operationId, request };
  };
  const send = async (item) => {
    const { run } = await promisify(newman.run)({
      collection: { ...collection, item, event: [KEEP_THE_ID] },
    });
    return run.executions.map(({ response }) => response);
  };
  return { take, send };
}

for (const [mode, options] of [
  ["its default options", {}],
  ["examples for its parameters", { parametersResolution: "Example" }],
]) {
  test(`imported into Postman with ${mode}, the requests work as they stand`, async (t) => {
    const { take, send } = await importFrom((await startServer(t)).url, options);
    const responses = await send(AGAINST_THE_COMPUTER.map(([name]) => take(name, "{{game}}")));
    const statuses = AGAINST_THE_COMPUTER.map(([name], index) => [name, responses[index]?.code]);
    assert.deepEqual(statuses, AGAINST_THE_COMPUTER);
    assert.equal(responses[2].json().moves.length, 2);
    assert.equal(responses[5].json().code, "draw_declined");
  });

  test(`imported into Postman with ${mode}, two seats agree a takeback and a draw`, async (t) => {
    const { url } = await startServer(t);
    const { take, send } = await importFrom(url, options);
    const created = await fetch(`${url}/v1/games`, { method: "POST", body: '{"mode":"online"}' });
    const { id, seat } = await created.json();
    const [joined] = await send([take("joinGame", id)]);
    const tokens = { X: seat.token, O: joined.json().seat.token };

    const responses = await send(ONLINE.map(([name, mark]) => take(name, id, tokens[mark])));
    for (const [index, [name, , field, value]] of ONLINE.entries()) {
      const response = responses[index];
      assert.deepEqual([name, response.code, response.json()[field]], [name, 200, value]);
    }
  });
}

test("imported from its file, the spec points at a server on its default port", async () => {
  const collection = await importSpec(readFileSync("../../openapi/openapi.json", "utf8"), {});
  assert.deepEqual(collection.variable, [{ key: "baseUrl", value: "http://localhost:8080" }]);
});
