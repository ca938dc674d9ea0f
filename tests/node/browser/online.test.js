import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../server.js";
import { visit } from "./support.js";

test("two browsers play online, through reloads, to a rematch, with a watcher", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const host = await visit((await startServer(t)).url, { permissions });
  await host.start({ mode: "online" });
  await host.button("Copy").click();
  await host.sees("Copied");
  const invitation = await host.evaluate(() => navigator.clipboard.readText());
  await host.reload();
  await host.sees("Waiting for an opponent");

  const guest = await visit(invitation);
  await guest.sees("You are O");
  const watcher = await visit(invitation);
  await watcher.sees("You are watching");
  await host.playAll(0);
  await guest.playAll(3);
  await host.playAll(1);
  await guest.reload();
  await guest.playAll(4);
  await host.playAll(2);
  await Promise.all([host.sees("You win"), guest.sees("You lose"), watcher.sees("X wins")]);

  await guest.button("Rematch").click();
  await host.sees("O wants a rematch");
  await host.button("Rematch").click();
  await guest.sees("Your move");
  assert.equal(await guest.locator("#score-X").innerText(), "1");

  await host.button("Resign").click();
  await guest.sees("You win by resignation");
  await Promise.all([host, guest].map((page) => page.button("Rematch").click()));
  await watcher.sees("Round 3");
  for (const page of [host, guest, watcher]) await page.leave();
});
