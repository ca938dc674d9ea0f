import assert from "node:assert/strict";
import { startServer } from "../server.js";
import {
  firstVisit,
  meet,
  PHONE,
  playToWin,
  refuse,
  shortenClock,
  test,
  visit,
  visitGame,
} from "./support.js";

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

test("the graph of a puzzle starts at the puzzle's own value, and play goes on from its board", async (t) => {
  const { url } = await startServer(t);
  const page = await visit(`${url}/#puzzle=XO-/---/---&win=3&first=X`);
  // X could win, and this only draws.
  await page.playAll(2);
  await page.holds(4);
  await page.press("Resign", "Yes, resign", "Review");
  await page.sees("a mistake by X");
  assert.match(await page.locator("#graph .share").getAttribute("d"), /^M0,1 0,0 1,0.5 /);
  await page.changeGame(() => page.press("Try a better move"));
  await page.holds(2);
  await page.button(/, better move$/).waitFor();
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
  assert.equal(await guest.text("#rounds"), "Round 1: Ana won\nRound 2: Ben won by resignation");
  await guest.getByLabel("Round to review").selectOption("1");
  await guest.sees("the losing move");
  await guest.reload();
  await guest.says("#status", "Move 2 of 5");
  assert.equal(await guest.text("#goal"), "You are O · Round 1 · X won");
  await host.playAll(4);
  await guest.isCalled("Your move against Ana.");
});

test("the picker of rounds keeps the focus, and each review says how its round ended", async (t) => {
  const prepare = shortenClock({ move_seconds: 2 });
  const page = await firstVisit(t, { prepare });
  await page.start({ mode: "local", clock: 60 });
  await page.playAll(4);
  await page.sees("ran out of time");
  await page.press("Play again", "Resign", "Yes, resign", "Play again");
  await page.press("Resign", "Yes, resign", "Review an earlier round");
  await page.says("#goal", "Round 2 · O won by resignation");
  await page.getByLabel("Round to review").focus();
  for (const [key, result] of [
    ["ArrowDown", "Round 3 · O won by resignation"],
    ["ArrowUp", "Round 2 · O won by resignation"],
    ["ArrowUp", "Round 1 · X won on time"],
  ]) {
    await page.keyboard.press(key);
    await page.says("#goal", result);
  }
  await page.says(
    "#message",
    "This keeps the draw. The computer found no mistake in this round. X won on time.",
  );
  assert.equal(await page.locator("#rounds:focus").count(), 1);
});

test("a review says that a round was resigned or agreed drawn, and opens on no slip of the winner", async (t) => {
  // O's edge loses, X's reply throws the win away, and then O resigns a drawn position.
  const page = await visitGame(t, { mode: "local", moves: [0, 1, 2] });
  await page.press("Resign", "Yes, resign", "Review");
  await page.says("#message", "This was a mistake by O. Playing on the ★ holds the draw.");
  await page.says("#goal", "Round 1 · X won by resignation");
  await page.press("Done", "Play again");
  await page.playAll(4);
  await page.press("Offer draw", "Yes, draw", "Review");
  await page.says("#goal", "Round 2 · Draw agreed");
  await page.button("Play on from here").waitFor();
});

test("a level or an opponent that is chosen during a review plays the better move", async (t) => {
  const page = await visitGame(t, { ...LOST_BY_O, mode: "computer", player: "O", first: "X" });
  await page.press("Review");
  for (const [choices, wanted] of [
    [{ difficulty: "easy" }, ["computer", "easy"]],
    [{ mode: "local" }, ["local", null]],
    [{ mode: "online" }, ["online", null]],
  ]) {
    await page.sees("the losing move");
    await page.choose(choices);
    await page.changeGame(() => page.press("Try a better move"));
    const { mode, difficulty, moves } = await page.game();
    assert.deepEqual([mode, difficulty, moves], [...wanted, [0]]);
    await page.goBack();
  }
});

test("with hints on, the game that is played on from a review has the review's move first", async (t) => {
  for (const [position, lastMove] of [
    [{ rows: 15, moves: "h8 h9 i8 i9 j8 a1 k8 l8" }, 111],
    // Any corner would have held the draw, and each new game's hint picks one by chance.
    ...Array(2).fill([{ moves: [4, 1, 0, 8, 6, 3] }, 2]),
  ]) {
    const page = await visitGame(t, { mode: "local", ...position });
    await page.press("Hints");
    await page.playAll(lastMove);
    const { moves } = await page.game();
    await page.press("Review");
    const [better] = (await page.button(/, better move$/).getAttribute("aria-label")).split(":");
    const [step] = /\d+/.exec(await page.text("#status"));
    await page.changeGame(() => page.press("Try a better move"));
    await page.sees(`Best: ${better}.`);
    assert.deepEqual((await page.game()).moves, moves.slice(0, step - 1));
  }
});

test("a review is waited for longer than a move", async (t) => {
  const page = await visitGame(t, LOST_BY_O, { prepare: (each) => each.clock.install() });
  const held = new Promise((resolve) => page.route("**/review?*", resolve));
  await Promise.all([held, page.waitForResponse("**/analysis"), page.press("Review")]);
  await page.says("#notice", "Waiting for the server…");
  await page.clock.runFor(40_000);
  await (await held).continue();
  await page.sees("the losing move");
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
