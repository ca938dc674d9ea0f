import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test as nodeTest } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "../server.js";
import { PATIENCE_MS } from "./patience.js";
import { player } from "./player.js";

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({
  // The shell draws no window around a page, and so opens one much sooner.
  executablePath:
    process.env.CHROMIUM ?? String(execFileSync("which", ["chromium-headless-shell"])).trim(),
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
export async function visit(url, { failedRequests = false, prepare, waitUntil, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  return openTab(context, url, { failedRequests, prepare, waitUntil });
}

export async function openTab(context, url, { failedRequests, prepare, waitUntil } = {}) {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    // Two players' requests can always cross, which the server answers with a 412.
    const allowed = failedRequests ? /^Failed to load resource/ : /^Failed to load resource.* 412 /;
    const isAllowed = allowed.test(message.text());
    if (message.type() === "error" && !isAllowed) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (/^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
  });
  await prepare?.(page);
  await page.goto(url, { waitUntil });
  return Object.assign(page, player(page, await page.evaluate("navigator.maxTouchPoints > 0")));
}

/** The page of a server of its own, with its first game on show. */
export async function firstVisit(t, options, flags) {
  const page = await visit((await startServer(t, flags)).url, options);
  await page.sees("Your move");
  return page;
}

/** Ana, who is X, invites Ben. Each page is opened with `options`. */
export async function meet(url, options, choices) {
  const host = await visit(url, options);
  await host.start({ mode: "online", ...choices }, "Ana");
  const guest = await visit(host.url(), options);
  await guest.join("Ben");
  await host.sees("Your move");
  return [host, guest];
}

/** X takes the top row. */
export async function playToWin(x, o) {
  for (const [turn, cell] of [0, 3, 1, 4, 2].entries()) await (turn % 2 ? o : x).playAll(cell);
}

/** Answers a request as a server that has no room for it does. */
export const refuse = (status, code, seconds) => (route) =>
  route.fulfill({ status, headers: { "Retry-After": String(seconds) }, json: { code } });

/** Prepares a page so that its timed games take seconds, and not minutes. */
export const shortenClock = (limits) => (page) =>
  page.route("**/games", (route) => {
    const asked = route.request().postDataJSON();
    return route.continue({ postData: { ...asked, ...(asked.move_seconds && limits) } });
  });

/** Lets a request through, and loses its answer. */
export const loseAnswer = (route) => route.fetch().then(() => route.abort());

/** Opens a game that was created over the API. */
export async function visitGame(t, body, options) {
  const { url } = await startServer(t);
  const created = await fetch(`${url}/v1/games`, { method: "POST", body: JSON.stringify(body) });
  assert.equal(created.status, 201);
  const page = await visit(`${url}/#${(await created.json()).id}`, options);
  await page.sees("Round 1");
  return page;
}

/** Has the server tell a page that a side is away, which spares a test the wait. */
export async function seemsAway(page, side, seconds = 30) {
  await page.route("**/presence", async (route) => {
    const [answer] = await Promise.allSettled([route.fetch().then((response) => response.json())]);
    // The page was closed in the meantime.
    if (answer.status === "rejected") return;
    answer.value.away_seconds[side] = seconds;
    await route.fulfill({ json: answer.value });
  });
  // A tab that comes into view asks at once.
  await page.setHidden(false);
  await page.sees("seems to be away");
}

/** From now on, notes what a screen reader would say. Answers a function that gives what is new. */
export async function listen(page) {
  await page.evaluate(() => {
    window.heard = [];
    const isSpoken = (node) =>
      node instanceof Text && !node.parentElement?.closest("[aria-live=off]");
    const listener = new MutationObserver((changes) => {
      const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
      heard.push(...added.filter(isSpoken).map(({ data }) => data.trim()));
    });
    for (const region of document.querySelectorAll(
      "[role=status], [role=alert], [aria-live=polite]",
    )) {
      listener.observe(region, { childList: true, subtree: true });
    }
  });
  return async () => (await page.evaluate("heard.splice(0)")).join(" ");
}
