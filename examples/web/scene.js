// Chooses the scene that follows from the page's state, and adds what any scene can have.

import { addressedPuzzle } from "./address.js";
import { isGone } from "./api.js";
import { overviewOf } from "./overview.js";
import { playScene } from "./play.js";
import { troubleNotice } from "./trouble.js";

/** @import { Button } from "./buttons.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Page } from "./page.js" */
/** @import { Scene } from "./view.js" */

/** @type {(page: Page, commands: Commands) => Scene} */
export function sceneOf(page, commands) {
  const { session, overlay, opening, hints, isLinkBroken } = page;
  const live = session?.connection === "gone" ? null : session;
  // A broken link has a scene of its own, which needs no notice on top.
  const requests = [
    isLinkBroken ? null : opening,
    live?.changing,
    live && hints.retrier,
    overlay?.retrier,
  ];
  const trouble = troubleNotice(requests, live?.connection === "lost", page.changed);
  const scene =
    overlay?.scene(commands) ??
    (live ? playScene(live, hints, commands) : sceneWithNoGame(page, commands));
  return { ...scene, ...overviewOf(page, commands), trouble };
}

/** @type {(page: Page, commands: Commands) => Scene} */
function sceneWithNoGame({ session, opening, isLinkBroken }, { newGame, start }) {
  /** @type {Button[]} */
  const buttons = [{ label: "New game", press: newGame, isPrimary: true }];
  /** @type {(status: string, text: string) => Scene} */
  const deadEnd = (status, text) => ({ status, card: { text }, buttons });
  if (session?.connection === "gone" || isGone(opening.refusal)) {
    const puzzle = addressedPuzzle();
    if (puzzle) buttons.push({ label: "Try again", press: () => start(puzzle) });
    return deadEnd("This game is gone", "It has expired, or was cancelled.");
  }
  if (isLinkBroken) return deadEnd("This link is broken", "Part of it may be missing.");
  if (opening.refusal) return deadEnd("No game yet", "That game could not be started.");
  return { status: opening.failure ? "Please wait" : "Loading…" };
}
