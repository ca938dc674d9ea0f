// Wires the page together. The game's id lives in the address, so a link or a reload opens it.

import { Board } from "./board.js";
import { API } from "./config.js";
import { find, say } from "./dom.js";
import { Session } from "./session.js";
import { chosenOptions, form, showOptions } from "./setup.js";
import { drawSurroundings } from "./view.js";

const board = new Board((cell) => session.act("moves", { cell }));
let session = new Session(draw);
let shownId = "";

/** @param {Session} current */
function draw(current) {
  const { game } = current;
  if (game && game.id !== shownId) {
    shownId = game.id;
    // A new entry, so that Back returns to the game before.
    const leavesAGame = location.hash !== "" && location.hash !== `#${game.id}`;
    history[leavesAGame ? "pushState" : "replaceState"](null, "", `#${game.id}`);
    showOptions(game, current.mark);
    say("#copy", "Copy");
  }
  drawSurroundings(current);
  if (game) {
    board.draw(game, current);
  } else {
    board.lock();
  }
}

/** @param {string} id The game to open, or an empty string for a new one. */
function start(id) {
  session.close();
  session = new Session(draw);
  draw(session);
  return id ? session.open(id) : session.create(chosenOptions());
}

async function startNewGame() {
  await start("");
  scrollTo({ top: 0 });
  board.focus();
}

async function playAgain() {
  if (session.connection === "gone") return startNewGame();
  await session.act("restart");
  board.focus();
}

async function copyInvitation() {
  const link = find("#link", HTMLInputElement);
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    say("#copy", "Copied");
  } catch {
    // A page served over plain HTTP has no clipboard.
    say("#copy", "Selected: copy it");
  }
}

const commands = {
  "#undo": () => session.act("undo"),
  "#hints": () => session.toggleHints(),
  "#resign": () => session.act("resign"),
  "#again": playAgain,
  "#copy": copyInvitation,
};
for (const [selector, command] of Object.entries(commands)) {
  const button = find(selector, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled === "true" || command());
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void startNewGame();
});
addEventListener("hashchange", () => start(location.hash.slice(1)));

find("#docs", HTMLAnchorElement).href = `${API}/docs`;
void start(location.hash.slice(1));
