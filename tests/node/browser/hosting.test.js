import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { startNginx, startRedis, startServer } from "../server.js";
import { meet, playToWin, test, visit } from "./support.js";

const TYPES = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };

/** Holds back the reads that stand in for a silent stream, so that only events can bring news. */
const relyOnEvents = (page) => page.route(/games\/[\w-]+$/, () => {});

/** Answers the page's address behind an nginx that serves `/ttt/` and nothing else. */
async function startBehindPrefix(t, strips) {
  const { url } = await startServer(t, strips ? [] : ["--base-path", "/ttt"]);
  const locations = `location /ttt/ { proxy_pass ${url}${strips ? "/" : ""}; proxy_http_version 1.1; }
    location / { return 404; }`;
  return `${await startNginx(t, locations)}/ttt/`;
}

test("the page plays from a second origin once its one setting is changed", async (t) => {
  let api;
  const site = createServer((request, response) => {
    const name = basename(request.url) || "index.html";
    const text = readFileSync(`../../examples/web/${name}`, "utf8");
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "text/javascript");
    response.end(name === "config.js" ? text.replace('API = "."', `API = "${api.url}"`) : text);
  }).listen(0, "127.0.0.1");
  await once(site, "listening");
  t.after(() => site.close());
  const origin = `http://127.0.0.1:${site.address().port}`;
  api = await startServer(t, ["--cors-origin", origin]);

  const [host, guest] = await meet(origin);
  await host.playAll(4);
  await guest.button("Row 2, column 2: X").waitFor();
  const exposed = await guest.evaluate(async (url) => {
    const { headers } = await fetch(`${url}/v1/games`, { method: "POST" });
    return [headers.get("ETag"), headers.has("Location"), headers.has("Date")];
  }, api.url);
  assert.deepEqual(exposed, ['"1"', true, true]);
});

for (const strips of [true, false]) {
  const proxy = `a proxy that ${strips ? "strips" : "keeps"} a path prefix`;

  test(`the page and its events work behind ${proxy}`, async (t) => {
    const address = await startBehindPrefix(t, strips);
    const [host, guest] = await meet(address);
    await Promise.all([host, guest].map(relyOnEvents));
    await playToWin(host, guest);
    await guest.sees("You lose");
    await host.press("Set up a position");
    assert.ok((await host.getByLabel("Share this puzzle").inputValue()).startsWith(`${address}#`));
  });

  test(`behind ${proxy}, Swagger UI sends a request with nothing from outside`, async (t) => {
    const address = await startBehindPrefix(t, strips);
    const page = await visit(address);
    await page.sees("Your move");
    await page.getByRole("link", { name: "API docs" }).click();
    await page.getByText("Create a game", { exact: true }).click();
    await page.press("Try it out", "Execute");
    await page.locator(".live-responses-table").getByText("201", { exact: true }).waitFor();
    assert.equal(await page.text(".request-url pre"), `${address}v1/games`);
  });
}

test("two players on two replicas that share a Redis play to a rematch", async (t) => {
  const flags = ["--store", await startRedis(t)];
  const first = await startServer(t, flags);
  const second = await startServer(t, flags);
  const host = await visit(first.url);
  await host.start({ mode: "online" }, "Ana");
  const guest = await visit(host.url().replace(first.url, second.url));
  await guest.join("Ben");
  await Promise.all([host, guest].map(relyOnEvents));
  await playToWin(host, guest);
  await guest.press("Rematch");
  await host.says("#message", "Ben wants a rematch.");
  await host.press("Rematch");
  await guest.sees("Your move");
});

test("at /docs, the first example game takes each example move", async (t) => {
  const page = await visit(`${(await startServer(t)).url}/docs`);
  const open = async (path) => {
    const operation = page.locator(`.opblock-post:has([data-path="${path}"])`);
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    return operation;
  };
  const execute = async (operation) => {
    const answered = page.waitForResponse((response) => response.request().method() === "POST");
    await operation.getByRole("button", { name: "Execute" }).click();
    return answered;
  };
  const create = await open("/v1/games");
  const move = await open("/v1/games/{id}/moves");
  const examples = move.locator(".opblock-section-request-body .examples-select select");
  const names = await examples.locator("option").allTextContents();
  assert.ok(names.length >= 2);
  for (const label of names) {
    const { id } = await (await execute(create)).json();
    await move.getByPlaceholder("id", { exact: true }).fill(id);
    await examples.selectOption({ label });
    assert.equal((await execute(move)).status(), 200, label);
  }
});
