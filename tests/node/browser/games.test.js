// The user has games, one is on show, and the others can need them.

import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { becomes } from "./patience.js";
import {
  firstVisit,
  listen,
  meet,
  openTab,
  PHONE,
  playToWin,
  shortenClock,
  test,
  visit,
} from "./support.js";

const failedRequests = true;
const WITH_BEN = /^Your game with .Ben./;

const joinAs = (name, gameUrl) =>
  fetch(`${gameUrl}/join`, { method: "POST", body: JSON.stringify({ name }) });

test("an invitation stays open while its host plays the computer, who is there and is told", async (t) => {
  const host = await firstVisit(t, { ...PHONE, prepare: (page) => page.clock.install() });
  await host.start({ mode: "online" }, "Ana");
  const invitation = host.url();
  const game = await host.gameUrl();
  await host.start({ mode: "computer" });
  await host.playAll(0);
  await host.holds(2);
  const isSeatsCall = (answer) =>
    answer.url() === `${game}/presence` && answer.request().method() === "POST" && answer.ok();
  await Promise.all([host.waitForResponse(isSeatsCall), host.clock.runFor(5000)]);

  const guest = await visit(invitation);
  await guest.sees("You are invited");
  const heard = await listen(host);
  await guest.join("Ben");
  await host.isCalled("Ben has joined. Your move.");
  await host.matches("#banner .clock", /^[23]:\d\d$/);
  await host.isTitled("Ben has joined. Your move.");
  assert.equal(await heard(), "\u2068Ben\u2069 has joined. Your move.");
  assert.doesNotMatch(await guest.text("#message"), /away/);

  await host.press("Go to the game");
  await host.says("#message", "Ben has joined.");
  await host.isCalled("");
  await host.press(/^Your game with the computer/);
  await host.holds(2);
});

test("the tab in use tells of a join in another tab's game, and then both know that it was seen", async (t) => {
  const first = await firstVisit(t);
  await first.start({ mode: "online", first: "O" });
  await first.setHidden(true);
  const second = await openTab(first.context(), new URL("/", first.url()).href);
  await second.button(/^Your invitation/).waitFor();
  const guest = await visit(first.url());
  await guest.join("Ben");
  await second.isCalled("Ben has joined.");
  await first.isTitled("Ben has joined.");
  await second.press("Dismiss");
  await second.isCalled("");
  await first.isTitled("Ben to move");

  await guest.playAll(4);
  await second.isCalled("Your move against Ben.");
  await becomes(async () => /^[01]:\d\d Your move against .Ben/.test(await first.title()), true);
});

test("a clock that runs cannot be lost from sight, and neither can how it ended", async (t) => {
  const prepare = shortenClock({ move_seconds: 12 });
  const [host, guest] = await meet((await startServer(t)).url, { prepare });
  await host.playAll(0);
  await guest.holds(1);
  const heard = await listen(guest);
  await guest.press("Set up a position");
  await guest.isCalled("Your move against Ana.");
  await guest.holds(0);

  await guest.press("Cancel");
  await guest.start({ mode: "computer" });
  await guest.matches("#banner .clock", /^0:0\d$/);
  assert.equal(await guest.button("Dismiss").count(), 0);
  assert.equal(await guest.button(/^Remove/).count(), 0);
  await host.goBack();

  await guest.isCalled("You ran out of time against Ana.");
  await host.isCalled("Ben ran out of time. You win.");
  assert.equal((await heard()).match(/Your time is running out/g).length, 1);
  await guest.reload();
  await guest.isTitled("You ran out of time against Ana.");
  await guest.press("Dismiss");
  await guest.isTitled("Your move");
});

test("a clock against the computer is kept in view too", async (t) => {
  const page = await firstVisit(t, { prepare: shortenClock({ move_seconds: 6 }) });
  await page.start({ clock: 60 });
  await page.playAll(0);
  await page.holds(2);
  await page.goBack();
  await page.isCalled("Other game: Your move against the computer.");
  await page.isCalled("Other game: You ran out of time against the computer.");
});

test("a review on the user's own timed turn keeps the clock in view, and the end", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, PHONE);
  await playToWin(host, guest);
  await guest.press("Rematch", "Review");
  await host.press("Rematch");
  await guest.isCalled("Ana has agreed to the rematch. Your move.");
  await guest.press("Go to the game", "Review an earlier round");
  await guest.sees("the losing move");
  await guest.isCalled("Your move against Ana.");
  await guest.matches("#banner .clock", /^[23]:\d\d$/);
  await host.press("Resign", "Yes, resign");
  await guest.isCalled("Ana resigned. You win.");
  await guest.sees("the losing move");
});

const ELSEWHERE = {
  "another game": (page) => page.goBack(),
  "a hidden tab": (page) => page.setHidden(true),
};
for (const [place, goThere] of Object.entries(ELSEWHERE)) {
  test(`in ${place}, the user is told of each offer and answer, and of a departure`, async (t) => {
    const prepare = (page) => page.clock.install();
    const [host, guest] = await meet((await startServer(t)).url, { prepare }, { clock: 0 });
    const isTold = async (words) => {
      await becomes(() => host.clock.runFor(5000).then(() => host.text("#banner-text")), words);
      await host.isTitled(words);
    };
    const comeBack = async () => {
      if (place === "a hidden tab") await host.setHidden(false);
      else await host.press("Go to the game");
      await host.isCalled("");
    };
    const askAndGo = async (button, words) => {
      await host.press(button);
      await host.sees(words);
      await goThere(host);
    };
    await host.playAll(0);
    await askAndGo("Take back", "to agree to a takeback");
    await guest.press("Accept the takeback");
    await isTold("Ben agreed to the takeback. Your move.");
    await comeBack();
    await host.playAll(4);
    await askAndGo("Offer draw", "to agree to a draw");
    await guest.press("Decline the draw");
    await isTold("Ben declined the draw.");
    await guest.press("Offer draw");
    await isTold("Ben offers a draw.");
    await comeBack();
    await host.press("Accept the draw");
    await askAndGo("Rematch", "to agree to a rematch");
    await guest.press("Decline");
    await isTold("Ben declined the rematch.");
    await guest.press("Rematch");
    await isTold("Ben wants a rematch.");
    await guest.press("Leave", "Yes, leave");
    await isTold("Ben has left.");
  });
}

test("of several needs, the shortest clock comes first, and the list has them all", async (t) => {
  const host = await firstVisit(t, PHONE);
  const games = [];
  for (const clock of [60, 0, 60]) {
    await host.start({ mode: "online", clock });
    games.push(await host.gameUrl());
  }
  await host.start({ mode: "computer" });
  await joinAs("Ben", games[0]);
  await joinAs("Cy", games[1]);
  await host.button("+1 more").waitFor();
  await joinAs("Di", games[2]);
  await host.press("+2 more");
  await host.isCalled("Ben has joined. Your move.");
  await host.matches("#games :focus .state", /^Di has joined/);
  await host.matches("#games", /Di has joined.*Cy has joined.*Ben has joined/s);
});

test("two games against one opponent can be told apart", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, {}, { clock: 0 });
  await host.start({ size: "4x4x4" });
  await guest.goto(host.url());
  await guest.join("Ben");
  await guest.press("Leave", "Yes, leave");
  await host.says("#message", "Ben resigned. Ben has left.");
  await host.isCalled("Other game: Your move against Ben.");
  await host.matches(
    "#games",
    /^Your other games\s+Your game with Ben.*3×3 · Round 1 · Started \d/s,
  );
  assert.doesNotMatch(await host.text("#game"), /Your game/);
});

test("with no clock, the page says how long the opponent has not moved, and puts the game aside", async (t) => {
  const prepare = (page) => page.clock.install();
  const [host, guest] = await meet((await startServer(t)).url, { prepare }, { clock: 0 });
  await host.playAll(0);
  await host.says("#status", "Ben to move");
  const heard = await listen(host);
  await host.clock.fastForward("02:00");
  await guest.press("Offer draw");
  await host.press("Decline the draw");
  await host.clock.fastForward("01:10");
  await host.sees(/Ben. has not moved for 3 minutes/);
  assert.doesNotMatch(await heard(), /not moved/);

  await host.press("Leave");
  await host.sees("To go without a loss, put the game aside");
  await host.changeGame(() => host.press("No, stay", "Put this game aside"));
  await host.button(WITH_BEN).waitFor();
  await guest.playAll(4);
  await host.isCalled("Your move against Ben.");
  await host.press("Dismiss");
  await host.isCalled("");
  await host.press(WITH_BEN);
  await host.playAll(1);
  await guest.holds(3);
});

test("an invitation that was walked away from stays in the list, of host and guest", async (t) => {
  const host = await firstVisit(t);
  await host.start({ mode: "online" }, "Ana");
  const invitation = host.url();
  await host.goto(new URL("/", invitation).href);
  await host.press(/^Your invitation/);
  await host.sees("Waiting for a friend");
  await host.button("Start new game").scrollIntoViewIfNeeded();

  const guest = await visit(invitation);
  await guest.sees("You are invited");
  await guest.start({ mode: "computer" });
  await guest.press(/^The invitation from .Ana./);
  await guest.join();
  await host.says("#message", "Your friend has joined.");
  assert.equal(await host.evaluate("scrollY"), 0);
});

test("an invitation that was taken or left goes from the list, and a game that has gone says so", async (t) => {
  const server = await startServer(t);
  const host = await visit(server.url, { failedRequests });
  await host.start({ mode: "online" });
  const game = await host.gameUrl();
  const slow = await visit(host.url());
  const unwilling = await visit(host.url());
  await unwilling.changeGame(() => unwilling.press("Leave"));
  await unwilling.lists();
  await slow.start({ mode: "computer" });
  await slow.lists("An invitation");
  await joinAs("Ben", game);
  await slow.lists();
  await Promise.all([slow.close(), unwilling.close()]);

  await host.says("#side-O .name", "Ben");
  await host.press("Set up a position");
  await host.reload();
  await host.lists("Your game with Ben");
  await server.stop();
  await startServer(t, [], server.port);
  await host.isCalled("Your game with Ben is gone.");
  await host.press("Dismiss");
  await host.lists();
});

test("a game against the computer stays in the list until it is removed", async (t) => {
  const page = await firstVisit(t);
  await page.playAll(0);
  await page.holds(2);
  await page.start({ mode: "local" });
  await page.playAll(4);
  await page.holds(1);
  await page.start({});
  await page.goto(new URL("/", page.url()).href);
  await page.lists("Your game on this device", "Your game with the computer");
  await page.press(
    "Remove from the list: Your game on this device",
    /^Your game with the computer/,
  );
  await page.holds(2);
  await page.lists();
});
