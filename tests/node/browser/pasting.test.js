import assert from "node:assert/strict";
import { firstVisit, PHONE, test } from "./support.js";

const failedRequests = true;

test("a large game's moves are copied by name, and pasted as the same game", async (t) => {
  const page = await firstVisit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  for (const [first, text] of Object.entries({ X: "h8 a1 o15", O: "O: h8 a1 o15" })) {
    await page.start({ mode: "local", size: "15x15x5", first });
    await page.playAll(112, 210, 14);
    await page.holds(3);
    await page.press("Copy");
    await page.sees("Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);
    const { board } = await page.game();

    await page.choose({ first: first === "X" ? "O" : "X" });
    await page.press("Paste a game");
    await page.changeGame(() => page.paste(text, "Play on"));
    assert.deepEqual((await page.game()).board, board);
  }
  const edge = (cell, part) =>
    page
      .cell(cell)
      .evaluate((each, which) => getComputedStyle(each.parentNode, which).content, part);
  assert.match(await edge(0, "::before"), /^"15"/);
  assert.match(await edge(224, "::after"), /^"o"/);
});

test("pasting is found on a phone's first screen, and takes a record of several lines", async (t) => {
  const page = await firstVisit(t, PHONE);
  const isInView = async (target) => {
    const { y, height } = await target.boundingBox();
    return y >= 0 && y + height <= PHONE.viewport.height;
  };
  assert.ok(await isInView(page.button("Paste a game")));
  await page.press("Paste a game");
  assert.ok(await isInView(page.locator("#pasted-moves:focus")));
  const exported = '[GameType "61,15"]\n\n1. c3 d5 2. f4 white 3. -- e4 0-1';
  await page.paste(exported, "Review");
  await page.sees("Move 4 of 4");
  assert.equal(await page.text("#paste-rules"), "15×15 · 5 in a row wins");
});

test("a fault in pasted moves is named", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.press("Paste a game");
  for (const button of ["Play on", "Review"]) {
    await page.paste("h8 i9 h8", button);
    await page.matches("#notice", /^Move 3\b.*h8.*already/);
    await page.paste("h8 i9 j10 z3", button);
    await page.matches("#notice", /^Move 4\b.*z3/);
    await page.paste("h8 i9 oops", button);
    await page.matches("#notice", /oops/);
    assert.doesNotMatch(await page.text("#notice"), /`|array/);
  }
  await page.press("OK");
  await page.says("#notice", "");
  assert.equal(await page.locator("#paste :focus").count(), 1);
  assert.equal(await page.locator(".cell").count(), 9);
});

test("a paste that holds no game, or too much, says so", async (t) => {
  const page = await firstVisit(t);
  await page.press("Paste a game");
  for (const [text, fault] of [
    ["   ", /^There are no moves/],
    ["h8 ".repeat(6000), /^That is too long/],
    ["1-0", /^There are no moves/],
    ['[Event "a1"]\n*', /^There are no moves/],
  ]) {
    for (const button of ["Play on", "Review"]) {
      await page.paste(text, button);
      await page.matches("#notice", fault);
      await page.press("OK");
    }
  }
});

test("a record in which play goes on after six in a row names exactly five as the cause", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.press("Paste a game");
  const sixInARow = "1. a8 a1 2. b8 c1 3. c8 e1 4. e8 g1 5. f8 i1 6. d8 k1";
  await page.paste("1. a8 a1 2. b8 c1 3. c8 e1 4. d8 g1 5. e8 i1", "Review");
  await page.matches("#notice", /^Move 10\b.*over/);
  for (const button of ["Play on", "Review"]) {
    await page.paste(`[GameType "61,15"]\n\n${sixInARow} 0-1`, button);
    await page.matches("#notice", /exactly five/);
    await page.press("OK");
  }
  await page.choose({ size: "15x15x5", exact: true });
  await page.paste(sixInARow, "Review");
  await page.sees(/Move \d+ of 12/);
});

test("a record that ends before the line does opens where the loser lost, and says who won", async (t) => {
  const page = await firstVisit(t);
  await page.press("Paste a game");
  const moves = "1. h8 a1 2. i8 a3 3. j8 c13 4. o1 g8 5. o15 d13 6. m1 e13 7. a15 f13";
  // This review takes seconds, and is the same for each ending.
  let review;
  await page.route("**/review?*", async (route) => {
    review ??= route.fetch().then((response) => response.json());
    await route.fulfill({ json: await review });
  });
  for (const [ending, result] of [
    ["", "Not finished"],
    ["resign", "O won"],
    ["0-1", "O won"],
  ]) {
    await page.changeGame(() => page.paste(`${moves} ${ending}`, "Review"));
    await page.matches(
      "#message",
      /^(This was the losing move by X|After this, O can force a win)/,
    );
    await page.button(/: X, mistake$/).waitFor();
    await page.says("#goal", `You are X · Round 1 · ${result}`);
  }
  await page.press("Done");
  await page.says("#status", "O won");
});

test("moves that fit the chosen board are played on it, and the panel leaves a puzzle alone", async (t) => {
  const page = await firstVisit(t);
  await page.press("Set up a position");
  await page.playAll(0, 4);
  await page.press("Paste a game");
  await page.locator("#pasted-moves").fill("h8");
  await page.says("#paste-rules", "15×15 · 5 in a row wins");
  await page.holds(2);
  assert.equal(await page.locator(".cell").count(), 9);
  await page.paste("b2 b3 a3 c1 a1 c3 a2", "Play on");
  await page.sees("You win");
  assert.equal(await page.locator(".cell").count(), 9);
});

test("a pasted game keeps the chosen opponent and level, and its review opens again", async (t) => {
  const page = await firstVisit(t);
  await page.choose({ difficulty: "easy" });
  await page.press("Paste a game");
  await page.paste("1. H8 i9\t2. h9", "Review");
  await page.sees("Move 3 of 3");
  await page.press("Done");
  await page.says("#status", "Your move");
  const { moves, mode, difficulty } = await page.game();
  assert.deepEqual([moves, mode, difficulty], [[112, 98, 97], "computer", "easy"]);

  await page.reload();
  await page.press("Review the moves so far", "Back");
  await page.changeGame(() => page.press("Play on from here"));
  await page.holds(2);
  assert.equal((await page.game()).difficulty, "easy");

  await page.choose({ player: "X" });
  await page.press("Paste a game");
  await page.changeGame(() => page.paste("h8 i9 h9", "Play on"));
  await page.holds(4);
  assert.equal((await page.game()).difficulty, "easy");

  await page.choose({ mode: "local" });
  await page.changeGame(() => page.paste("h8 i9", "Review"));
  await page.changeGame(() => page.press("Play on from here"));
  assert.equal((await page.game()).mode, "local");
});
