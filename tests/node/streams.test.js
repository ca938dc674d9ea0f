// The libraries that read a stream where `EventSource` does not.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fetchEventSource } from "@microsoft/fetch-event-source";
import { run, startServer } from "./server.js";

async function watchWithHttpx(t, url) {
  const { child } = await run(t, "python3", ["clients/watch.py", url]);
  const events = [];
  const lines = createInterface(child.stdout).on("line", (event) => events.push(event));
  const ended = once(lines, "close");
  await Promise.race([once(lines, "line"), ended]);
  return { events, ended };
}

async function watchWithFetch(url) {
  // The library is written for a page.
  Object.assign(globalThis, { window: globalThis, document: new EventTarget() });
  const events = [];
  let ended;
  await new Promise((heard) => {
    ended = fetchEventSource(url, { onmessage: ({ event }) => heard(events.push(event)) });
  });
  return { events, ended };
}

test("httpx-sse and fetch-event-source make no event of an idle stream's comment", async (t) => {
  const { url } = await startServer(t);
  const created = await fetch(`${url}/v1/games`, { method: "POST" });
  const game = url + created.headers.get("Location");
  const watchers = [
    await watchWithHttpx(t, `${game}/events`),
    await watchWithFetch(`${game}/events`),
  ];

  // This stream is the last to open, so the others have had their comment before it.
  const { body } = await fetch(`${game}/events`);
  for await (const text of body.pipeThrough(new TextDecoderStream())) if (/^:/m.test(text)) break;
  await fetch(game, { method: "DELETE" });

  for (const { events, ended } of watchers) {
    await ended;
    assert.deepEqual(events, ["game", "gone"]);
  }
});
