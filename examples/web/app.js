// Starts the page: its controls run commands, and each change of its state is drawn.

import * as commands from "./commands.js";
import { API } from "./config.js";
import { find, onClick, onSubmit } from "./dom.js";
import { Editor } from "./editor.js";
import "./gesture.js";
import { page } from "./page.js";
import { drawPastePanel } from "./paste.js";
import { dropQuestion } from "./question.js";
import { sceneOf } from "./scene.js";
import { drawForm, form } from "./setup.js";
import { drawScene, showGame } from "./view.js";

let drawnPhase = "";
/** The game in which the user was last seen to wait for a round. @type {string | undefined} */
let awaitedGame;

function draw() {
  const { session, overlay } = page;
  const isEditing = overlay instanceof Editor;
  drawScene(sceneOf(page, commands));
  drawForm({ isEditing, holdsSeat: session?.holdsSeat ?? false });
  drawPastePanel();
}

/** What a question says that a step costs is true only of the phase in which it was asked. */
function dropOutdatedQuestion() {
  const { id, round, status } = page.session?.game ?? {};
  const phase = [id, round, status].join();
  if (phase !== drawnPhase) dropQuestion();
  drawnPhase = phase;
}

/** Someone who waits for a friend or a rematch may have scrolled away from the board. */
function showRoundThatBegins() {
  const { session } = page;
  if (session?.game.turn && session.game.id === awaitedGame && !page.overlay) showGame();
  awaitedGame = session?.isWaiting ? session.game.id : undefined;
}

page.addEventListener("change", () => {
  dropOutdatedQuestion();
  draw();
  showRoundThatBegins();
});
form.addEventListener("change", () => {
  if (page.overlay instanceof Editor) page.overlay.save();
  page.changed();
});
onSubmit("#setup", commands.newGame);
onSubmit("#join", () => page.session?.join());
onSubmit("#paste form", ({ submitter }) =>
  submitter?.id === "review-pasted" ? commands.reviewPastedMoves() : commands.playPastedMoves(),
);
onClick("#edit", commands.edit);
find("#game", HTMLElement).addEventListener("click", () => page.giveUpOpening(), { capture: true });
addEventListener("popstate", commands.followAddress);
history.scrollRestoration = "manual";

find("#docs", HTMLAnchorElement).href = `${API}/docs`;
void page.openAddress();
