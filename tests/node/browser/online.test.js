import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { startServer } from "../server.js";
import { firstVisit, meet, openTab, playToWin, shortenClock, test, visit } from "./support.js";

const failedRequests = true;

test("an invitation asks before it takes the seat, and the game survives reloads", async (t) => {
  const host = await firstVisit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await host.press("Hints");
  await host.start({ mode: "online" }, "Ana");
  await host.press("Copy");
  await host.sees("Copied");
  const invitation = await host.evaluate(() => navigator.clipboard.readText());
  await host.reload();
  await host.sees("Waiting for a friend");

  const hostsPhone = await visit(`${invitation})`);
  await host.says("#card-text", "The game and its clock start when your friend joins.");
  await hostsPhone.says(
    "#card-text",
    "Ana invites you to play, with a minute a move. The clock starts when you join.",
  );
  const guest = await visit(`${invitation}.`);
  await guest.join("Ben");
  await hostsPhone.sees("You are watching");
  await host.says("#side-O .name", "Ben");

  await host.playAll(0);
  await guest.reload();
  await guest.playAll(3);
  await host.holds(2);
  for (const page of [host, guest, hostsPhone]) assert.equal(await page.button("Hints").count(), 0);
  assert.equal(await host.locator(".caption:not(:empty)").count(), 0);
  assert.deepEqual((await guest.game()).names, { X: "Ana", O: "Ben" });
});

test("a rematch is asked for, withdrawn, declined and agreed, and all are told", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, { failedRequests });
  const watcher = await visit(host.url());
  await watcher.says("#status", "Ana to move");
  await playToWin(host, guest);
  await Promise.all([
    host.sees("You win"),
    guest.sees("You lose"),
    watcher.says("#status", "Ana wins"),
  ]);

  const guestsOtherTab = await openTab(guest.context(), guest.url());
  await guest.button("Rematch").dblclick();
  await guestsOtherTab.sees("to agree to a rematch");
  await guest.says("#message", "Waiting for Ana to agree to a rematch.");
  await host.says("#message", "Ben wants a rematch.");
  await watcher.says("#message", "Ben wants a rematch.");
  assert.match(await watcher.text("#goal"), /You are watching/);
  assert.match(await host.text("#goal"), /You are X/);
  assert.match(await host.title(), /^.Ben. wants a rematch/);
  await guest.press("Withdraw");
  for (const page of [guest, guestsOtherTab]) await page.says("#message", "The rematch is off.");
  await host.says("#message", "Ben no longer wants a rematch.");

  await guest.press("Rematch");
  await host.press("Decline");
  await guest.says("#message", "Ana declined the rematch.");
  await Promise.all([host, guest].map((page) => page.press("Rematch")));
  await guest.sees("Your move");
  await watcher.sees("Round 2");
  assert.equal(await guest.text("#side-X .score"), "1");
});

test("the clock counts down on both sides by the server's time, and ends the round", async (t) => {
  const { url } = await startServer(t);
  const anHourFast = (page) => page.clock.setFixedTime(Date.now() + 3_600_000);
  const host = await visit(url, { prepare: shortenClock({ move_seconds: 5 }) });
  await host.start({ mode: "online" });
  const guest = await visit(host.url(), { prepare: anHourFast });
  await guest.join();
  assert.match(await guest.text("#side-X .clock"), /^(3:00|2:[45]\d)$/);
  assert.equal(await guest.text("#side-O .clock"), "0:05");

  await host.playAll(4);
  const counting = (page) => page.locator("#side-O .clock", { hasText: /0:0[1-4]/ }).waitFor();
  await Promise.all([host, guest].map(counting));
  await host.says("#message", "Your friend ran out of time.");
  await guest.says("#message", "You ran out of time.");
  assert.equal(await host.text("#status"), "You win");
});

test("a name is cleaned and is only ever text, and a game can have no clock", async (t) => {
  const name = "<img src=x> שלום 🦊";
  const host = await firstVisit(t);
  await host.start({ mode: "online", clock: 0 }, `\u202a${name}\u202c\u200e`);
  const guest = await visit(host.url());
  await guest.sees("invites you to play");
  const sentence = await guest.locator("#card-text").textContent();
  assert.equal(sentence, `\u2068${name}\u2069 invites you to play, with no clock.`);
  assert.equal(await guest.text("#side-X bdi"), name);
  assert.equal(await guest.text("#side-X .clock"), "");
  await host.reload();
  await host.sees("Waiting for a friend");
  assert.equal(await host.chosen("clock"), "No clock");
});

test("a resignation counts although the opponent's move lands first", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url);
  await guest.route("**/resign", async (route) => {
    await host.playAll(4);
    await guest.holds(1);
    await route.continue();
  });
  await guest.press("Resign", "Yes, resign");
  await host.says("#message", "Ben resigned.");
  await guest.sees("You lose");
});

test("nothing of a rematch stays on a game that is gone", async (t) => {
  const server = await startServer(t);
  const [host] = await meet(server.url, { failedRequests });
  await host.press("Resign", "Yes, resign", "Rematch");
  await host.sees("to agree to a rematch");
  await server.stop();
  await startServer(t, [], server.port);
  await host.sees("This game is gone");
  assert.doesNotMatch(await host.text("main"), /rematch|connection/i);
});

test("play goes on when a proxy holds the streams open and passes nothing", async (t) => {
  const { url } = await startServer(t);
  let isMuted = false;
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    const onward = request(url + incoming.url, { method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
      if (!incoming.url.endsWith("/events")) return answer.pipe(outgoing);
      answer.on("data", (chunk) => isMuted || outgoing.write(chunk));
    });
    incoming.pipe(onward).on("error", () => outgoing.destroy());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => proxy.close());

  // The host's stream falls silent after a good start, and the guest's says nothing at all.
  const [host, guest] = await meet(`http://127.0.0.1:${proxy.address().port}`);
  isMuted = true;
  await guest.reload();
  await host.playAll(0);
  await guest.playAll(4);
  await host.holds(2);
});

test("a hidden tab's title says that the friend has joined", async (t) => {
  const host = await firstVisit(t);
  await host.start({ mode: "online", clock: 0 });
  await host.setHidden(true);
  await fetch(`${await host.gameUrl()}/join`, { method: "POST" });
  await host.isTitled("Your friend has joined. Your move.");
  await Promise.all([host.waitForRequest("**/events"), host.setHidden(false)]);
});

test("with storage blocked, there is a warning, and a reload keeps the seat", async (t) => {
  const block = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  const prepare = (page) => page.addInitScript(block);
  const [host, guest] = await meet((await startServer(t)).url, { prepare });
  for (const page of [host, guest]) {
    await page.reload();
    await page.sees("Keep this tab open");
  }
  await host.playAll(0);
  await guest.playAll(4);
  await host.holds(2);
});

test("whoever asks for a seat second is told, and watches", async (t) => {
  const host = await firstVisit(t);
  await host.start({ mode: "online" });
  const late = await visit(host.url(), { failedRequests });
  const beatToIt = async (route) => {
    await fetch(`${await host.gameUrl()}/join`, { method: "POST" });
    await route.continue();
  };
  await late.route("**/join", beatToIt, { times: 1 });
  await late.press("Join");
  await late.says("#notice", "Someone else took the seat first.");
  await late.reload();
  await late.sees("You are watching");
});

test("an invitation has one name field, and its name survives a failed join", async (t) => {
  const host = await firstVisit(t);
  await host.start({ mode: "online" }, "Ana");
  const guest = await visit(host.url(), { failedRequests });
  await guest.route("**/join", (route) => route.abort());
  await guest.sees("You are invited");
  await guest.getByRole("textbox", { name: "Your name" }).fill("Ben");
  await guest.keyboard.press("Enter");
  await guest.sees("No connection");
  await guest.unrouteAll();
  await guest.reload();
  await host.says("#side-O .name", "Ben");
});

test("a guest's second tab gets the seat that the first one took", async (t) => {
  const host = await firstVisit(t);
  await host.start({ mode: "online" });
  const first = await visit(host.url());
  const second = await openTab(first.context(), host.url());
  await second.sees("You are invited");
  await first.join();
  await host.playAll(0);
  await second.playAll(4);
  await first.holds(2);
});

test("once a seat is taken, the name field says that it is for the next game", async (t) => {
  const host = await firstVisit(t);
  await host.choose({ mode: "online" });
  assert.equal(await host.text("#host label"), "Your name (optional)");
  await host.start({});
  await host.says("#host label", "Your name, for the next game");
});

test("an online game from pasted moves shows the time that its first move has", async (t) => {
  const host = await firstVisit(t);
  await host.choose({ mode: "online" });
  await host.press("Paste a game");
  await host.changeGame(() => host.paste("h8 i9 h9", "Play on"));
  await host.says("#side-O .clock", "3:00");
  await fetch(`${await host.gameUrl()}/join`, { method: "POST" });
  await host.matches("#side-O .clock", /^2:[45]\d$/);
  assert.equal(await host.text("#side-X .clock"), "1:00");
});
