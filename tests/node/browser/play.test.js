import assert from "node:assert/strict";
import { startServer } from "../server.js";
import {
  firstVisit,
  listen,
  meet,
  PHONE,
  playToWin,
  shortenClock,
  test,
  visit,
} from "./support.js";

test("a game against the computer, with undo, to a loss and a new round", async (t) => {
  const page = await firstVisit(t);
  const preview = () =>
    page
      .cell(0)
      .locator("svg")
      .evaluate((svg) => getComputedStyle(svg).opacity);
  assert.equal(await preview(), "0");
  await page.cell(0).hover();
  assert.equal(await preview(), "0.25");

  await page.playAll(0, 1);
  await page.holds(4);
  await page.press("Undo");
  await page.holds(2);
  await page.playAll(1, 3);
  await page.sees("You lose");
  assert.equal(await page.locator(".winning").count(), 3);
  assert.equal(await page.locator("#lines line").count(), 1);
  await page.press("Play again");
  await page.sees("Round 2");
  await page.reload();
  await page.says("#side-O .score", "1");
});

test("the mark, the difficulty, the opener and a plainly named size can be chosen", async (t) => {
  const page = await firstVisit(t);
  await page.getByRole("radio", { name: "5×5 4 in a row" }).check();
  await page.start({ player: "O", first: "X", difficulty: "easy" });
  await page.holds(1);
  const { player, difficulty, cols, win_length } = await page.game();
  assert.deepEqual([player, difficulty, cols, win_length], ["O", "easy", 5, 4]);
  await page.goBack();
  await page.sees("You are X");
  await page.holds(0);
});

test("a local game is played, undone and restarted with the keyboard alone", async (t) => {
  const page = await firstVisit(t);
  await page.start({ mode: "local" });
  await page.locator(".cell:focus").waitFor();
  const steps = ",Up Left,Right,Down Down,Left,Up,Right Right,Up,Down Down".split(",");
  for (const [played, keys] of steps.entries()) {
    for (const key of keys.split(" ").filter(Boolean)) await page.keyboard.press(`Arrow${key}`);
    await page.keyboard.press(played % 2 ? "Space" : "Enter");
    await page.holds(played + 1);
  }
  assert.match(await page.getByRole("status").textContent(), /X played: Row 3, column 3.*draw/s);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.holds(8);
  for (const key of ["Tab", "Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.holds(0);
  await playToWin(page, page);
  await page.sees("X wins");
});

for (const [device, options] of Object.entries({ phone: PHONE, laptop: { hasTouch: true } })) {
  test(`on a ${device}, a tap on a 15×15 board aims, and a tip in view says how to play`, async (t) => {
    const page = await firstVisit(t, options);
    await page.start({ size: "15x15x5", difficulty: "easy" });
    await page.playAll(111, 112);
    assert.equal(await page.locator(".aimed").getAttribute("aria-label"), "h8: empty");
    assert.equal(await page.text("#touch-tip"), "Tap h8 again to play it.");
    const { y, height } = await page.locator("#touch-tip").boundingBox();
    assert.ok(y >= 0 && y + height <= page.viewportSize().height);
    await page.playAll(112);
    await page.holds(2);
    await page.button("h8: X").waitFor();
    assert.equal(await page.text("#touch-tip"), "");
  });
}

test("a watcher on a phone is not told how to play", async (t) => {
  const [host] = await meet((await startServer(t)).url, {}, { size: "15x15x5" });
  const watcher = await visit(host.url(), PHONE);
  await watcher.sees("You are watching");
  await watcher.cell(112).tap({ force: true });
  assert.doesNotMatch(await watcher.text("#game"), /\bTap\b/);
});

test("choices that are made while a game loads are kept", async (t) => {
  const { url } = await startServer(t);
  let address = url;
  for (const slowRequest of ["**/games", /games\/[\w-]+$/, "**/setup.js"]) {
    let held;
    const prepare = (page) => {
      held = new Promise((resolve) => page.route(slowRequest, resolve));
    };
    const page = await visit(address, { prepare, waitUntil: "commit" });
    const request = await held;
    await page.choose({ size: "5x5x4", difficulty: "easy" });
    await request.fallback();
    await page.sees("3 in a row wins");
    assert.match(await page.chosen("size"), /^5×5/);
    assert.equal(await page.chosen("difficulty"), "Easy");
    address = page.url();
  }
});

test("Restart and Play again take the chosen level and opener, and say what they keep", async (t) => {
  const page = await firstVisit(t);
  const { id } = await page.game();
  await page.playAll(0);
  await page.choose({ difficulty: "medium" });
  await page.press("Restart", "Yes, restart");
  await page.says("#side-O .level", "Medium");
  await page.press("Resign", "Yes, resign");
  await page.choose({ difficulty: "easy", first: "O" });
  assert.equal(await page.text("#tip"), "");
  await page.press("Play again");
  await page.says("#side-O .level", "Easy");
  await page.holds(1);

  await page.press("Resign", "Yes, resign");
  await page.choose({ size: "4x4x4" });
  await page.sees("Play again keeps this board and opponent");
  await page.press("Play again");
  await page.sees("Round 4");
  const game = await page.game();
  assert.deepEqual([game.id, game.cols, game.score.O], [id, 3, 2]);
});

test("an aim does not outlast its game or its round", async (t) => {
  const page = await firstVisit(t, PHONE);
  await page.start({ mode: "local", size: "15x15x5" });
  const newRound = () => page.press("Restart", "Yes, restart").then(() => page.sees("Round 2"));
  for (const startAfresh of [() => page.start({}), newRound]) {
    await page.playAll(0, 0);
    await page.holds(1);
    await page.playAll(112);
    await page.sees("Tap h8 again");
    await startAfresh();
    await page.holds(0);
    assert.equal(await page.locator(".aimed").count(), 0);
  }
});

test("a screen reader hears of the Copy button only when it is pressed", async (t) => {
  const page = await firstVisit(t, { permissions: ["clipboard-write"] });
  await page.start({ mode: "local", size: "15x15x5" });
  const heard = await listen(page);
  for (const [played, cell] of [112, 113].entries()) {
    await page.playAll(cell);
    await page.holds(played + 1);
    assert.doesNotMatch(await heard(), /Cop/);
    await page.press("Copy");
    await page.button("Copied").waitFor();
    assert.equal(await heard(), "Copied");
  }
});

test("a game against the computer can have a clock, which only the person sees and hears run", async (t) => {
  const page = await firstVisit(t, { prepare: shortenClock({ move_seconds: 3 }) });
  assert.equal((await page.game()).clock, undefined);
  await page.start({ clock: 60 });
  assert.equal(await page.text("#side-X .clock"), "No limit");
  assert.equal(await page.text("#side-O .clock"), "");
  const heard = await listen(page);
  await page.playAll(0);
  await page.says("#message", "You ran out of time.");
  assert.equal((await heard()).match(/Your time is running out/g).length, 1);
  assert.ok(await page.button("Undo").isDisabled());
});

test("exactly five is offered only for 15×15, and six in a row then does not win", async (t) => {
  const page = await firstVisit(t);
  assert.equal(await page.getByLabel("Exactly five").isVisible(), false);
  await page.start({ mode: "local", size: "15x15x5", exact: true });
  await page.sees("Exactly 5 wins");
  await page.playAll(0, 30, 1, 32, 2, 34, 4, 36, 5, 38, 3);
  await page.holds(11);
  assert.equal(await page.text("#status"), "O to move");
  assert.equal(await page.text("#message"), "6 in a row does not win: it must be exactly 5.");
  await page.reload();
  await page.holds(11);
  assert.ok(await page.getByLabel("Exactly five").isChecked());
  await page.start({ size: "3x3x3" });
  await page.sees("3 in a row wins");
});

test("a screen reader is told what changed, once", async (t) => {
  const page = await firstVisit(t);
  await page.press("Hints");
  await page.sees("With best play it is a draw.");
  const heard = await listen(page);
  const heardAfter = async (deed, marks) => {
    await deed();
    await page.holds(marks);
    await page.sees("Best:");
    return heard();
  };
  const played = await heardAfter(() => page.playAll(0), 2);
  assert.match(played, /^O played: Row 2, column 2\. Best: Row ., column .\.$/);
  const undone = await heardAfter(() => page.press("Undo"), 0);
  assert.match(undone, /^Took back Row 1, column 1 and Row 2, column 2\. Best: Row ., column .\.$/);
  assert.equal(await page.getByRole("status").getAttribute("aria-atomic"), "false");
});
