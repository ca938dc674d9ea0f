// Draws and takebacks by agreement.

import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { withoutIsolates } from "./player.js";
import { listen, loseAnswer, meet, PHONE, test, visit, visitGame } from "./support.js";

const failedRequests = true;

/** Lets something happen between a page's next request to a path, and that request's arrival. */
const overtake = (page, path, deed) =>
  page.route(`**/${path}`, (route) => deed().then(() => route.continue()), { times: 1 });

test("two people at 15×15 agree a draw, each with one tap, and the rematch follows", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, PHONE, { size: "15x15x5" });
  const watcher = await visit(host.url());
  await host.press("Offer draw");
  await host.says("#draw-offer p", "Waiting for Ben to agree to a draw.");
  await watcher.says("#draw-offer", "Ana offers a draw.");
  await guest.isTitled("Ana offers a draw.");
  // It stands through its maker's move.
  await host.playAll(112, 112);
  await guest.holds(1);
  await guest.press("Accept the draw");
  for (const page of [host, guest, watcher]) {
    await page.says("#status", "It’s a draw");
    await page.says("#message", "The draw was agreed.");
    await page.says("#draws", "1");
    await page.says("#draw-offer", "");
  }
  await Promise.all([host, guest].map((page) => page.press("Rematch")));
  await guest.sees("Your move");
});

test("an offer is withdrawn, declined or played over, and each side is told which", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  await host.press("Offer draw");
  await guest.sees("offers a draw");
  await host.press("Withdraw the draw");
  await host.says("#message", "The draw is off.");
  await guest.says("#message", "Ana no longer offers a draw.");
  await host.press("Offer draw");
  await host.says("#notice", "You can ask that again after the next move.");

  await guest.press("Offer draw");
  await host.press("Decline the draw");
  await guest.says("#message", "Ana declined the draw.");
  await host.playAll(0);
  await host.press("Take back", "Offer draw");
  await guest.says("#takeback-offer p", "Ana asks to take a move back.");
  await guest.says("#draw-offer p", "Ana offers a draw.");
  await guest.playAll(4);
  await host.says("#message", "Ben declined the draw. Ben declined the takeback.");
});

test("a takeback needs a move of one's own, and goes back to before it", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url);
  await host.playAll(0);
  await guest.holds(1);
  assert.ok(await guest.button("Take back").isDisabled());
  await guest.playAll(4);
  await host.holds(2);
  await host.press("Take back");
  await guest.press("Accept the takeback");
  await host.says("#message", "Ben agreed to the takeback.");
  await Promise.all([host.holds(0), guest.holds(0)]);
  await host.playAll(8);
  await guest.holds(1);
});

for (const [device, viewport] of Object.entries({
  phone: PHONE.viewport,
  "short phone": { width: 320, height: 454 },
  "phone held sideways": { width: 568, height: 320 },
})) {
  test(`on a ${device}, an offer comes into view, and leaves the board, the aim and the focus alone`, async (t) => {
    const { url } = await startServer(t);
    const [host, guest] = await meet(url, { ...PHONE, viewport }, { size: "15x15x5" });
    await host.playAll(112);
    await host.evaluate("scrollTo(0, 0)");
    const state = async () => [
      await host.locator("#table").boundingBox(),
      await host.locator(".aimed:focus").getAttribute("aria-label"),
    ];
    const before = await state();
    await guest.press("Offer draw");
    await host.sees("offers a draw");
    assert.deepEqual(await state(), before);
    const { y, height } = await host.button("Accept the draw").boundingBox();
    assert.ok(y + height <= viewport.height, `${y + height}`);
    const [board, offer] = [before[0], await host.locator("#draw-offer").boundingBox()];
    assert.ok(offer.y >= board.y + board.height || offer.x >= board.x + board.width);
  });
}

test("a second offer leaves the buttons of the first where they are", async (t) => {
  const { url } = await startServer(t);
  const offers = { takeback: "Take back", draw: "Offer draw" };
  for (const [first, second] of [Object.keys(offers), Object.keys(offers).reverse()]) {
    const [host, guest] = await meet(url, PHONE);
    await host.playAll(0);
    await host.press(offers[first]);
    const before = await guest.button(`Accept the ${first}`).boundingBox();
    await host.press(offers[second]);
    await guest.button(`Accept the ${second}`).waitFor();
    const after = await guest.button(`Accept the ${first}`).boundingBox();
    assert.ok(Math.abs(after.y - before.y) < 4, `${before.y} became ${after.y}`);
  }
});

test("an offer is made and answered with the keyboard, and a screen reader hears of it once", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url);
  const keys = async (page, ...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await host.locator(".cell:focus").waitFor();
  const heard = await listen(guest);
  await keys(host, "Tab", "Tab", "Tab", "Enter");
  await guest.sees("offers a draw");
  assert.equal(withoutIsolates(await heard()), "Ana offers a draw.");
  assert.equal(await host.text(":focus"), "Offer draw");
  await guest.locator(".cell:focus").waitFor();
  await keys(guest, "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
  await host.sees("It’s a draw");
  await guest.locator(".cell:focus").waitFor();
});

test("a move is sent again by itself when only an offer came in between", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  const statuses = [];
  host.on(
    "response",
    (answer) => answer.url().endsWith("/moves") && statuses.push(answer.status()),
  );
  await overtake(host, "moves", async () => {
    await guest.press("Offer draw");
    await guest.sees("to agree to a draw");
  });
  await host.playAll(0);
  await guest.holds(1);
  await host.says("#status", "Ben to move");
  assert.equal(await host.text("#notice"), "");
  await guest.playAll(4);
  await host.holds(2);
  assert.deepEqual(statuses, [412, 200]);
});

test("offers that cross: two of a draw agree, but no takeback is granted and no offer made by mistake", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  const guestPresses = (button, words) => () => guest.press(button).then(() => guest.sees(words));
  await host.playAll(0);
  await guest.playAll(4);
  await host.holds(2);
  await overtake(host, "takeback", guestPresses("Take back", "to agree to a takeback"));
  await host.press("Take back");
  await host.sees("Too late");
  await overtake(host, "takeback", guestPresses("Withdraw the takeback", "takeback is off"));
  await host.press("OK", "Accept the takeback");
  await host.sees("Too late");
  const { moves, takeback_requested_by } = await host.game();
  assert.deepEqual([moves, takeback_requested_by], [[0, 4], undefined]);

  await overtake(host, "draw", guestPresses("Offer draw", "to agree to a draw"));
  await host.press("Offer draw");
  await guest.sees("The draw was agreed");
});

test("an offer and its acceptance count once when their answers are lost", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  await host.playAll(0);
  await host.says("#status", "Ben to move");
  for (const [page, button] of [
    [host, "Take back"],
    [guest, "Accept the takeback"],
  ]) {
    await page.route("**/takeback", loseAnswer, { times: 1 });
    const repeated = page.waitForResponse("**/takeback");
    await page.press(button);
    assert.equal((await repeated).status(), 412);
    await page.says("#notice", "");
  }
  const { moves, takeback_requested_by } = await host.game();
  assert.deepEqual([moves, takeback_requested_by], [[], undefined]);
});

test("at one device both are asked, and the computer agrees only once it cannot win", async (t) => {
  const local = await visitGame(t, { mode: "local", moves: [4] });
  await local.press("Offer draw", "Yes, draw");
  await local.says("#message", "The draw was agreed.");
  assert.ok(await local.button("Undo").isDisabled());

  const early = await visitGame(t, { moves: [0, 4] }, { failedRequests });
  await early.press("Offer draw");
  await early.says("#notice", "The computer declines the draw: it can still complete a line.");
  const late = await visitGame(t, { moves: [4, 0, 1, 7, 6, 2, 3, 5] });
  await late.press("Offer draw");
  await late.sees("It’s a draw");
});
