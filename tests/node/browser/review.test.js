import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { firstVisit, meet, PHONE, playToWin, refuse, test, visit, visitGame } from "./support.js";

const failedRequests = true;
/** O loses with its first move, cell 1. Only the centre would have held. */
const LOST_BY_O = { mode: "local", moves: [0, 1, 4, 8, 6, 3, 2] };

test("a review opens on the losing move, shows the better one, and steps", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.start({ mode: "local" });
  await page.playAll(0, 1, 4, 8, 6, 3, 2);
  await page.route("**/review?*", refuse(503, "engine_busy", 1), { times: 1 });
  await page.press("Review");
  await page.says("#message", "This was the losing move by O. Playing on the ★ holds the draw.");
  assert.equal(await page.text("#status"), "Move 2 of 7");
  await page.button("Row 1, column 2: O, mistake").waitFor();
  await page.button("Row 2, column 2: empty, better move").waitFor();

  await page.press("Back", "Back");
  await page.says("#status", "The start");
  await page.holds(0);
  await page.press("Mistake", "Next");
  await page.holds(3);
  assert.equal(await page.locator(".sign:not(:empty)").count(), 0);
  await page.press("Done");
  await page.sees("X wins");
  await page.holds(7);
});

test("a review gives way to the rematch that was asked for", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url);
  await playToWin(host, guest);
  await guest.press("Rematch", "Review");
  await guest.sees("the losing move");
  await host.press("Rematch");
  await guest.sees("Your move");
  await guest.holds(0);
});

for (const [hand, options] of Object.entries({ finger: PHONE, mouse: {} })) {
  test(`the graph shows who was ahead, and a ${hand} on it goes to that move`, async (t) => {
    const page = await visitGame(t, LOST_BY_O, options);
    await page.press("Review");
    await page.sees("the losing move");
    const path = (name) => page.locator(`#graph .${name}`).getAttribute("d");
    assert.equal(await path("share"), "M0,1 0,0.5 1,0.5 2,0 3,0 4,0 5,0 6,0 7,0 V1");
    assert.equal(await path("mistakes"), "M2,0h.01");
    const graph = page.locator("#graph");
    const position = { x: ((await graph.boundingBox()).width * 4) / 7, y: 20 };
    await (options.hasTouch ? graph.tap({ position }) : graph.click({ position }));
    await page.says("#status", "Move 4 of 7");
    assert.equal(await page.text("#message"), "O was already lost before this move.");
  });
}

test("arrow keys step, and the position on show can be edited or played on", async (t) => {
  const page = await visitGame(t, LOST_BY_O);
  await page.press("Review");
  await page.sees("the losing move");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await page.says("#status", "Move 3 of 7");
  await page.press("Set up a position");
  await page.sees("O starts");
  await page.holds(3);

  await page.press("Cancel");
  await page.says("#status", "Move 3 of 7");
  await page.changeGame(() => page.press("Play on from here"));
  await page.holds(3);
  await page.says("#status", "O to move");
});

test("a better move is tried with its star on show, and Back or a reload loses nothing", async (t) => {
  const page = await visitGame(t, {
    ...LOST_BY_O,
    mode: "computer",
    player: "O",
    first: "X",
    difficulty: "hard",
  });
  await page.press("Review");
  await page.changeGame(() => page.press("Try a better move"));
  const star = page.button("Row 2, column 2: empty, better move");
  await page.sees("Your move");
  await star.waitFor();
  await page.reload();
  await star.waitFor();
  await page.playAll(4);
  await page.holds(3);
  assert.equal(await page.locator(".sign:not(:empty)").count(), 0);
  const { player, difficulty } = await page.game();
  assert.deepEqual([player, difficulty], ["O", "hard"]);

  await page.press("Back to the review");
  await page.sees("the losing move");
  await page.press("Next");
  await page.reload();
  await page.says("#status", "Move 3 of 7");
  await page.press("Done");
  await page.reload();
  await page.says("#status", "You lose");
});

test("the graph of a puzzle starts at the puzzle's own value", async (t) => {
  const { url } = await startServer(t);
  const page = await visit(`${url}/#puzzle=XO-/---/---&win=3&first=X`);
  // X could win, and this only draws.
  await page.playAll(2);
  await page.holds(4);
  await page.press("Resign", "Yes, resign", "Review");
  await page.sees("a mistake by X");
  assert.match(await page.locator("#graph .share").getAttribute("d"), /^M0,1 0,0 1,0.5 /);
});

test("any finished round is reviewed, after a rematch and after a reload", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  await playToWin(host, guest);
  await Promise.all([host, guest].map((page) => page.press("Rematch")));
  await guest.playAll(8);
  await host.press("Resign", "Yes, resign");
  await Promise.all([host, guest].map((page) => page.press("Rematch")));
  await host.sees("Round 3");

  await guest.reload();
  await guest.press("Review an earlier round");
  await guest.says("#status", "Move 1 of 1");
  await guest.button("Row 3, column 3: O").waitFor();
  assert.equal(await guest.text("#rounds"), "Round 1: won by Ana\nRound 2: won by Ben");
  await guest.getByLabel("Round to review").selectOption("1");
  await guest.sees("the losing move");
  await guest.reload();
  await guest.says("#status", "Move 2 of 5");
  assert.match(await guest.text("#goal"), /Round 1$/);
  assert.equal(await guest.text("#offers"), "");

  // The guest's clock starts, so the review gives way.
  await host.playAll(4);
  await guest.says("#status", "Your move");
  await guest.holds(1);
});

test("a round that was restarted is passed over for the finished one before it", async (t) => {
  const page = await visitGame(t, LOST_BY_O);
  await page.press("Play again");
  await page.playAll(4);
  await page.press("Restart", "Yes, restart", "Review an earlier round");
  await page.says("#status", "Move 2 of 7");
});

test("a review of a position that was already lost says so", async (t) => {
  const page = await visitGame(t, { board: "XX-/XO-/--O", first: "O", player: "O", moves: [2] });
  await page.press("Review");
  await page.sees("O’s position was lost from the start.");
  await page.press("Back");
  await page.sees("O was already lost before this move.");
  assert.doesNotMatch(await page.text("#message"), /nothing wrong|no mistake/);
});

test("on 15×15 a mistake stands out, and is not called the losing move without proof", async (t) => {
  // O leaves an open three alone. That loses, but nothing proves that blocking it would hold.
  const moves = "h8 h9 i8 i9 j8 a1 k8 l8 g8";
  const page = await visitGame(t, { mode: "local", rows: 15, moves });
  const verdicts = (await (await fetch(`${await page.gameUrl()}/review`)).json()).moves;
  const decisive = verdicts.findLast(({ mark, mistake }) => mistake && mark === "O");
  assert.deepEqual([decisive.outcome, decisive.best.outcome], ["lose", "unknown"]);
  await page.press("Review");
  await page.sees(/After this, X can force a win\. No such win was found after the ★ at [a-o]\d+/);
  const colour = () =>
    page.locator(".last").evaluate((cell) => getComputedStyle(cell).backgroundColor);
  assert.equal(await colour(), "rgb(179, 38, 62)");
  await page.press("Next");
  assert.notEqual(await colour(), "rgb(179, 38, 62)");
  await page.changeGame(() => page.press("Play on from here"));
  await page.holds(verdicts.indexOf(decisive) + 2);
});
