// Calls the user to a game that needs them: in a banner that floats over the header, in the tab's
// title, and to a screen reader. All three count the user's time down.

import { drawButtons } from "./buttons.js";
import { isTimeShort, minutesAndSeconds, secondsUntil, TICK_MS } from "./clock.js";
import { find, setSentences, setText } from "./dom.js";

/** @import { Buttons } from "./buttons.js" */
/** @import { Sentences } from "./dom.js" */
/** @import { Scene } from "./view.js" */

/**
 * @typedef {object} Banner
 * @property {string} [text]
 * @property {string} [deadline]
 * @property {Buttons} [buttons]
 * @property {Sentences} [spoken] The needs of all games, of which the banner shows one.
 */

/** @type {ReturnType<typeof setTimeout> | undefined} */
let tick;

/** @param {Scene} scene */
export function drawBanner(scene) {
  const { text = "", buttons, spoken } = scene.banner ?? {};
  find("#banner", HTMLElement).hidden = !text;
  setText("#banner-text", text);
  drawButtons("#banner", buttons);
  setSentences("#spoken-needs", spoken);
  drawTime(scene);
}

/** @param {Scene} scene */
function drawTime(scene) {
  clearTimeout(tick);
  const { banner, mostPressing, status } = scene;
  setText("#banner .clock", timeLeft(banner?.deadline));
  find("#banner", HTMLElement).classList.toggle("hurry", isTimeShort(banner?.deadline));
  // The words do not count down, so a screen reader says them once.
  setText("#hurry", isTimeShort(mostPressing?.deadline) ? "Your time is running out." : "");
  // Nor does the title of a tab that is in use, which a screen reader may read out.
  const time = document.hidden ? timeLeft(mostPressing?.deadline) : "";
  const title = `${time} ${mostPressing?.text ?? status} · Tic-tac-toe`.trim();
  if (document.title !== title) document.title = title;
  if (mostPressing?.deadline) tick = setTimeout(drawTime, TICK_MS, scene);
}

/** @param {string} [deadline] */
const timeLeft = (deadline) => (deadline ? minutesAndSeconds(secondsUntil(deadline)) : "");
