import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { firstVisit, PHONE, test, visit } from "./support.js";

const failedRequests = true;

test("a position is set up, shared as a puzzle, played on and returned to", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.press("Set up a position");
  await page.playAll(0, 1, 2);
  await page.sees("nobody may have won yet");
  assert.equal(await page.button("Copy").count(), 0);
  assert.ok(await page.button("Play").isDisabled());
  // One tap is X, two are O, and three empty the cell.
  await page.playAll(2, 2, 3, 3, 4, 4);
  await page.press("Let O start");
  const link = await page.getByLabel("Share this puzzle").inputValue();
  assert.equal(new URL(link).hash, "#puzzle=XX-/OO-/---&win=3&first=O");

  await page.changeGame(() => page.press("Play"));
  await page.playAll(5);
  await page.sees("You win");
  await page.press("Play again");
  await page.holds(4);
  assert.equal(await page.getByLabel("Share this puzzle").inputValue(), link);

  const friend = await visit(`${link}.`);
  await friend.sees("You are O");
  await friend.playAll(8);
  await friend.sees("You lose");
  assert.notEqual((await friend.game()).id, (await page.game()).id);
  await friend.press("Review");
  await friend.says("#status", "Move 1 of 2");
  await friend.button("Row 2, column 3: empty, better move").waitFor();
  await friend.press("Back");
  await friend.holds(4);
});

test("setting up starts from the game on show, and Cancel returns to it", async (t) => {
  const page = await firstVisit(t);
  await page.playAll(0);
  await page.holds(2);
  await page.press("Set up a position");
  await page.playAll(8);
  await page.holds(3);
  await page.press("Clear");
  await page.holds(0);
  await page.choose({ size: "5x5x4" });
  assert.equal(await page.locator(".cell").count(), 25);
  await page.press("Cancel");
  await page.holds(2);
  assert.ok(await page.getByRole("radio", { name: "3×3" }).isChecked());
});

test("a puzzle may have any shape, and an impossible one is refused", async (t) => {
  const { url } = await startServer(t);
  const page = await visit(`${url}/#puzzle=XXX-/----/OO--&win=4&first=X`, { failedRequests });
  await page.holds(5);
  assert.ok(await page.getByRole("radio", { name: "3×4 4 in a row" }).isChecked());
  await page.playAll(3);
  await page.press("Play again");
  await page.sees("Round 2");

  await page.goto(`${url}/#puzzle=XXX/OO-/---&win=3&first=O`);
  await page.sees("This link is broken");
  await page.press("New game");
  await page.sees("Your move");
});

test("a puzzle's link is the game that was set up, even once an app has escaped it", async (t) => {
  const page = await firstVisit(t, PHONE);
  await page.press("Set up a position");
  await page.choose({ size: "15x15x5", exact: true, player: "O", difficulty: "easy", clock: 60 });
  await page.playAll(112);
  const link = new URL(await page.getByLabel("Share this puzzle").inputValue());
  link.hash = encodeURIComponent(link.hash.slice(1));
  const friend = await visit(link.href);
  await friend.holds(2);
  const { player, first, difficulty, exact, clock, start_board } = await friend.game();
  const options = [player, first, difficulty, exact, clock.move_seconds, start_board[112]];
  assert.deepEqual(options, ["O", "X", "easy", true, 60, "X"]);
});

test("a draft survives a reload, Back and Clear", async (t) => {
  const page = await firstVisit(t);
  await page.press("Set up a position");
  await page.playAll(0);
  await page.choose({ size: "4x4x4", difficulty: "easy" });
  await page.playAll(1, 5);
  await page.reload();
  await page.holds(2);
  assert.equal(await page.chosen("difficulty"), "Easy");
  await page.press("Clear");
  await page.holds(0);
  await page.press("Restore your draft");
  await page.holds(2);

  await page.goBack();
  await page.sees("Your move");
  await page.press("Set up a position", "Restore your draft");
  await page.button("Row 2, column 2: X").waitFor();
  assert.equal(await page.locator(".cell").count(), 16);
});

test("a puzzle's address gives each visitor an attempt of their own, with no hints", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.press("Hints");
  const link = new URL("#puzzle=X--/-O-/---&win=3&first=X", page.url()).href;
  await page.goto(link);
  await page.holds(2);
  assert.equal(await page.button("Hints").getAttribute("aria-pressed"), "false");
  await page.playAll(8);
  await page.holds(4);
  await page.reload();
  await page.holds(4);
  assert.equal(page.url(), link);
  await (await visit(page.url())).holds(2);

  await fetch(await page.gameUrl(), { method: "DELETE" });
  await page.reload();
  await page.press("Try again");
  await page.holds(2);
});

test("setting up keeps the form's choices, and each size keeps its draft", async (t) => {
  const { url } = await startServer(t);
  const page = await visit(`${url}/#puzzle=XX--/----/O---&win=4&first=O`);
  await page.holds(3);
  await page.choose({ size: "15x15x5", difficulty: "easy" });
  await page.press("Set up a position");
  await page.playAll(112);
  await page.holds(1);
  assert.equal(await page.locator(".cell").count(), 225);
  await page.choose({ size: "3x4x4" });
  await page.playAll(0, 1);
  await page.choose({ size: "5x5x4" });
  await page.holds(0);
  await page.choose({ size: "3x4x4" });
  await page.holds(2);

  await page.choose({ size: "4x4x4" });
  await page.reload();
  await page.sees("4 in a row wins");
  assert.equal(await page.locator(".cell").count(), 16);
  await page.choose({ size: "15x15x5" });
  await page.button("h8: X").waitFor();
  assert.equal(await page.chosen("difficulty"), "Easy");
});

test("a reload shows what the editor had on show, and not an older draft", async (t) => {
  const page = await firstVisit(t);
  await page.playAll(0);
  await page.holds(2);
  await page.press("Set up a position");
  await page.playAll(6, 8);
  await page.press("Cancel", "Set up a position");
  await page.reload();
  await page.sees("Tap a cell for X");
  await page.holds(2);
  await page.press("Clear");
  await page.reload();
  await page.sees("Tap a cell for X");
  await page.holds(0);
  await page.press("Restore your draft");
  await page.holds(4);
});

test("a puzzle that is shared while Online is chosen can be solved by whoever opens it", async (t) => {
  const page = await firstVisit(t);
  await page.press("Set up a position");
  await page.choose({ mode: "online", player: "O" });
  await page.playAll(0, 1);
  const link = await page.getByLabel("Share this puzzle").inputValue();
  for (const address of [link, link.replace("&win", "&mode=online&win")]) {
    const friend = await visit(address);
    await friend.playAll(2);
    await friend.sees("You win");
  }
});
