import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { becomes, PATIENCE_MS } from "./patience.js";
import { firstVisit, listen, meet, openTab, PHONE, seemsAway, test, visit } from "./support.js";

/** The page takes up to this long to call an opponent away. */
const AWAY_MS = 20_000;

const isToldOfAbsence = (page) =>
  becomes(
    async () => /seems to be away/.test(await page.text("#message")),
    true,
    AWAY_MS + PATIENCE_MS,
  );

test("whoever stays is told that the other is away, in every phase, until they are back", async (t) => {
  // One test, so that the absences are waited for together.
  const { url } = await startServer(t);
  const [inRound, leavesInRound] = await meet(url, {}, { clock: 0 });
  const watcher = await visit(inRound.url());
  const [afterRound, leavesAfterRound] = await meet(url);
  await leavesAfterRound.press("Resign", "Yes, resign");
  const [asker, asked] = await meet(url);
  await asker.press("Resign", "Yes, resign", "Rematch");
  await asked.sees("wants a rematch");
  await Promise.all([leavesInRound.close(), leavesAfterRound.close(), asker.goBack()]);

  await Promise.all([inRound, watcher, afterRound, asked].map(isToldOfAbsence));
  for (const page of [inRound, watcher]) {
    // The watcher would also be told of Ana, whose page has been open and idle all along.
    assert.match(
      await page.text("#message"),
      /^(Ben has joined. )?Ben seems to be away. Last seen \d+ seconds ago.$/,
    );
  }
  assert.match(await afterRound.text("#message"), /^Ben resigned. Ben seems to be away/);
  assert.match(await asked.text("#message"), /^Ana resigned. Ana wants a rematch. Ana seems to be/);
  await afterRound.press("Rematch");
  await afterRound.matches("#message", /to agree to a rematch. Ben seems to be away/);

  await openTab(leavesInRound.context(), inRound.url());
  await asker.press(/^Return to your game with .Ben.$/);
  await watcher.says("#message", "");
  await asked.says("#message", "Ana resigned. Ana wants a rematch.");
});

test("an idle online page keeps making the presence call, and no other", async (t) => {
  const host = await firstVisit(t, { prepare: (page) => page.clock.install() });
  await host.start({ mode: "online" });
  const requests = [];
  const nextCall = async () => {
    await Promise.all([host.waitForResponse("**/presence"), host.clock.runFor(5000)]);
    await host.evaluate("new Promise(requestIdleCallback)");
  };
  await nextCall();
  host.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await nextCall();
  await nextCall();
  assert.deepEqual(new Set(requests), new Set([`POST ${await host.gameUrl()}/presence`]));
});

test("a game whose opponent is away is closed without a loss, and is not offered again", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, PHONE, { clock: 0 });
  const game = await host.gameUrl();
  assert.equal(await host.button("Close").count(), 0);
  await seemsAway(host, "O", 200);
  await host.sees("Last seen 3 minutes ago");
  await host.press("Leave");
  await host.sees("To go without a loss, choose Close");
  await host.press("No, stay");
  await host.changeGame(() => host.press("Close", "Yes, close"));
  assert.equal(await host.text("#offers"), "");
  assert.equal(await host.evaluate(() => localStorage.getItem("tictactoe.games")), "[]");
  const { status, left } = await (await fetch(game)).json();
  assert.deepEqual([status, left], ["in_progress", undefined]);
  assert.equal(await guest.text("#status"), "Ana to move");
});

test("a game cannot be closed on the user's own clock, which would lose it", async (t) => {
  const [host] = await meet((await startServer(t)).url);
  const game = await host.gameUrl();
  await seemsAway(host, "O");
  assert.equal(await host.button("Close").count(), 0);
  await host.playAll(4);
  await host.button("Close").waitFor();
  await host.changeGame(() => host.press("Start new game", "Yes, close"));
  assert.equal((await (await fetch(game)).json()).status, "in_progress");
});

test("a screen reader hears of an absence once, and not of how long it has been", async (t) => {
  const [host] = await meet((await startServer(t)).url);
  const heard = await listen(host);
  await seemsAway(host, "O", 40);
  assert.equal(await heard(), "\u2068Ben\u2069 seems to be away.");
  await host.sees("Last seen 40 seconds ago");
});
