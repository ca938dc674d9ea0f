import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { becomes, DOUBLE_TAP_MS } from "./patience.js";

/** The page puts invisible isolates around a name. */
export const withoutIsolates = (text) => text.replace(/[\u2068\u2069]/g, "");

/** What a person can do on a page, with a finger if it has a touch screen and else with a mouse. */
export function player(page, hasTouch) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const cell = (number) => page.locator(".cell").nth(number);
  const text = async (selector) => {
    const element = page.locator(selector);
    // A name in the status has a box of its own, which `innerText` takes for a line.
    const words = await (selector === "#status" ? element.textContent() : element.innerText());
    return withoutIsolates(words).trim();
  };
  const gameId = () => page.evaluate("history.state?.attempt ?? location.hash.slice(1)");
  const gameUrl = async () => new URL(`v1/games/${await gameId()}`, page.url());
  const sees = (words) => page.getByText(words).filter({ visible: true }).first().waitFor();
  const middle = async (target) => {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  let lastPress = { x: 0, y: 0, at: 0 };
  /**
   * A script is quicker than a person, so it pauses where the page would see a double tap. Within
   * a `group`, such as the board's cells, quick taps all count.
   */
  const pressOn = async (target, group) => {
    const { x, y } = await middle(target);
    const isNear = Math.hypot(x - lastPress.x, y - lastPress.y) < 60;
    if (isNear && !(group && group === lastPress.group)) {
      await sleep(Math.max(0, lastPress.at + DOUBLE_TAP_MS - Date.now()));
    }
    await (hasTouch ? target.tap() : target.click());
    lastPress = { x, y, group, at: Date.now() };
  };
  const press = async (...names) => {
    for (const name of names) await pressOn(button(name));
  };
  const choose = async (choices) => {
    for (const [name, value] of Object.entries(choices)) {
      const input = page.locator(`[name=${name}][value="${value}"]:enabled`);
      await pressOn(input, name);
      assert.ok(await input.isChecked());
    }
  };
  /** Does something that ends in another game, and waits for that game. */
  const changeGame = async (deed) => {
    await page.waitForURL(/#./);
    const before = await gameId();
    await deed();
    const isAnother = (id) => id !== before && id.length === 36;
    await becomes(async () => isAnother(await gameId()), true);
  };
  return {
    ...{ button, cell, text, gameUrl, sees, press, choose, changeGame },
    says: (selector, wanted) => becomes(() => text(selector), wanted),
    matches: (selector, pattern) =>
      becomes(async () => {
        const words = await text(selector);
        return pattern.test(words) || words;
      }, true),
    isCalled: (wanted) => becomes(() => text("#banner-text"), wanted),
    /** The names of the user's other games. */
    lists: (...wanted) =>
      becomes(
        async () => withoutIsolates(String(await page.locator("#games .name").allTextContents())),
        String(wanted),
      ),
    isTitled: (wanted) =>
      becomes(async () => withoutIsolates(await page.title()), `${wanted} · Tic-tac-toe`),
    async paste(moves, buttonName) {
      await page.locator("#pasted-moves").fill(moves);
      await pressOn(page.locator("#paste").getByRole("button", { name: buttonName }));
    },
    holds: (count) => becomes(() => page.locator(".taken").count(), count),
    game: async () => (await fetch(await gameUrl())).json(),
    async playAll(...cells) {
      for (const number of cells) await pressOn(cell(number), "board");
    },
    /**
     * Taps a button, waits until `hasAppeared`, and taps the same spot again. The taps are dated
     * 200 ms apart, so that a busy machine cannot part them.
     */
    async doubleTap(name, hasAppeared) {
      await button(name).hover();
      const point = await middle(button(name));
      await sleep(DOUBLE_TAP_MS);
      const input = await page.context().newCDPSession(page);
      const tap = async (timestamp) => {
        const touch = (type, touchPoints) =>
          input.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
        const click = { ...point, button: "left", clickCount: 1, timestamp };
        const mouse = (type) => input.send("Input.dispatchMouseEvent", { type, ...click });
        await (hasTouch ? touch("touchStart", [point]) : mouse("mousePressed"));
        await (hasTouch ? touch("touchEnd", []) : mouse("mouseReleased"));
      };
      const start = Date.now() / 1000;
      await tap(start);
      await hasAppeared();
      await page.evaluate(() => {
        window.secondTap = new Promise((resolve) => addEventListener("click", resolve, true));
      });
      await tap(start + 0.2);
      await page.evaluate("secondTap.then(() => {})");
      lastPress = { ...point, at: Date.now() };
    },
    /** The label of the form's chosen option. */
    chosen: (name) => page.locator(`label:has([name=${name}]:checked:enabled)`).innerText(),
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
