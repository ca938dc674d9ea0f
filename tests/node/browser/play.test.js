import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { startServer } from "../server.js";
import { visit } from "./support.js";

const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

test("a game against the computer, with hints and undo, to a loss and a new round", async (t) => {
  const page = await visit((await startServer(t)).url);
  const preview = () =>
    page
      .cell(0)
      .locator("svg")
      .evaluate((svg) => getComputedStyle(svg).opacity);
  await page.sees("Your move");
  assert.equal(await preview(), "0");
  await page.cell(0).hover();
  assert.equal(await preview(), "0.25");

  await page.playAll(0, 1);
  await page.holds(4);
  await page.button("Hints").click();
  await page.button("Row 3, column 1: empty, Draw, suggested").waitFor();
  assert.equal(await page.cell(3).innerText(), "Lose in 2");
  await page.button("Undo").click();
  await page.holds(2);

  await page.playAll(1, 3);
  await page.sees("You lose");
  assert.equal(await page.locator(".winning").count(), 3);
  assert.equal(await page.locator("#lines line").count(), 1);
  await page.button("Play again").click();
  await page.sees("Round 2");
  await page.reload();
  await page.sees("Round 2");
  assert.equal(await page.locator("#score-O").innerText(), "1");
  await page.leave();
});

test("the marker, the difficulty and the opener can be chosen", async (t) => {
  const { url } = await startServer(t);
  const page = await visit(url);
  await page.start({ player: "O", first: "X", difficulty: "easy", size: 5 });
  await page.holds(1);
  const game = await (await fetch(`${url}/v1/games/${page.url().split("#")[1]}`)).json();
  const { player, difficulty, cols, win_length } = game;
  assert.deepEqual([player, difficulty, cols, win_length], ["O", "easy", 5, 4]);
  await page.goBack();
  await page.holds(0);
  await page.leave();
});

test("a local game is played to a draw with the keyboard alone", async (t) => {
  const page = await visit((await startServer(t)).url);
  await page.start({ mode: "local" });
  await page.locator(".cell:focus").waitFor();
  const steps = [
    "",
    "Up Left",
    "Right",
    "Down Down",
    "Left",
    "Up",
    "Right Right",
    "Up",
    "Down Down",
  ];
  for (const [played, keys] of steps.entries()) {
    for (const key of keys.split(" ").filter(Boolean)) await page.keyboard.press(`Arrow${key}`);
    await page.keyboard.press(played % 2 ? "Space" : "Enter");
    await page.holds(played + 1);
  }
  assert.match(await page.getByRole("status").textContent(), /X played: Row 3, column 3.*draw/s);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.holds(8);
  await page.leave();
});

test("15×15 fits a phone, where a tap aims before it plays", async (t) => {
  const page = await visit((await startServer(t)).url, PHONE);
  await page.start({ size: 15 });
  await page.cell(111).tap();
  await page.cell(112).tap();
  assert.equal(await page.locator(".aimed").getAttribute("aria-label"), "Row 8, column 8: empty");
  await page.cell(112).tap();
  await page.holds(2);
  await page.button("Row 8, column 8: X").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await page.leave();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no accessibility fault in the ${colorScheme} page`, async (t) => {
    const page = await visit((await startServer(t)).url, { colorScheme });
    await page.playAll(0, 1);
    await page.holds(4);
    await page.button("Hints").click();
    await page.sees("Lose in 2");
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate("axe.run()");
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    assert.ok(passes.some(({ id }) => id === "color-contrast"));
    await page.leave();
  });
}
