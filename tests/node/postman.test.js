// Imports the spec with Postman's own converter, and sends its requests with Postman's own runner.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import newman from "newman";
import converter from "openapi-to-postmanv2";
import { startServer } from "./server.js";

/** In the order that they are sent. A game against the computer has no use for the others. */
const REQUESTS = [
  ["Create a game", 201],
  ["Play a move", 200],
  ["Read a game", 200],
  ["Get hints for the side to move", 200],
  ["Review a round", 200],
  ["Take a move back", 200],
  ["Give up the round", 200],
  ["List the finished rounds", 200],
  ["Start the next round", 200],
  ["Judge a board that the client keeps", 200],
  ["Delete a game", 204],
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

for (const [mode, options] of [
  ["its default options", {}],
  ["examples for its parameters", { parametersResolution: "Example" }],
]) {
  test(`imported into Postman with ${mode}, the requests work as they stand`, async (t) => {
    const { url } = await startServer(t);
    const collection = await importSpec(await (await fetch(`${url}/openapi.json`)).text(), options);
    const all = requestsOf(collection);
    const item = REQUESTS.map(([name]) => all.find((request) => request.name === name));
    for (const id of item.flatMap(({ request }) => request.url.variable)) id.value = "{{game}}";

    const { run } = await promisify(newman.run)({
      collection: { ...collection, item, event: [KEEP_THE_ID] },
    });
    const answers = run.executions.map(({ item, response }) => [item.name, response?.code]);
    assert.deepEqual(answers, REQUESTS);
    assert.equal(run.executions[2].response.json().moves.length, 2);
  });
}

test("imported from its file, the spec points at a server on its default port", async () => {
  const collection = await importSpec(readFileSync("../../openapi/openapi.json", "utf8"), {});
  assert.deepEqual(collection.variable, [{ key: "baseUrl", value: "http://localhost:8080" }]);
});
