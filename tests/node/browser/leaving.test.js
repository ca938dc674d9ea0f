import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { firstVisit, meet, PHONE, shortenClock, test, visit } from "./support.js";

const failedRequests = true;

test("leaving says what it costs, and leaves nobody waiting", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  await host.press("Leave");
  await host.sees("Leaving counts as resigning");
  await host.press("No, stay");
  await guest.changeGame(() => guest.press("Leave", "Yes, leave"));
  await guest.says("#side-O .name", "Computer");
  await guest.lists();
  await host.says("#message", "Ben resigned. Ben has left.");

  await host.changeGame(() => host.press("Start new game"));
  await guest.goto(host.url());
  await guest.sees("You are invited");
  await host.press("Cancel the invitation");
  await host.sees("Your invitation will stop working");
  await host.changeGame(() => host.press("Yes, cancel"));
  await host.lists();
  await guest.sees("This game is gone");
});

test("whoever waits for a rematch is told that the opponent has left", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, PHONE);
  await host.press("Resign", "Yes, resign", "Rematch");
  await guest.sees("wants a rematch");
  await guest.press("Leave", "Yes, leave");
  await host.says("#message", "You resigned. Ben has left.");
  assert.equal(await host.button("Rematch").count(), 0);
});

test("if the opener of a timed round has gone, the one who stayed wins on time", async (t) => {
  const host = await firstVisit(t, { prepare: shortenClock({ first_move_seconds: 2 }) });
  await host.start({ mode: "online" }, "Ana");
  const guest = await visit(host.url());
  await host.close();
  await guest.join();
  await guest.says("#message", "Ana ran out of time.");
  assert.equal(await guest.text("#status"), "You win");
});

test("with no clock, leaving on the opponent's turn tells them, and is for good", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, {}, { clock: 0 });
  await host.playAll(0);
  await host.says("#status", "Ben to move");
  await host.changeGame(() => host.press("Leave", "Yes, leave"));
  await guest.says("#message", "Ana resigned. Ana has left.");
  await host.start({ mode: "online" });
  await host.lists();
});

test("a rematch that is declined before its retry stays declined", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  await host.press("Resign", "Yes, resign");
  await host.sees("You lose");
  // With no news from the server, only the retry can tell the host what happened.
  await host.route(/games\/[\w-]+(\/events)?$/, () => {});
  await host.reload();
  const declineThenLose = async (route) => {
    await route.fetch();
    await guest.press("Decline");
    await guest.sees("The rematch is off");
    await route.abort();
  };
  await host.route("**/restart", declineThenLose, { times: 1 });
  await host.press("Rematch");
  await host.says("#message", "You resigned. Ben declined the rematch.");
  assert.equal(await host.text("#notice"), "");
  assert.equal((await host.game()).restart_requested_by, null);
});

test("a rematch that is declined while the asker's page is closed is said to be", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url);
  const address = host.url();
  await host.press("Resign", "Yes, resign", "Rematch");
  await guest.sees("wants a rematch");
  await host.goto("about:blank");
  await guest.press("Decline");
  await guest.sees("The rematch is off");
  await host.goto(address);
  await host.says("#message", "You resigned. Ben declined the rematch.");
});

test("two requests for a rematch that cross start the next round", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  await host.press("Resign", "Yes, resign");
  const letGuestAskFirst = async (route) => {
    await guest.press("Rematch");
    await guest.sees("to agree to a rematch");
    await route.continue();
  };
  await host.route("**/restart", letGuestAskFirst, { times: 1 });
  await host.press("Rematch");
  await Promise.all([host, guest].map((page) => page.sees("Round 2")));
});
