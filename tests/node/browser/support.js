import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
});
after(() => browser.close());

/**
 * Opens a page in a browser context of its own. The test fails if the page logs an error, other
 * than a failed request where `failedRequests` allows that, or asks anything of another machine.
 */
export async function visit(url, { failedRequests = false, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    const isAllowed = failedRequests && message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isAllowed) faults.push(message.text());
  });
  await context.route(
    ({ hostname }) => hostname !== "127.0.0.1",
    (route) => faults.push(route.request().url()) && route.abort(),
  );
  await page.goto(url);
  return Object.assign(page, {
    sees: (text) => page.getByText(text).first().waitFor(),
    button: (name) => page.getByRole("button", { name, exact: true }),
    cell: (number) => page.locator(".cell").nth(number),
    holds: (count) =>
      page.locator(`#board:has(.cell)`).evaluate(
        (board, wanted) =>
          new Promise((resolve, reject) => {
            const held = () => board.querySelectorAll(".taken").length;
            setInterval(() => held() === wanted && resolve(), 20);
            setTimeout(() => reject(new Error(`${held()} marks, not ${wanted}`)), 15_000);
          }),
        count,
      ),
    async playAll(...cells) {
      for (const cell of cells) await page.cell(cell).click();
    },
    async start(choices) {
      await page.locator(".cell").first().waitFor();
      const before = page.url();
      for (const [name, value] of Object.entries(choices)) {
        await page.locator(`[name=${name}][value="${value}"]`).check();
      }
      await page.button("Start new game").click();
      await page.waitForURL((address) => address.href !== before);
    },
    async leave() {
      assert.deepEqual(faults, []);
      await context.close();
    },
  });
}
