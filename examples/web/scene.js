// Chooses the scene that follows from the page's state, and adds what any scene can have.

import { addressedPuzzle, entry } from "./address.js";
import { isGone } from "./api.js";
import { playScene } from "./play.js";
import { troubleNotice } from "./trouble.js";

/** @import { Commands } from "./commands.js" */
/** @import { Page } from "./page.js" */
/** @import { Button, Scene } from "./view.js" */

/** @type {(page: Page, commands: Commands) => Scene} */
export function sceneOf(page, commands) {
  const { session, overlay, opening, isLinkBroken } = page;
  const live = session?.connection === "gone" ? null : session;
  // A broken link has a scene of its own, which needs no notice on top.
  const requests = [
    isLinkBroken ? null : opening,
    live?.changing,
    live?.hints.retrier,
    overlay?.retrier,
  ];
  const trouble = troubleNotice(requests, live?.connection === "lost", page.changed);
  const { summons, offers = [] } = wayBackParts(page, commands);
  if (overlay) return { ...overlay.scene(commands), trouble, summons };
  const scene = live ? playScene(live, commands) : sceneWithNoGame(page, commands);
  return { ...scene, offers: [...(scene.offers ?? []), ...offers], trouble, summons };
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

/** @type {(page: Page, commands: Commands) => Pick<Scene, "summons" | "offers">} */
function wayBackParts(page, commands) {
  const { wayBack } = page.elsewhere;
  if (!wayBack) return {};
  const { id, label, news, stake } = wayBack;
  const go = () => commands.switchTo(id);
  const dismiss = { label: "Dismiss", press: () => commands.dismissGame(id) };
  if (news) {
    return { summons: { text: news, buttons: [{ label: "Go to the game", press: go }, dismiss] } };
  }
  if (stake !== "game") return { offers: [{ label, press: go }, dismiss] };
  // A replay has its own way back, to the review.
  return entry().replay ? {} : { offers: [{ label, press: go }] };
}
