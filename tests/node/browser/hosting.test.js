import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname } from "node:path";
import { test } from "node:test";
import { startServer } from "../server.js";
import { visit } from "./support.js";

const TYPES = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };

test("the page plays from a second origin once its one setting is changed", async (t) => {
  let api;
  const site = createServer((request, response) => {
    const name = basename(request.url) || "index.html";
    const text = readFileSync(`../../examples/web/${name}`, "utf8");
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "text/javascript");
    response.end(name === "config.js" ? text.replace('API = ""', `API = "${api.url}"`) : text);
  }).listen(0, "127.0.0.1");
  await once(site, "listening");
  t.after(() => site.close());
  const origin = `http://127.0.0.1:${site.address().port}`;
  api = await startServer(t, ["--cors-origin", origin]);

  const host = await visit(origin);
  await host.start({ mode: "online" });
  const guest = await visit(host.url());
  await host.playAll(4);
  await guest.button("Row 2, column 2: X").waitFor();
  const exposed = await guest.evaluate(async (url) => {
    const response = await fetch(`${url}/v1/games`, { method: "POST" });
    return [response.headers.get("ETag"), response.headers.has("Location")];
  }, api.url);
  assert.deepEqual(exposed, ['"1"', true]);
  for (const page of [host, guest]) await page.leave();
});

test("a lost connection is said plainly, and play resumes when the server is back", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/tictactoe-`);
  t.after(() => rmSync(folder, { recursive: true }));
  const flags = ["--store", `sqlite:${folder}/games.db`];
  const server = await startServer(t, flags);
  const page = await visit(server.url, { failedRequests: true });
  await page.playAll(0);
  await page.holds(2);

  await server.stop();
  await page.sees("The connection is lost");
  await startServer(t, flags, server.port);
  await page.getByText("The connection is lost").waitFor({ state: "hidden" });
  await page.playAll(1);
  await page.holds(4);
  await page.leave();
});

test("a game that expired, or that a restart lost, is said to be gone", async (t) => {
  const server = await startServer(t, ["--game-ttl", "3s"]);
  const page = await visit(server.url, { failedRequests: true });
  await page.sees("has expired");
  await page.reload();
  await page.sees("has expired");
  await page.button("New game").click();
  await page.playAll(0);
  await page.holds(2);

  await server.stop();
  await startServer(t, [], server.port);
  await page.sees("has expired");
  await page.button("New game").click();
  await page.sees("Your move");
  await page.leave();
});

test("Swagger UI renders and sends a request with nothing from outside", async (t) => {
  const page = await visit(`${(await startServer(t)).url}/docs`);
  await page.getByText("Create a game", { exact: true }).click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").getByText("201", { exact: true }).waitFor();
  await page.leave();
});
