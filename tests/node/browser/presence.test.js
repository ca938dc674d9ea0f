import assert from "node:assert/strict";
import { startServer } from "../server.js";
import {
  firstVisit,
  listen,
  meet,
  openTab,
  seemsAway,
  shortenClock,
  test,
  visit,
} from "./support.js";

const isToldOfAbsence = (page) => page.matches("#message", /seems to be away/);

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
  await Promise.all([leavesInRound.close(), leavesAfterRound.close(), asker.goto("about:blank")]);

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
  await asker.goBack();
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

/** Lets minutes pass on a page whose clock is installed. Answers the calls that it made in them. */
async function callsWithin(page, minutes) {
  await page.evaluate("calls.length = 0");
  for (let seconds = 0; seconds < minutes * 60; seconds += 5) {
    await page.clock.runFor(5000);
    await page.evaluate("Promise.all(answers.splice(0)).then(() => {})");
  }
  return page.evaluate("calls");
}

async function recordCalls(page) {
  await page.clock.install();
  await page.addInitScript(() => {
    const send = fetch;
    Object.assign(window, { calls: [], answers: [] });
    window.fetch = (url, options) => {
      calls.push(`${options.method} ${url.split("/").slice(3).join("/")}`);
      const response = send(url, options);
      answers.push(Promise.allSettled([response.then((each) => each.clone().text())]));
      return response;
    };
  });
}

test("a forgotten tab makes one call a minute for all its games, until it is looked at", async (t) => {
  const host = await firstVisit(t, { prepare: recordCalls });
  const games = [];
  for (const clock of [60, 0, 0]) {
    await host.start({ mode: "online", clock });
    games.push((await host.game()).id);
  }
  await host.setHidden(true);
  assert.ok((await callsWithin(host, 1)).length >= 18);
  await host.clock.fastForward("10:00");
  await callsWithin(host, 1);

  const calls = await callsWithin(host, 10);
  assert.ok(calls.length <= 11, String(calls));
  assert.deepEqual(new Set(calls), new Set(games.map((id) => `GET ${id}`)));
  assert.ok(calls.filter((call) => call.endsWith(games[0])).length >= 7);

  await host.setHidden(false);
  await host.setHidden(true);
  assert.ok((await callsWithin(host, 0.5)).includes(`POST ${games[1]}/presence`));
});

test("a tab in sight is forgotten after an hour, and a key wakes it", async (t) => {
  const host = await firstVisit(t, { prepare: recordCalls });
  await host.start({ mode: "online", clock: 0 });
  const { id } = await host.game();
  await host.clock.fastForward("55:00");
  assert.ok((await callsWithin(host, 0.5)).includes(`POST ${id}/presence`));
  await host.clock.fastForward("05:00");
  await callsWithin(host, 1);
  assert.deepEqual(await callsWithin(host, 3), Array(3).fill(`GET ${id}`));
  await Promise.all([host.waitForRequest("**/presence"), host.keyboard.press("Shift")]);
});

test("a forgotten tab wakes when a friend starts a clock", async (t) => {
  // The page's time will run ahead of the server's, and the first move must outlast that.
  const prepare = (page) =>
    recordCalls(page).then(() => shortenClock({ move_seconds: 3600 })(page));
  const host = await firstVisit(t, { prepare });
  await host.start({ mode: "online" });
  await host.setHidden(true);
  await host.clock.fastForward("11:00");
  await callsWithin(host, 0.5);
  await fetch(`${await host.gameUrl()}/join`, { method: "POST" });
  const calls = await callsWithin(host, 1.5);
  assert.match(await host.title(), /^\d+:\d\d Your friend has joined. Your move/);
  assert.ok(calls.filter((call) => call.endsWith("/presence")).length >= 4, String(calls));
});

test("a hidden tab asks nothing about a game that only the user can change", async (t) => {
  const page = await firstVisit(t, { prepare: recordCalls });
  await page.playAll(0);
  await page.holds(2);
  await page.setHidden(true);
  assert.deepEqual(await callsWithin(page, 2), []);
  await page.clock.fastForward("10:00");
  assert.deepEqual(await callsWithin(page, 2), []);
});

test("a screen reader hears of an absence once, and not of how long it has been", async (t) => {
  const [host] = await meet((await startServer(t)).url);
  const heard = await listen(host);
  await seemsAway(host, "O", 40);
  assert.equal(await heard(), "\u2068Ben\u2069 seems to be away.");
  await host.sees("Last seen 40 seconds ago");
});
