// Runs the recipe of docs/retries.md against real servers that fail in the ways that it names.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { blocksOf, post } from "./manual.js";
import { freePort, listening, run, scratchFolder, startRedis, startServer } from "./server.js";

/** The recipe's `playMove` for a server, with its requests sent through `send`. */
function recipe(url, send = fetch) {
  const [code] = blocksOf("docs/retries.md", "js", url);
  return new Function("fetch", `${code}; return playMove;`)(send);
}

/** A `fetch` whose first calls go to these functions, and the later ones to the server. */
const atFirst =
  (...faults) =>
  (...request) =>
    (faults.shift() ?? fetch)(...request);

const loseResponse = async (...request) => {
  await (await fetch(...request)).text();
  throw new TypeError("fetch failed");
};

/** An online game in which X and O have each moved once. */
async function onlineGame(url, settings) {
  const host = await post(`${url}/v1/games`, { mode: "online", ...settings });
  const path = `${url}/v1/games/${host.id}`;
  const [x, o] = [host.seat.token, (await post(`${path}/join`)).seat.token];
  await post(`${path}/moves`, { cell: 0 }, x);
  return { game: await post(`${path}/moves`, { cell: 1 }, o), path, x, o };
}

test("a move whose response is lost is played once, in every mode", async (t) => {
  const { url } = await startServer(t);
  const playMove = () => recipe(url, atFirst(loseResponse));
  const [computer, local, online] = await Promise.all([
    post(`${url}/v1/games`).then((game) => playMove()(game, 0)),
    post(`${url}/v1/games`, { mode: "local" }).then((game) => playMove()(game, 0)),
    onlineGame(url).then(({ game, x }) => playMove()(game, 2, x)),
  ]);
  assert.deepEqual([computer.moves, local.moves, online.moves], [[0, 4], [0], [0, 1, 2]]);
});

test("a move waits for as long as Retry-After says", async (t) => {
  const { url } = await startServer(t);
  const game = await post(`${url}/v1/games`);
  const busy = async () => new Response("{}", { status: 503, headers: { "Retry-After": "2" } });
  const start = performance.now();
  assert.deepEqual((await recipe(url, atFirst(busy))(game, 0)).moves, [0, 4]);
  assert.ok(performance.now() - start > 1900);
});

test("a move is sent again by itself when only offers came in between", async (t) => {
  const { url } = await startServer(t);
  const { game, path, x, o } = await onlineGame(url);
  const headers = { Authorization: `Bearer ${o}` };
  const after =
    (method, offer) =>
    async (...request) => {
      assert.ok((await fetch(`${path}/${offer}`, { method, headers })).ok);
      return fetch(...request);
    };
  // All that the opponent can do between two moves, each just ahead of an attempt.
  const offers = ["draw", "takeback"].flatMap((offer) => [
    after("POST", offer),
    after("DELETE", offer),
  ]);
  const played = await recipe(url, atFirst(...offers))(game, 2, x);
  assert.deepEqual([played.moves, played.version], [[0, 1, 2], game.version + 5]);
});

test("a move is not sent again for another position, or after a refusal", async (t) => {
  const { url } = await startServer(t);
  const playMove = recipe(url);
  const refusal = (move) => move.then(assert.fail, ({ cause }) => [cause.code, cause.game.moves]);

  const local = await post(`${url}/v1/games`, { mode: "local" });
  const moved = await playMove(local, 4);
  assert.deepEqual(await refusal(playMove(local, 0)), ["stale_version", [4]]);
  assert.deepEqual(await refusal(playMove(moved, 4)), ["cell_occupied", [4]]);
  await post(`${url}/v1/games/${local.id}/restart`);
  assert.deepEqual(await refusal(playMove(local, 0)), ["stale_version", []]);

  const { game, path, x, o } = await onlineGame(url);
  await post(`${path}/takeback`, {}, x);
  const earlier = await post(`${path}/takeback`, {}, o);
  assert.deepEqual(await refusal(playMove(game, 2, x)), ["stale_version", []]);
  await post(`${path}/resign`, {}, o);
  assert.deepEqual(await refusal(playMove(earlier, 2, x)), ["game_over", []]);
});

/** Two replicas on one Redis, behind the nginx.conf of examples/compose. */
async function startCluster(t) {
  const flags = ["--port", 0, "--store", await startRedis(t)];
  const binary = process.env.TICTACTOE_BINARY ?? "../../target/debug/tictactoe";
  const replicas = [];
  const [port, folder] = [await freePort(), scratchFolder(t)];
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  let configuration = readFileSync("../../examples/compose/nginx.conf", "utf8")
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replace("/var/log/nginx/access.log", "failures")
    .replace("http {", `$& ${temporary.map((kind) => `${kind}_temp_path .;`).join(" ")}`);
  for (const name of ["replica-1:8080", "replica-2:8080"]) {
    const { child } = await run(t, binary, flags);
    const [greeting] = await once(createInterface(child.stdout), "line");
    assert.ok(configuration.includes(name));
    configuration = configuration.replaceAll(name, greeting.match(/http:\/\/([\d.:]+)/)[1]);
    replicas.push(child);
  }
  assert.doesNotMatch(configuration, /\b8080\b/);
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid pid; ${configuration}`,
  );
  await listening(port, await run(t, "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "log"]));
  return { url: `http://127.0.0.1:${port}`, replicas };
}

test("behind the example nginx, a move that a hung replica holds is played in time", async (t) => {
  const { url, replicas } = await startCluster(t);
  const { game, path, x, o } = await onlineGame(url, { move_seconds: 30 });
  const failures = [];
  const playMove = recipe(url, (...request) => {
    const response = fetch(...request);
    response.catch(({ name }) => failures.push(name));
    return response;
  });

  // nginx takes the replicas in turn, so one of two moves meets the hung one.
  replicas[0].kill("SIGSTOP");
  const played = await playMove(await playMove(game, 2, x), 3, o);
  assert.ok(failures.includes("TimeoutError"));
  assert.deepEqual([played.status, played.moves], ["in_progress", [0, 1, 2, 3]]);

  // The replica wakes with the first copy of the move still in its socket.
  replicas[0].kill("SIGCONT");
  for (const _ of replicas) {
    assert.deepEqual((await (await fetch(path)).json()).moves, played.moves);
  }
});
