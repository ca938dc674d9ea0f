import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { firstVisit, meet, PHONE, test, visit, visitGame } from "./support.js";

const SMALL_WINDOW = { viewport: PHONE.viewport };

/** From now on, lists each change that the page asks of the server, by the end of its path. */
function recordChanges(page) {
  const changes = [];
  page.on("request", (request) => {
    const isChange = request.method() !== "GET" && !/analysis$|presence$/.test(request.url());
    if (isChange) changes.push(request.url().split("/").at(-1));
  });
  return changes;
}

for (const [hand, options] of Object.entries({ finger: PHONE, mouse: SMALL_WINDOW })) {
  test(`with a ${hand}, the second half of a double tap does nothing`, async (t) => {
    const page = await firstVisit(t, options);
    const changes = recordChanges(page);
    await page.choose({ mode: "local" });
    // This puts the button where the board will be once the page has scrolled to the top.
    await page.evaluate(() => {
      document.body.style.paddingBottom = "100vh";
      document.querySelector("#start").scrollIntoView({ block: "center" });
    });
    await page.doubleTap("Start new game", () => page.sees("X to move"));
    await page.playAll(0);
    await page.holds(1);
    await page.doubleTap("Restart", () => page.sees("Start this round again?"));
    await page.doubleTap("Yes, restart", () => page.sees("Round 2"));
    await page.playAll(0);
    await page.press("Set up a position");
    await page.doubleTap("Cancel", () => page.sees("O to move"));
    assert.equal(await page.button("Hints").getAttribute("aria-pressed"), "false");
    await page.press("Resign", "Yes, resign");
    await page.doubleTap("Review", () => page.sees("Move 1 of 1"));
    await page.doubleTap("Done", () => page.sees("X wins"));
    await page.doubleTap("Play again", () => page.sees("Round 3"));
    assert.deepEqual(changes, ["games", "moves", "restart", "moves", "resign", "restart"]);
  });

  test(`with a ${hand}, a double tap on Undo or Hints acts once, and on Back twice`, async (t) => {
    const page = await visitGame(t, { mode: "local", moves: [0, 1, 4, 8] }, options);
    const changes = recordChanges(page);
    await page.doubleTap("Undo", () => page.holds(3));
    await page.doubleTap("Hints", () => page.sees("is the best move"));
    assert.equal(await page.button("Hints").getAttribute("aria-pressed"), "true");
    await page.press("Resign", "Yes, resign", "Review");
    assert.deepEqual(changes, ["undo", "resign"]);
    await page.sees("the losing move");
    await page.doubleTap("Back", () => page.sees("Move 1 of 3"));
    await page.says("#status", "The start");
  });

  test(`with a ${hand}, a double tap on Join plays no mark`, async (t) => {
    const host = await firstVisit(t);
    await host.start({ mode: "online", first: "O" });
    const guest = await visit(host.url(), options);
    const changes = recordChanges(guest);
    await guest.doubleTap("Join", () => guest.sees("Your move"));
    await guest.playAll(0);
    await host.button("Row 1, column 1: O").waitFor();
    assert.deepEqual(changes, ["join", "moves"]);
  });
}

test("a button that changes while it is held down is not pressed", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url);
  await host.playAll(0);
  const { x, y, height } = await host.button("Leave").boundingBox();
  await host.mouse.move(x + 20, y + height / 2);
  await host.mouse.down();
  await guest.press("Resign", "Yes, resign");
  await host.button("Review").waitFor();
  await host.mouse.up();
  assert.equal(await host.text("#status"), "You win");
});

test("holding Enter on Start new game plays no mark, and two presses make one game", async (t) => {
  const page = await firstVisit(t);
  const changes = recordChanges(page);
  await page.button("Start new game").focus();
  await page.changeGame(() => page.keyboard.down("Enter"));
  await page.locator(".cell:focus").waitFor();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  const pressTwice = (button) => [button.click(), button.click()];
  await page.changeGame(() => page.button("Start new game").evaluate(pressTwice));
  assert.deepEqual(changes, ["games", "games"]);
});
