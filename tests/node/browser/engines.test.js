// One whole online game in Firefox, and one in WebKit. The other tests run in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { freePort, listening, run, startServer } from "../server.js";
import { becomes, DOUBLE_TAP_MS } from "./patience.js";
import { withoutIsolates } from "./player.js";

const INVITATION = "Ana invites you to play, with a minute a move. The clock starts when you join.";

/** Each player has a browser, because a second window would hide the first. */
async function startFirefox(t) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? String(execFileSync("which", ["firefox-esr"])).trim(),
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  t.after(() => browser.close());
  const [page] = await browser.pages();
  return page;
}

/** Answers the few methods of a Puppeteer page that the test uses, over plain WebDriver. */
async function startWebKit(t) {
  let session;
  const send = (method, path, body) => webDriver(method, session + path, body);
  // First, so that the browser is closed while its driver still runs.
  t.after(() => session && send("DELETE", ""));
  const { child } = await run(t, "Xvfb", ["-displayfd", "1", "-nolisten", "unix"]);
  const display = String(await once(child.stdout, "data")).trim();
  const env = { ...process.env, DISPLAY: `:${display}`, NO_AT_BRIDGE: "1" };
  const port = await freePort();
  await listening(port, await run(t, "WebKitWebDriver", [`--port=${port}`], env));
  const sessions = `http://127.0.0.1:${port}/session`;
  session = `${sessions}/${(await webDriver("POST", sessions, { capabilities: {} })).sessionId}`;
  const onElement = async (value, deed, body) => {
    const found = await send("POST", "/element", { using: "css selector", value });
    await send("POST", `/element/${Object.values(found)[0]}/${deed}`, body);
  };
  return {
    goto: (url) => send("POST", "/url", { url }),
    reload: () => send("POST", "/refresh", {}),
    click: (selector) => onElement(selector, "click", {}),
    type: (selector, text) => onElement(selector, "value", { text }),
    evaluate: (code) => send("POST", "/execute/sync", { script: `return ${code}`, args: [] }),
  };
}

async function webDriver(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `${url}: ${value?.error}: ${value?.message}`);
  return value;
}

function says(page, selector, wanted) {
  const text = `document.querySelector("${selector}")?.textContent ?? ""`;
  const read = async () => withoutIsolates(await page.evaluate(text)).trim();
  return becomes(read, wanted);
}

/** Runs in the page. Answers the id of whatever is on top, at the middle of an element. */
function whatCovers(selector) {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2).id;
}

async function press(page, slot, label) {
  const selector = `#actions button:nth-child(${slot})`;
  await says(page, selector, label);
  await sleep(DOUBLE_TAP_MS);
  await page.click(selector);
}

for (const [engine, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`in ${engine}, two people play online, review, have a rematch, decline a draw and leave`, async (t) => {
    const host = await start(t);
    const guest = await start(t);
    const { url } = await startServer(t);
    await host.goto(url);
    await says(host, "#status", "Your move");
    await host.click("[name=mode][value=online]");
    await host.type("#host-name", "Ana");
    await host.click("#start");
    await says(host, "#status", "Waiting for a friend");
    await guest.goto(await host.evaluate("document.querySelector('#invitation-url').value"));
    await says(guest, "#card-text", INVITATION);
    await guest.type("#guest-name", "Ben");
    await guest.click("#join button");
    await says(guest, "#status", "Ana to move");
    await guest.reload();

    for (const [turn, place] of ["1 1", "2 1", "1 2", "2 2", "1 3"].entries()) {
      const [page, [row, column]] = [turn % 2 ? guest : host, place.split(" ")];
      await says(page, "#status", "Your move");
      await page.click(`[aria-label='Row ${row}, column ${column}: empty']`);
    }
    await says(host, "#status", "You win");
    await press(guest, 1, "Review");
    await says(guest, "#status", "Move 2 of 5");
    assert.equal(await guest.evaluate(`(${whatCovers})("#status")`), "status");
    await press(host, 4, "Rematch");
    await press(guest, 1, "Done");
    await says(guest, "#message", "Ana wants a rematch.");
    await press(guest, 4, "Rematch");
    await says(guest, "#status", "Your move");
    await press(guest, 3, "Offer draw");
    await says(host, "#draw-offer p", "Ben offers a draw.");
    await host.click("#draw-offer button");
    await says(guest, "#message", "Ana declined the draw.");
    await press(guest, 1, "Leave");
    await sleep(DOUBLE_TAP_MS);
    await guest.click("#yes");
    await says(host, "#message", "Ben resigned. Ben has left.");
    await says(host, "#side-X .score", "2");
  });
}
