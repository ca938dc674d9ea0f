import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { firstVisit, meet, playToWin, refuse, test, visit } from "./support.js";

const failedRequests = true;

test("a position is set up, shared as a puzzle, played on and returned to", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.press("Set up a position");
  await page.playAll(0, 1, 2);
  await page.press("Play");
  await page.sees("nobody may have won yet");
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
  assert.notEqual(friend.url(), page.url());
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
  await page.sees("nobody may have won yet");
  await page.press("New game");
  await page.sees("Your move");
});

test("a review opens on the losing move, shows the better one, and steps", async (t) => {
  const page = await firstVisit(t, { failedRequests });
  await page.start({ mode: "local" });
  await page.playAll(0, 1, 4, 8, 6, 3, 2);
  await page.route("**/review", refuse(503, "engine_busy", 1), { times: 1 });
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
