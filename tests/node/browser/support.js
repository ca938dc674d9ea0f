import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test as nodeTest } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { startServer } from "../server.js";

const PATIENCE_MS = 15_000;

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(() => browser.close());

let faults = [];

/**
 * A test that also fails if a page logs an error, or asks anything of another machine. A failed
 * request counts as an error unless the page was opened with `failedRequests`.
 */
export function test(name, body) {
  nodeTest(name, async (t) => {
    faults = [];
    try {
      await body(t);
      assert.deepEqual(faults, []);
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
    }
  });
}

/** Opens a page in a browser context of its own. `prepare` gets the page before it loads. */
export async function visit(url, { failedRequests = false, prepare, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    const isAllowed = failedRequests && message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isAllowed) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (/^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
  });
  await prepare?.(page);
  await page.goto(url);
  return Object.assign(page, player(page));
}

/** The page of a server of its own, with its first game on show. */
export async function firstVisit(t, options, flags) {
  const page = await visit((await startServer(t, flags)).url, options);
  await page.sees("Your move");
  return page;
}

/** Ana, who is X, invites Ben. Each page is opened with `options`. */
export async function meet(url, options) {
  const host = await visit(url, options);
  await host.start({ mode: "online" }, "Ana");
  const guest = await visit(host.url(), options);
  await guest.join("Ben");
  await host.sees("Your move");
  return [host, guest];
}

/** X takes the top row. */
export async function playToWin(x, o) {
  for (const [turn, cell] of [0, 3, 1, 4, 2].entries()) await (turn % 2 ? o : x).playAll(cell);
}

/** Waits until `read` answers what is wanted, and fails with what it answered last. */
export async function becomes(read, wanted) {
  const deadline = Date.now() + PATIENCE_MS;
  let latest = await read();
  while (latest !== wanted && Date.now() < deadline) latest = await sleep(25).then(read);
  assert.equal(latest, wanted);
}

/** Answers a request as a server that has no room for it does. */
export const refuse = (status, code, seconds) => (route) =>
  route.fulfill({ status, headers: { "Retry-After": String(seconds) }, json: { code } });

function player(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const cell = (number) => page.locator(".cell").nth(number);
  // Without the invisible isolates around a name.
  const text = async (selector) =>
    (await page.locator(selector).innerText()).replace(/[\u2068\u2069]/g, "");
  const gameUrl = () => new URL(`v1/games/${new URL(page.url()).hash.slice(1)}`, page.url());
  const sees = (words) => page.getByText(words).filter({ visible: true }).first().waitFor();
  const press = async (...names) => {
    for (const name of names) await button(name).click();
  };
  const choose = async (choices) => {
    for (const [name, value] of Object.entries(choices)) {
      await page.locator(`[name=${name}][value="${value}"]`).first().check();
    }
  };
  /** Does something that ends in another game, and waits for that game. */
  const changeGame = async (deed) => {
    await page.waitForURL(/#[\da-f-]{36}$/);
    const before = page.url();
    await deed();
    await page.waitForURL((address) => address.href !== before);
  };
  return {
    ...{ button, cell, text, gameUrl, sees, press, choose, changeGame },
    says: (selector, wanted) => becomes(() => text(selector), wanted),
    holds: (count) => becomes(() => page.locator(".taken").count(), count),
    game: async () => (await fetch(gameUrl())).json(),
    async playAll(...cells) {
      for (const number of cells) await cell(number).click();
    },
    start: (choices, name) =>
      changeGame(async () => {
        await choose(choices);
        if (name) await page.locator("#host-name").fill(name);
        await press("Start new game");
      }),
    async join(name = "") {
      await page.locator("#guest-name").fill(name);
      await press("Join");
      await sees(/You are [XO]/);
    },
    /** A headless browser's tabs are never hidden, so the page is only told that it is. */
    setHidden: (value) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value),
  };
}
