import assert from "node:assert/strict";
import { firstVisit, PHONE, test, visitGame } from "./support.js";

const LARGE = { mode: "local", rows: 15 };

test("hints are explained, count the reader's own moves, and outlast a reload", async (t) => {
  const page = await firstVisit(t);
  await page.start({ mode: "local" });
  await page.playAll(0, 1);
  await page.holds(2);
  await page.press("Hints");
  // Five plies: X, O, X, O, X.
  await page.says(".cell:has(.sign:not(:empty)) .caption", "Win in 3");
  assert.match(await page.text("#tip"), /^★ is the best move.*your own moves/);
  assert.equal(await page.text("#message"), "X can win within 3 moves.");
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
  await page.sees(/looks even|seems to be/);
  const { evaluations } = await (await fetch(`${await page.gameUrl()}/analysis?limit=3`)).json();
  const signs = await page.locator(".sign").allTextContents();
  assert.deepEqual(
    evaluations.map(({ cell }) => signs[cell]),
    ["1", "2", "3"],
  );
  assert.equal(signs.join("").length, 3);
});

test("hints say what must be blocked, on a small board and by name on a large one", async (t) => {
  const small = await visitGame(t, { mode: "local", moves: [0, 4, 1] });
  await small.press("Hints");
  await small.sees("X threatens to win at the marked cell. Block it.");
  assert.match(await small.locator(".warning").getAttribute("aria-label"), /^Row 1, column 3/);

  const large = await visitGame(t, { ...LARGE, moves: "h8 g8 i8 a1 j8 a15 k8" }, PHONE);
  await large.press("Hints");
  await large.sees("X threatens to win at l8. Block it.");
  await large.button("l8: empty, must be blocked").waitFor();
  assert.equal(await large.text(".sign:not(:empty)"), "!");
});

test("a winning line is shown as numbered marks, and playing them wins", async (t) => {
  const page = await visitGame(t, { ...LARGE, moves: "h8 a1 i8 a15 j8 o1" });
  await page.press("Hints");
  await page.sees("X can win within 2 moves.");
  await page.press("Show a winning line");
  const signs = await page.locator(".sign").allTextContents();
  const line = ["1", "2", "3"].map((sign) => signs.indexOf(sign));
  const marks = await Promise.all(line.map((cell) => page.cell(cell).getAttribute("data-mark")));
  assert.deepEqual(marks, ["X", "O", "X"]);
  await page.playAll(...line);
  await page.sees("X wins");
  assert.equal(await page.locator(".foreseen").count(), 0);
});

test("where all but a few moves lose, hints say that the player must defend, and where", async (t) => {
  const page = await visitGame(t, { ...LARGE, moves: "h8 h9 i8 g9 j7 i9" });
  await page.press("Hints");
  await page.matches("#message", /^X must defend at (f9 or j9|j9 or f9). Every other move loses.$/);
  const marked = await page
    .locator(".warning")
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  assert.deepEqual(
    marked.map((label) => label.replace(/ \d$/, "")),
    ["f9: empty, defence", "j9: empty, defence"],
  );

  const small = await visitGame(t, { mode: "local", moves: [0] });
  await small.press("Hints");
  await small.sees("O must defend at the marked cell.");
  assert.match(await small.locator(".warning").getAttribute("aria-label"), /^Row 2, column 2/);
});

test("on an empty large board, hints start at the centre and call nobody ahead", async (t) => {
  const page = await visitGame(t, LARGE);
  await page.press("Hints");
  await page.says("#message", "There is nothing to judge yet.");
  await page.button("h8: empty, choice 1").waitFor();
});

test("advice goes with the move, however slow the reply and the next advice are", async (t) => {
  const page = await visitGame(t, { moves: [0, 4, 8, 2] });
  await page.press("Hints");
  await page.sees("Block it");
  const advice = async () => [
    await page.text("#message"),
    await page.locator(".caption:not(:empty)").count(),
  ];
  const reply = new Promise((resolve) => page.route("**/moves", resolve));
  const nextAdvice = new Promise((resolve) => page.route("**/analysis?*", resolve));
  await page.playAll(6);
  await reply;
  assert.deepEqual(await advice(), ["", 0]);
  await (await reply).continue();
  await page.holds(6);
  assert.deepEqual(await advice(), ["", 0]);
  await (await nextAdvice).continue();
  await page.says("#message", "X can win now.");
});
