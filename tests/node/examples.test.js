// Runs the code that the README and docs/ give to be copied, and examples/minimal.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { becomes, PATIENCE_MS } from "./browser/patience.js";
import { blocksOf, post } from "./manual.js";
import { scratchFolder, startServer } from "./server.js";

const MINIMAL = resolve("../../examples/minimal/index.html");
const execute = promisify(execFile);

/**
 * Opens a file from disk. To its browser, `localhost:8080` is a relay to a server of this test's
 * own, and no other host exists. `cut(true)` makes the relay drop every connection.
 */
async function openFile(t, file, { isCut = false } = {}) {
  const server = await startServer(t);
  const sockets = new Set();
  const relay = createServer((socket) => {
    if (isCut) return socket.destroy();
    const upstream = connect(server.port, "127.0.0.1");
    for (const end of [socket, upstream]) sockets.add(end.on("error", () => end.destroy()));
    socket.pipe(upstream).pipe(socket);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  const cut = (wanted) => {
    isCut = wanted;
    for (const socket of sockets) socket.destroy();
  };
  const hosts = `MAP localhost:8080 127.0.0.1:${relay.address().port}, MAP * ~NOTFOUND`;
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? String(execFileSync("which", ["chromium-headless-shell"])).trim(),
    args: [`--host-resolver-rules=${hosts}`],
  });
  t.after(() => browser.close().then(() => relay.close()));
  const page = await (await browser.newContext()).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(pathToFileURL(file).href);
  const says = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
  return { page, says, cut, server, cells: page.locator("#board button") };
}

function saved(t, name, text, folder = scratchFolder(t)) {
  writeFileSync(`${folder}/${name}`, text);
  return `${folder}/${name}`;
}

/** Clicks a cell, and answers what the server said once the page shows it. */
async function click({ page, cells }, cell) {
  await cells.nth(cell).and(page.locator(":enabled")).waitFor();
  const answered = page.waitForResponse((response) => response.request().method() === "POST");
  await cells.nth(cell).click();
  const data = await (await answered).json();
  const shown = data.after_suggested_move ?? data.game ?? data;
  if (shown.board) {
    await becomes(async () => String(await cells.allTextContents()), String(shown.board));
  }
  return shown;
}

/** Plays a whole game, in which `pick` chooses from an analysis's moves, the best first. */
async function playOut(opened, pick) {
  let position = { board: Array(9).fill(null), status: "in_progress" };
  while (position.status === "in_progress") {
    const { evaluations } = await post(`${opened.server.url}/v1/analysis`, {
      board: position.board,
    });
    position = await click(opened, pick(evaluations).cell);
  }
  return position;
}

/** `medium` plays by chance, so each result may take some games. */
async function seeEachResult(opened, words) {
  const { page, cells, says } = opened;
  const ways = {
    x_won: (moves) => moves[0],
    o_won: (moves) => moves.at(-1),
    draw: (moves) => moves.findLast(({ outcome }) => outcome === "draw") ?? moves[0],
  };
  for (const [wanted, pick] of Object.entries(ways)) {
    let end;
    for (let games = 0; end?.status !== wanted; games++) {
      assert.ok(games < 60, `No game ended in ${wanted}`);
      await says("Your move");
      end = await playOut(opened, pick);
      await says(words[end.status]);
      const golden = await cells.evaluateAll((all) =>
        all.flatMap((button, cell) =>
          getComputedStyle(button).backgroundColor === "rgb(255, 215, 0)" ? [cell] : [],
        ),
      );
      assert.deepEqual(new Set(golden), new Set(end.winning_lines.flat()));
      assert.equal(await page.locator("#board button:enabled").count(), 0);
      await page.getByText("New game").click();
    }
  }
}

for (const page of ["README.md", "docs/clock.md"]) {
  test(`the JavaScript of ${page} prints what its comments say`, async (t) => {
    const code = blocksOf(page, "js", (await startServer(t)).url).join("\n");
    const promised = [...code.matchAll(/\/\/ Prints: (.*)/g)].map(([, line]) => `${line}\n`);
    assert.notEqual(promised.length, 0);
    const { stdout } = await execute(process.execPath, [saved(t, "play.mjs", code)]);
    assert.equal(stdout, promised.join(""));
  });
}

test("the README's JavaScript throws the server's error", async (t) => {
  const [code] = blocksOf("README.md", "js", (await startServer(t)).url);
  const file = saved(t, "play.mjs", code.replace('"expert"', '"esay"'));
  await assert.rejects(execute(process.execPath, [file]), /Error: `difficulty` must be one of/);
});

test("examples/minimal plays whole games from disk, and shows the winning line", async (t) => {
  const words = { x_won: "You win!", o_won: "The computer wins.", draw: "It is a draw." };
  await seeEachResult(await openFile(t, MINIMAL), words);
});

test("examples/minimal says when the server cannot be reached, and what it refuses", async (t) => {
  const opened = await openFile(t, MINIMAL, { isCut: true });
  const { page, cells, says, cut, server } = opened;
  await says("Cannot reach the server at http://localhost:8080");
  cut(false);
  await page.getByText("New game").click();
  const game = await click(opened, 4);

  const [cell] = game.legal_moves;
  cut(true);
  await cells.nth(cell).click();
  await says("Cannot reach the server");
  cut(false);

  // As if that move had arrived, and only its response had been lost.
  const url = `${server.url}/v1/games/${game.id}`;
  await post(`${url}/moves`, { cell });
  assert.equal((await click(opened, cell)).board[cell], "X");
  await says(`Cell ${cell} already holds X.`);

  await fetch(url, { method: "DELETE" });
  await page.locator("#board button:enabled").first().click();
  await says((await (await fetch(url)).json()).detail);
  assert.equal(await cells.count(), 9);
});

test("the buttons and the stream that the docs add to examples/minimal work", async (t) => {
  const [buttons] = blocksOf("docs/frontend.md", "js");
  const [follow] = blocksOf("docs/events.md", "js");
  const extended = readFileSync(MINIMAL, "utf8")
    .replace('<div id="board"></div>', '$&<p id="actions"></p>')
    .replace("board.replaceChildren(...buttons);", (last) => last + buttons)
    .replace("</script>", () => `${follow}; window.watch = (id) => follow(id, draw);</script>`);
  const opened = await openFile(t, saved(t, "index.html", extended));
  const { page, cells, says, server } = opened;
  const marks = async () => (await cells.allTextContents()).join("");

  const { id } = await click(opened, 4);
  await page.getByText("undo").click();
  await becomes(marks, "");
  await page.getByText("resign").click();
  await page.getByText("X 0, O 1, draws 0").waitFor();
  await page.getByText("restart").click();
  await says("Your move");

  const stream = await page.evaluateHandle((id) => watch(id), id);
  await post(`${server.url}/v1/games/${id}/moves`, { cell: 0 });
  await becomes(marks, "XO");
  await fetch(`${server.url}/v1/games/${id}`, { method: "DELETE" });
  await page.waitForFunction((stream) => stream.readyState === EventSource.CLOSED, stream);
});

test("two tabs play online with the manual's function, and a reload keeps the seat", async (t) => {
  const [playOnline] = blocksOf("docs/online.md", "js");
  const html = `<p role="status"></p><script type="module">${playOnline}
    window.send = await playOnline((game, mark) => {
      document.querySelector("p").textContent = [mark, game.status, ...game.moves].join(" ");
    });</script>`;
  const { page: host, says } = await openFile(t, saved(t, "index.html", html));
  await says("X waiting");
  const guest = await host.context().newPage();
  await guest.goto(host.url());
  await guest.getByText("O in_progress").waitFor();

  await host.reload();
  await says("X in_progress");
  await host.evaluate(() => send("moves", { cell: 4 }));
  await guest.getByText("O in_progress 4").waitFor();
  for (const page of [guest, host]) await page.evaluate(() => send("draw"));
  await says("X draw 4");
  await assert.rejects(
    guest.evaluate(() => send("moves", { cell: 0 })),
    /This round is over/,
  );
});

test("the React component plays whole games, and says when the server cannot be reached", async (t) => {
  const [component] = blocksOf("docs/frontend.md", "jsx");
  const contents = `${component}
    import { createRoot } from "react-dom/client";
    createRoot(document.querySelector("div")).render(<App />);`;
  const folder = scratchFolder(t);
  const stdin = { contents, loader: "jsx", resolveDir: "." };
  await build({ stdin, bundle: true, jsx: "automatic", outfile: `${folder}/app.js` });
  const html = '<div></div><script src="app.js"></script>';
  const opened = await openFile(t, saved(t, "index.html", html, folder));
  await seeEachResult(opened, { x_won: "You win!", o_won: "You lose.", draw: "A draw." });

  opened.cut(true);
  await opened.cells.first().click();
  await opened.says("Cannot reach the server.");
});

/** Saves the programs of docs/bots.md. Answers a function that starts one. */
function saveBots(t, url) {
  const folder = scratchFolder(t);
  const blocks = blocksOf("docs/bots.md", "python", url);
  const names = ["bot.py", "online.py", "watch.py", "match.py"];
  assert.equal(blocks.length, names.length);
  for (const [index, name] of names.entries()) saved(t, name, blocks[index], folder);
  return (...command) => {
    const finished = execute("python3", command, { cwd: folder });
    t.after(() => finished.child.kill());
    const firstLine = once(createInterface(finished.child.stdout), "line").then(([line]) => line);
    const lastLine = finished.then(({ stdout }) => stdout.trim().split("\n").at(-1));
    return { firstLine: Promise.race([firstLine, lastLine]), lastLine };
  };
}

test("the Python bot plays the computer", async (t) => {
  const python = saveBots(t, (await startServer(t)).url);
  assert.match(await python("bot.py").lastLine, /^(win|lose|draw) \[\d(, \d){4,8}\]$/);
});

test("two Python bots play each other while a third watches, after a long silence", async (t) => {
  const { url } = await startServer(t);
  const python = saveBots(t, url);
  const host = python("online.py");
  const id = await host.firstLine;
  const watcher = python("watch.py", id);
  assert.equal(await watcher.firstLine, "waiting []");
  // A whole long poll passes, and one of the stream's comment lines.
  await (await fetch(`${url}/v1/games/${id}?after=1`)).json();

  const guest = python("online.py", id);
  const printed = await Promise.all([host, guest, watcher].map(({ lastLine }) => lastLine));
  const { status, moves, ended_by } = await (await fetch(`${url}/v1/games/${id}`)).json();
  assert.match(ended_by, /line|full_board/);
  assert.deepEqual(printed, [status, status, `${status} [${moves.join(", ")}]`]);
});

test("the Python bot that is left running answers offers, and outlasts a crash", async (t) => {
  const flags = ["--store", `sqlite:${scratchFolder(t)}/games.db`];
  const { url, port, stop } = await startServer(t, flags);
  const { id, seat } = await post(`${url}/v1/games`, { mode: "online" });
  const bot = saveBots(t, url)("match.py", id);
  const path = `${url}/v1/games/${id}`;
  const next = async ({ version }) => (await fetch(`${path}?after=${version}`)).json();
  const answerTo = async (action, body) => next(await post(`${path}/${action}`, body, seat.token));

  await next({ version: 1 });
  assert.equal((await answerTo("moves", { cell: 4 })).moves.length, 2);
  const declined = await answerTo("draw");
  assert.deepEqual([declined.status, declined.draw_offered_by], ["in_progress", undefined]);
  await stop();
  await startServer(t, flags, port);
  assert.deepEqual((await answerTo("takeback")).moves, []);
  await post(`${path}/resign`, {}, seat.token);
  assert.equal((await answerTo("restart")).round, 2);
  await post(`${path}/leave`, {}, seat.token);
  assert.equal(await bot.lastLine, "{'X': 0, 'O': 2, 'draws': 0}");
});
