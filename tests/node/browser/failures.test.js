import assert from "node:assert/strict";
import { scratchFolder, startServer } from "../server.js";
import { firstVisit, loseAnswer, refuse, test, visit } from "./support.js";

const LOST = "No connection. Trying again…";
const failedRequests = true;

test("a cell that is clicked while reconnecting is played once the server is back", async (t) => {
  const flags = ["--store", `sqlite:${scratchFolder(t)}/games.db`];
  const server = await startServer(t, flags);
  const page = await visit(server.url, { failedRequests });
  await page.playAll(0);
  await page.holds(2);

  await server.stop();
  await page.says("#notice", LOST);
  await page.playAll(1);
  assert.equal(await page.locator(".aimed").getAttribute("aria-label"), "Row 1, column 2: empty");
  await startServer(t, flags, server.port);
  await page.holds(4);
  await page.says("#notice", "");
});

test("a move whose answer is lost counts once, and leaves no complaint", async (t) => {
  // With no stream, only sending the move again can tell the page that it landed.
  const prepare = (page) => page.route(/games\/[\w-]+(\/events)?$/, () => {});
  const page = await firstVisit(t, { failedRequests, prepare });
  await page.route("**/moves", loseAnswer, { times: 1 });
  await page.playAll(0);
  await page.says("#notice", LOST);
  await page.holds(2);
  assert.equal(await page.text("#notice"), "");
  await page.playAll(1);
  await page.holds(4);
  assert.equal((await page.game()).version, 3);
});

test("a change that comes too late is said to, until that is closed or the next one", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  const resignTooLate = async (cell) => {
    const moveFirst = async (route) => {
      await fetch(`${await page.gameUrl()}/moves`, { method: "POST", body: `{"cell":${cell}}` });
      await route.continue();
    };
    await page.route("**/resign", moveFirst, { times: 1 });
    await page.press("Resign", "Yes, resign");
    await page.says("#notice", "Too late: the game had already changed.");
  };
  await resignTooLate(0);
  await page.press("OK");
  await page.says("#notice", "");
  await resignTooLate(1);
  await page.playAll(6);
  await page.holds(6);
  assert.equal(await page.text("#notice"), "");
});

test("a hint that failed is asked for again", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.route("**/analysis?*", refuse(503, "engine_busy", 2), { times: 1 });
  await page.press("Hints");
  await page.says("#notice", "The server is busy. Trying again…");
  await page.sees("With best play it is a draw");
  assert.equal(await page.text("#notice"), "");
});

test("a 429 on a new game is explained, and the game on show plays on", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.route("**/games", refuse(429, "rate_limited", 30), { times: 1 });
  await page.press("Start new game");
  await page.says("#notice", "The server is busy. Trying again in 30 seconds…");
  assert.equal(await page.text("#status"), "Your move");
  await page.playAll(0);
  await page.holds(2);
  assert.equal(await page.text("#notice"), "");

  await page.route("**/games", refuse(429, "rate_limited", 1), { times: 1 });
  await page.start({ mode: "local" });
  await page.sees("X to move");
});

test("a game that expired is said to be gone, also after a reload", async (t) => {
  const { url } = await startServer(t, ["--game-ttl", "2s"]);
  const page = await visit(url, { failedRequests });
  await page.sees("This game is gone");
  await page.reload();
  await page.sees("It has expired");
  assert.equal(await page.locator(".cell").count(), 9);
  await page.changeGame(() => page.press("New game"));
});

test("Back to a game that is gone shows nothing of the other game", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  const earlier = await page.gameUrl();
  await page.start({ size: "4x4x4", first: "O" });
  await page.press("Resign", "Yes, resign");
  await page.says("#side-O .score", "1");
  await fetch(earlier, { method: "DELETE" });
  await page.goBack();
  await page.sees("This game is gone");
  await page.holds(0);
  assert.equal(await page.locator("#scoreboard").isVisible(), false);
  assert.equal(await page.text(":focus"), "New game");
  assert.deepEqual([await page.text("#goal"), await page.text("#message")], ["", ""]);
});

test("a damaged link is said to be broken, in the page's own words", async (t) => {
  const { url } = await startServer(t);
  const page = await visit(url, { failedRequests });
  for (const damaged of [
    "bc1c30cc-d9c0",
    "puzzle=XX-/OO-/---&win=3",
    "puzzle=XX-/O/---&win=3&first=X",
    "puzzle=XX-/OO-/---&win=9&first=X",
    "puzzle=XX-/OO-/---&first=X",
    "puzzle=XX-/O%O-/---&win=3&first=X",
    "puzzle=XX-/OO-/---&difficulty=eas&win=3&first=X",
  ]) {
    await page.sees("Your move");
    await page.goto(`${url}/#${damaged}`);
    await page.sees("This link is broken");
    assert.equal(await page.text("#notice"), "", damaged);
    await page.press("New game");
  }
});

test("a request that hangs shows a sign, which goes when it is answered", async (t) => {
  const page = await firstVisit(t);
  const held = new Promise((resolve) => page.route("**/moves", resolve));
  await page.playAll(0);
  await page.says("#notice", "Waiting for the server…");
  await (await held).continue();
  await page.holds(2);
  await page.says("#notice", "");
});

test("a create whose answer is lost makes one game, and keeps its seat", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  const statuses = [];
  await page.route("**/games", async (route) => {
    const response = await route.fetch();
    return statuses.push(response.status()) === 1 ? route.abort() : route.fulfill({ response });
  });
  await page.start({ mode: "online", player: "O" });
  assert.deepEqual(statuses, [201, 409]);
  await page.sees("Waiting for a friend");
  assert.match(await page.text("#goal"), /You are O/);
});

test("a clock that the server cannot keep is refused in the page's own words", async (t) => {
  const page = await firstVisit(t, { failedRequests }, ["--game-ttl", "50s"]);
  await page.choose({ clock: 60 });
  await page.press("Start new game");
  await page.says("#notice", "This server does not keep games long enough for a clock.");
});
