import assert from "node:assert/strict";
import axe from "axe-core";
import { startServer } from "../server.js";
import { firstVisit, meet, PHONE, playToWin, seemsAway, test, visit } from "./support.js";

const SIDEWAYS = { ...PHONE, viewport: { width: 568, height: 320 } };
const SCREENS = [
  { name: "a small phone", options: PHONE, fits: true },
  { name: "a phone held sideways", options: SIDEWAYS, fits: true },
  { name: "a small phone with text twice as large", options: PHONE, fontSize: "200%" },
  { name: "a desktop", options: {}, fits: true },
];

/** The left, top, right and bottom of the board and then of its buttons, on the whole page. */
const edges = (page) =>
  page.locator("#stage, #actions").evaluateAll((parts) =>
    parts.flatMap((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return [left, top + scrollY, right, bottom + scrollY];
    }),
  );

/** Names whatever sticks out of the screen or out of its own box. */
const overflowing = (page) =>
  page.locator("button:not(.cell), #table, #status, .segments label, .panel").evaluateAll(
    (parts, width) =>
      parts
        .filter((part) => part.checkVisibility())
        .filter((p) => p.getBoundingClientRect().right > width || p.scrollWidth > p.clientWidth)
        .map((part) => part.id || part.textContent),
    page.viewportSize().width,
  );

for (const { name, options, fontSize, fits } of SCREENS) {
  test(`on ${name}, nothing overflows, and nothing moves the board`, async (t) => {
    const page = await firstVisit(t, { ...options, failedRequests: true });
    await page.evaluate((size) => Object.assign(document.documentElement.style, size), {
      fontSize,
    });
    const before = await edges(page);
    if (fits) assert.ok(Math.max(before[3], before[7]) <= page.viewportSize().height);
    const isSteady = async (words) => {
      await page.sees(words);
      const shifts = (await edges(page)).map((edge, index) => Math.abs(edge - before[index]));
      assert.ok(Math.max(...shifts) < 1, `${words}: ${shifts}`);
      assert.deepEqual(await overflowing(page), [], words);
    };

    await page.press("Hints");
    await isSteady("With best play it is a draw");
    await page.route("**/moves", (route) => route.abort());
    await page.playAll(0);
    await isSteady("No connection");
    await page.unrouteAll();
    await page.playAll(1, 3);
    await isSteady("You lose");
    await page.press("Review");
    await isSteady("the losing move");

    await page.start({ mode: "online", size: "15x15x5" }, "W".repeat(40));
    await page.sees("Waiting for a friend");
    assert.deepEqual(await overflowing(page), []);
    await fetch(`${await page.gameUrl()}/join`, { method: "POST" });
    await page.press("Resign", "Yes, resign", "Rematch");
    await isSteady("to agree to a rematch");
  });
}

test("on a short screen, the buttons and the whole message are in view after a round", async (t) => {
  const { url } = await startServer(t);
  for (const size of ["3x3x3", "15x15x5"]) {
    const [host] = await meet(url, PHONE, { size });
    await host.press("Resign", "Yes, resign", "Rematch");
    await host.sees("to agree to a rematch");
    await seemsAway(host, "O");
    for (const viewport of [
      { width: 320, height: 454 },
      { width: 375, height: 553 },
    ]) {
      await host.setViewportSize(viewport);
      await host.evaluate("scrollTo(0, 0)");
      const { y, height } = await host.locator("#message").boundingBox();
      assert.ok(y + height <= viewport.height, `${size} at ${viewport.height}: ${y + height}`);
    }
  }
});

test("on a phone, a long name is cut short and the verb stays", async (t) => {
  const host = await firstVisit(t);
  await host.start({ mode: "online" }, "Alexandra Papadopoulou-Konstantinidou");
  const guest = await visit(host.url(), PHONE);
  await guest.join();
  const { words, right, isNameCut } = await guest.locator("#status").evaluate((status) => {
    const verb = new Range();
    verb.selectNode(status.lastChild);
    const name = status.firstChild;
    return {
      words: String(verb),
      right: verb.getBoundingClientRect().right,
      isNameCut: name.scrollWidth > name.clientWidth,
    };
  });
  assert.deepEqual([words, isNameCut], [" to move", true]);
  assert.ok(right <= PHONE.viewport.width);
});

test("the banner covers nothing of the game, and a long Arabic name keeps its beginning", async (t) => {
  const name = "عبد الرحمن بن محمد بن خلدون الحضرمي";
  const host = await firstVisit(t, PHONE);
  await host.start({ mode: "online" });
  const game = await host.gameUrl();
  await host.start({ mode: "computer" });
  await fetch(`${game}/join`, { method: "POST", body: JSON.stringify({ name }) });
  await host.matches("#banner-text", /^عبد الرحمن.*… has joined/);
  for (const viewport of [PHONE.viewport, SIDEWAYS.viewport, { width: 832, height: 600 }]) {
    await host.setViewportSize(viewport);
    const banner = await host.locator("#banner").boundingBox();
    for (const part of ["#scoreboard", "#table", "#actions"]) {
      const box = await host.locator(part).boundingBox();
      const isApart = (start, size) =>
        box[start] >= banner[start] + banner[size] || banner[start] >= box[start] + box[size];
      assert.ok(isApart("x", "width") || isApart("y", "height"), `${part} at ${viewport.width}`);
    }
  }

  await host.setViewportSize(PHONE.viewport);
  await host.press("Go to the game");
  await host.says("#side-O .name", name);
  const isFirstLetterInView = await host.locator("#side-O .name").evaluate((box) => {
    const letter = new Range();
    letter.setStart(box.firstChild, 0);
    letter.setEnd(box.firstChild, 1);
    const [{ left, right }, side] = [letter, box.closest("div")].map((each) =>
      each.getBoundingClientRect(),
    );
    return box.scrollWidth > box.clientWidth && left >= side.left && right <= side.right;
  });
  assert.ok(isFirstLetterInView);
});

test("the winning line is drawn over the focused cell", async (t) => {
  const page = await firstVisit(t);
  await page.start({ mode: "local" });
  await playToWin(page, page);
  await page.sees("X wins");
  await page.keyboard.press("ArrowLeft");
  const uppermost = await page.locator(".cell:focus-visible").evaluate((cell) => {
    document.querySelector("#lines").style.pointerEvents = "stroke";
    const { x, y, width, height } = cell.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2).tagName;
  });
  assert.equal(uppermost, "line");
});

test("forced colours keep the last move and the hint", async (t) => {
  const page = await firstVisit(t, { forcedColors: "active" });
  await page.start({ mode: "local" });
  await page.playAll(0, 4);
  await page.press("Hints");
  await page.says(".sign:not(:empty)", "★");
  const frame = (cell) => cell.evaluate((each) => getComputedStyle(each, "::after").borderTopStyle);
  assert.deepEqual([await frame(page.cell(0)), await frame(page.cell(4))], ["none", "solid"]);
});

async function assertAccessible(page, words) {
  await page.sees(words);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no accessibility fault in the ${colorScheme} page`, async (t) => {
    const page = await firstVisit(t, { colorScheme });
    await page.playAll(0, 1);
    await page.press("Hints");
    await assertAccessible(page, "Lose in 1");
    await page.press("Resign");
    await assertAccessible(page, "Give up this round?");
    await page.press("No, stay");
    await page.playAll(3);
    await page.press("Review");
    await assertAccessible(page, "the losing move");
    await page.press("Set up a position");
    await assertAccessible(page, "Tap a cell for X");
    await page.press("Cancel", "Paste a game");
    await assertAccessible(page, "If O opened");
  });
}

test("axe finds no accessibility fault in an invitation, an online round, an offer or the banner", async (t) => {
  const host = await firstVisit(t, { colorScheme: "dark" });
  await host.start({ mode: "online" }, "Ana");
  await assertAccessible(host, "Send your friend this link");
  const guest = await visit(host.url());
  await assertAccessible(guest, "invites you to play");
  await guest.join();
  await host.playAll(4);
  await assertAccessible(guest, "Your move");
  await host.press("Take back");
  await assertAccessible(guest, "asks to take a move back");
  await guest.start({ mode: "computer" });
  await assertAccessible(guest, "Your other games");
});

test("at 200% zoom, the focus stays in view from one round or game to the next", async (t) => {
  const page = await firstVisit(t, { viewport: { width: 400, height: 280 } });
  const assertFocusInView = async (words) => {
    await page.sees(words);
    const { y, height } = await page.locator(".cell:focus").boundingBox();
    assert.ok(y > -1 && y + height < page.viewportSize().height + 1, `${words}: ${y}`);
  };
  await page.press("Resign", "Yes, resign");
  await page.button("Play again").press("Enter");
  await assertFocusInView("Round 2");
  await page.start({ size: "15x15x5" });
  await assertFocusInView("5 in a row wins");
  await page.goBack();
  await assertFocusInView("3 in a row wins");
});
