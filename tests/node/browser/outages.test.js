// The server's own trouble costs the player nothing.

import assert from "node:assert/strict";
import { scratchFolder, startServer } from "../server.js";
import { becomes } from "./patience.js";
import { meet, shortenClock, test } from "./support.js";

const failedRequests = true;

/** A server that can be killed, and started again with its games. */
async function startDurableServer(t) {
  const flags = ["--store", `sqlite:${scratchFolder(t)}/games.db`];
  const server = await startServer(t, flags);
  return { ...server, startAgain: () => startServer(t, flags, server.port) };
}

test("after an outage the page counts down to the new deadline, and a waiting move is played", async (t) => {
  const server = await startDurableServer(t);
  const options = { failedRequests, prepare: shortenClock({ move_seconds: 12 }) };
  const [host, guest] = await meet(server.url, options);
  const [otherHost, otherGuest] = await meet(server.url, options);
  await Promise.all([host.playAll(0), otherHost.playAll(0)]);
  await Promise.all([guest.holds(1), otherGuest.holds(1)]);
  const deadline = Date.parse((await otherGuest.game()).clock.deadline);
  await server.stop();
  await otherGuest.playAll(4);
  await guest.says("#side-O .clock", "0:00");
  await becomes(() => Date.now() > deadline + 1000, true);

  await server.startAgain();
  await Promise.all(
    [host, guest].map((page) => page.matches("#side-O .clock", /^0:(0[3-9]|1\d)$/)),
  );
  await guest.playAll(4);
  await Promise.all([host.holds(2), otherHost.holds(2)]);
  await otherGuest.says("#notice", "");
});

test("a player who went before a restart is away after it", async (t) => {
  const server = await startDurableServer(t);
  const [host, guest] = await meet(server.url, { failedRequests }, { clock: 0 });
  const presence = `${await host.gameUrl()}/presence`;
  await becomes(async () => (await (await fetch(presence)).json()).away_seconds.O !== null, true);
  await guest.close();
  await server.stop();
  await host.sees("No connection");
  // Spares the test the 15 seconds that the page allows. A seat that the server forgot stays null.
  await host.route("**/presence", async (route) => {
    const [answer] = await Promise.allSettled([route.fetch().then((response) => response.json())]);
    if (answer.status === "rejected") return route.abort();
    const { away_seconds } = answer.value;
    if (away_seconds.O !== null) away_seconds.O += 15;
    await route.fulfill({ json: answer.value });
  });
  await server.startAgain();
  await host.matches("#message", /Ben seems to be away/);
});

test("a move that gets no response is given up, and sent again before the clock runs out", async (t) => {
  const prepare = shortenClock({ move_seconds: 12 });
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests, prepare });
  await host.playAll(0);
  await guest.route("**/moves", () => {}, { times: 1 });
  await guest.playAll(4);
  await host.holds(2);
  assert.equal((await host.game()).status, "in_progress");
});
