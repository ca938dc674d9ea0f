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
  await small.sees("X threatens to win at the red cell. Block it.");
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
  await page.matches(
    "#message",
    /^O has an open three at g9, h9 and i9. X must defend at (f9 or j9|j9 or f9). Every other move loses.$/,
  );
  const marked = await page
    .locator(".warning")
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  assert.deepEqual(
    marked.map((label) => label.replace(/ \d$/, "")),
    ["f9: empty, defence", "j9: empty, defence"],
  );

  const small = await visitGame(t, { mode: "local", moves: [0] });
  await small.press("Hints");
  await small.sees("O must play at the red cell.");
  assert.match(await small.locator(".warning").getAttribute("aria-label"), /^Row 2, column 2/);
});

/** Opens hints on a position of five in a row. */
async function hintsAfter(t, moves) {
  const page = await visitGame(t, { ...LARGE, moves });
  await page.press("Hints");
  await page.sees("Best:");
  return page;
}

/** The names of the cells that a selector finds. */
const cellsWith = (page, selector) =>
  page
    .locator(`.cell${selector}`)
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(":")[0]).sort());

test("an open three is named and shown to a player who is winning, and to one who is lost", async (t) => {
  const winning = await hintsAfter(t, "h9 g8 i8 f9 h10 e10");
  await winning.matches(
    "#message",
    /^X can win within \d+ moves. O has an open three at e10, f9 and g8/,
  );
  assert.deepEqual(await cellsWith(winning, ".threat"), ["e10", "f9", "g8"]);

  const lost = await hintsAfter(t, "h8 g7 g8 f8 h7 h6 e9 f9 g6 f7 f10 i7 f11 f5 f6 g5");
  await lost.matches(
    "#message",
    /^O can force a win. O has an open three at i7, h6 and g5. Block at /,
  );
  assert.deepEqual(await cellsWith(lost, ".threat"), ["g5", "h6", "i7"]);
  assert.deepEqual(await cellsWith(lost, ".warning"), ["f4", "j8"]);
  assert.equal(await lost.text("#tip"), "! is where to block. The ringed marks are the threat.");
});

test("no cell is called a defence where the board shows no threat", async (t) => {
  const page = await hintsAfter(t, "i8 h8 h9 g8 g10 f11 i9");
  assert.doesNotMatch(await page.text("#remarks"), /defen[cd]|block/i);
  assert.deepEqual(await cellsWith(page, ".warning"), []);
});

test("where a player can win now, no slower win is marked", async (t) => {
  const page = await hintsAfter(t, "c8 a1 d8 a15 e8 o15 g8 o1 h8 m3");
  await page.says("#message", "X can win now.");
  assert.deepEqual(await cellsWith(page, ":has(.sign:not(:empty))"), ["f8"]);
});

test("the tip explains what is on the board, and nothing else", async (t) => {
  const page = await hintsAfter(t, "h8 i7 i8 j8 i9 h6");
  assert.ok((await cellsWith(page, ".warning")).length > 0);
  const tip =
    "1 is the best move. A red number blocks the threat. The ringed marks are the threat.";
  assert.equal(await page.text("#tip"), tip);
});

test("on a small phone, the captions at 5×5 are large enough to read, and keep to their cells", async (t) => {
  const position = { mode: "local", rows: 5, win_length: 4, moves: [12, 0, 7, 24, 11] };
  const page = await visitGame(t, position, PHONE);
  await page.press("Hints");
  await page.sees("Lose in");
  const captions = await page.locator(".caption:not(:empty)").evaluateAll((all) =>
    all.map((caption) => {
      const words = new Range();
      words.selectNodeContents(caption);
      const fits = words.getBoundingClientRect().width <= caption.parentNode.offsetWidth;
      return `${getComputedStyle(caption).fontSize} ${fits}`;
    }),
  );
  assert.deepEqual(new Set(captions), new Set(["12px true"]));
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
  await page.says("#message", "X can win now. O threatens to win at the red cell. Win first.");
});
