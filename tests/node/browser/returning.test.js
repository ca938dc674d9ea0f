import assert from "node:assert/strict";
import { startServer } from "../server.js";
import { firstVisit, meet, PHONE, test, visit } from "./support.js";

const failedRequests = true;
const TO_BEN = /^Return to your game with .Ben.$/;

const joinAs = (name, gameUrl) =>
  fetch(`${gameUrl}/join`, { method: "POST", body: JSON.stringify({ name }) });

test("an invitation that was walked away from stays on offer, to host and guest", async (t) => {
  const host = await firstVisit(t);
  await host.start({ mode: "online" }, "Ana");
  const invitation = host.url();
  await host.goBack();
  await host.playAll(0);
  await host.holds(2);
  await host.goto(new URL("/", invitation).href);
  await host.press("Return to your invitation");
  await host.sees("Waiting for a friend");

  const guest = await visit(new URL("/", invitation).href);
  await guest.sees("Your move");
  await guest.goto(invitation);
  await guest.sees("You are invited");
  await guest.goBack();
  await guest.playAll(0);
  await guest.holds(2);
  await guest.press(/^Return to the invitation from .Ana.$/);
  await guest.join();
  await host.sees("Your move");
});

test("a host hears that the friend has joined, in another game, the editor or the form", async (t) => {
  const host = await firstVisit(t, PHONE);
  await host.start({ mode: "online" });
  const game = await host.gameUrl();
  await host.goBack();
  await host.sees("Your move");
  await host.press("Set up a position");
  await joinAs("Ben", game);
  await host.says("#summons p", "Ben has joined.");
  await host.isTitled("Ben has joined.");
  await host.press("Cancel");
  await host.sees("Your move");
  await host.press("Go to the game");
  await host.says("#side-O .name", "Ben");
  assert.equal(await host.text("#summons"), "");

  await host.changeGame(() => host.press("Start new game", "Yes, leave"));
  await host.sees("Waiting for a friend");
  await host.button("Start new game").scrollIntoViewIfNeeded();
  await joinAs("Cy", await host.gameUrl());
  await host.says("#message", "Cy has joined.");
  assert.equal(await host.evaluate("scrollY"), 0);
});

test("whoever asked for a rematch and went elsewhere hears that it has begun", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url);
  await host.press("Resign", "Yes, resign", "Rematch");
  await guest.sees("wants a rematch");
  await host.goBack();
  await guest.press("Rematch");
  await host.says("#summons p", "Ben has agreed to the rematch.");
});

test("a round is offered by its opponent's name, and over a live one only with a question", async (t) => {
  const [host, guest] = await meet((await startServer(t)).url, {}, { clock: 0 });
  await host.goBack();
  await host.button(TO_BEN).waitFor();
  await host.start({ mode: "online" });
  await joinAs("Cy", await host.gameUrl());
  await host.says("#side-O .name", "Cy");
  await host.press(TO_BEN);
  await host.sees("Go to the other game?");
  await host.press("No, stay");
  assert.equal(await host.text("#side-O .name"), "Cy");
  await host.press(TO_BEN, "Yes, go");
  await host.says("#side-O .name", "Ben");

  await host.press("Dismiss");
  await host.says("#offers", "");
  await host.goBack();
  await host.button(TO_BEN).waitFor();
  await guest.press("Leave", "Yes, leave");
  await host.says("#offers", "");
});

test("a game that has gone, or an invitation that was taken or left, is not offered", async (t) => {
  const host = await firstVisit(t, { failedRequests });
  await host.start({ mode: "online" });
  const game = await host.gameUrl();
  const slow = await visit(host.url());
  const unwilling = await visit(host.url());
  await unwilling.changeGame(() => unwilling.press("Leave"));
  assert.equal(await unwilling.text("#offers"), "");
  await slow.start({ mode: "computer" });
  await slow.button("Return to the invitation").waitFor();
  await joinAs("Ben", game);
  await slow.says("#offers", "");

  await host.changeGame(() => host.press("Start new game", "Yes, leave"));
  await host.goto(new URL("/", game).href);
  await host.press("Return to your invitation");
  await host.sees("Waiting for a friend");
  const invitation = await host.gameUrl();
  const token = await host.evaluate(() => localStorage[`tictactoe.seat.${location.hash.slice(1)}`]);
  await host.goBack();
  await host.button("Return to your invitation").waitFor();
  await fetch(invitation, { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });
  await host.says("#offers", "");
});
