import assert from "node:assert/strict";
import { firstVisit, PHONE, playToWin, test } from "./support.js";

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

test("Restart and Resign ask first, even when tapped twice", async (t) => {
  const page = await firstVisit(t, PHONE);
  await page.playAll(0);
  await page.holds(2);
  for (const name of ["Restart", "Resign"]) {
    await page.button(name).dblclick();
    await page.press("No, stay");
  }
  await page.press("Restart", "Yes, restart");
  await page.sees("Round 2");
  await page.press("Resign", "Yes, resign");
  await page.says("#message", "You resigned.");
  assert.equal((await page.game()).version, 4);
});

test("a double tap on Play again starts one round, however slow the tap", async (t) => {
  const page = await firstVisit(t);
  await page.start({ first: "O" });
  await page.press("Resign", "Yes, resign");
  await page.button("Play again").dblclick();
  await page.sees("Round 2");
  await page.button("Restart").click({ force: true });
  await page.cell((await page.game()).legal_moves[0]).click();
  await page.holds(3);
  assert.equal((await page.game()).round, 2);
});

test("Play again plays what the form shows", async (t) => {
  const page = await firstVisit(t);
  await page.press("Resign", "Yes, resign");
  await page.choose({ difficulty: "easy", first: "O" });
  await page.says("#side-O .level", "Expert");
  await page.press("Play again");
  await page.says("#side-O .level", "Easy");
  const { round, difficulty, first } = await page.game();
  assert.deepEqual([round, difficulty, first], [2, "easy", "O"]);

  await page.press("Resign", "Yes, resign");
  await page.choose({ size: "4x4x4" });
  await page.changeGame(() => page.press("Play again"));
  assert.equal((await page.game()).cols, 4);
});

test("hints are explained, count the reader's own moves, and outlast a reload", async (t) => {
  const page = await firstVisit(t);
  await page.start({ mode: "local" });
  await page.playAll(0, 1);
  await page.holds(2);
  await page.press("Hints");
  // Five plies: X, O, X, O, X.
  await page.says(".cell:has(.sign:not(:empty)) .caption", "Win in 3");
  assert.match(await page.text("#message"), /^★ is the best move.*your own moves/);
  assert.doesNotMatch(await page.text("#remarks"), /row|column/i);
  await page.playAll(4);
  await page.holds(3);
  await page.reload();
  await page.button("Row 1, column 3: empty, Lose in 1").waitFor();
  assert.equal(await page.button("Hints").getAttribute("aria-pressed"), "true");
});

test("on a large board, hints number the three moves to try", async (t) => {
  const page = await firstVisit(t);
  await page.start({ mode: "local", size: "15x15x5" });
  await page.playAll(112);
  await page.holds(1);
  await page.press("Hints");
  await page.sees("1 is the best");
  const { evaluations } = await (await fetch(`${page.gameUrl()}/analysis?limit=3`)).json();
  const signs = await page.locator(".sign").allTextContents();
  assert.deepEqual(
    evaluations.map(({ cell }) => signs[cell]),
    ["1", "2", "3"],
  );
  assert.equal(signs.join("").length, 3);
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

test("on a phone, a tap on a 15×15 board aims before it plays", async (t) => {
  const page = await firstVisit(t, PHONE);
  await page.start({ size: "15x15x5", difficulty: "easy" });
  await page.sees("Tap a cell to aim");
  await page.cell(111).tap();
  await page.cell(112).tap();
  assert.equal(await page.locator(".aimed").getAttribute("aria-label"), "Row 8, column 8: empty");
  await page.cell(112).tap();
  await page.holds(2);
  await page.button("Row 8, column 8: X").waitFor();
});
