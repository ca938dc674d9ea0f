import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser/support.js";
import { startServer } from "./server.js";

test("at /docs, a game is created with no key, and nothing but Authorize has a padlock", async (t) => {
  const page = await visit(`${(await startServer(t)).url}/docs`);
  await page.locator(".scheme-container").getByText("No key is needed").waitFor();
  const create = page.locator('.opblock-post:has([data-path="/v1/games"])');
  await create.locator(".opblock-summary-control").click();
  await create.getByRole("button", { name: "Try it out" }).click();
  assert.equal(await page.locator(".authorization__btn").count(), 0);

  const answered = page.waitForResponse((response) => response.request().method() === "POST");
  await create.getByRole("button", { name: "Execute" }).click();
  assert.equal((await answered).status(), 201);
});

test("at /docs, both seats of an online game can be played as the page says", async (t) => {
  const page = await visit(`${(await startServer(t)).url}/docs`);
  await page.getByText("To play both sides from this page").waitFor();
  const open = async (path) => {
    const operation = page.locator(`.opblock-post:has([data-path="${path}"])`);
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    return operation;
  };
  const execute = async (operation, { id, body }) => {
    if (id) await operation.getByPlaceholder("id", { exact: true }).fill(id);
    await operation.locator("textarea").fill(JSON.stringify(body));
    const answered = page.waitForResponse((response) => response.request().method() === "POST");
    await operation.getByRole("button", { name: "Execute" }).click();
    return (await answered).json();
  };
  const authorize = async ({ token }) => {
    await page.locator(".auth-wrapper .authorize").click();
    const dialog = page.locator(".modal-ux");
    const logout = dialog.getByText("Logout");
    await dialog.getByText("Close").waitFor();
    if (await logout.isVisible()) await logout.click();
    await dialog.getByRole("textbox").fill(token);
    await dialog.getByText("Authorize", { exact: true }).click();
    await dialog.getByText("Close").click();
  };

  const { id, seat: host } = await execute(await open("/v1/games"), { body: { mode: "online" } });
  const { seat: guest } = await execute(await open("/v1/games/{id}/join"), { id, body: {} });
  const move = await open("/v1/games/{id}/moves");
  await authorize(host);
  await execute(move, { id, body: { cell: 4 } });
  await authorize(guest);
  assert.deepEqual((await execute(move, { id, body: { cell: 0 } })).moves, [4, 0]);

  // The 409 is described once for all operations, and this one shows only its own codes.
  const conflict = await move
    .locator('tr[data-code="409"] .markdown, tr[data-code="409"] .renderedMarkdown')
    .first()
    .innerText();
  assert.match(conflict, /cell_occupied/);
  assert.doesNotMatch(conflict, /game_full/);
});
