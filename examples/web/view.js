// Draws a scene. It writes every part of the page each time, so nothing stays from the last one.

import { drawBanner } from "./banner.js";
import { Board } from "./board.js";
import { drawButtons } from "./buttons.js";
import { find, setSentences, setText } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawList } from "./list.js";
import { drawScoreboard } from "./scoreboard.js";
import { shareBox } from "./share.js";

/** @import { Buttons } from "./buttons.js" */
/** @import { Sentences } from "./dom.js" */

/**
 * All that the page shows.
 * @typedef {object} Scene
 * @property {string} status
 * @property {(string | undefined)[]} [subtitle] Short facts, in one line under the status.
 * @property {Sentences} [spoken] What only a screen reader is told.
 * @property {import("./scoreboard.js").Scoreboard} [scoreboard]
 * @property {import("./graph.js").Graph} [graph] Covers the scoreboard.
 * @property {import("./board.js").Picture} [picture]
 * @property {Card} [card] Covers the board.
 * @property {Buttons} [buttons]
 * @property {Notice} [drawOffer]
 * @property {Notice} [takebackOffer]
 * @property {Sentences} [message] News, which a screen reader announces.
 * @property {Buttons} [links] Lesser buttons.
 * @property {Rounds} [rounds]
 * @property {string} [tip] A standing explanation, which is not announced.
 * @property {{ label: string, text?: string }} [share] Something to copy.
 * @property {Notice} [trouble] About a request.
 * @property {import("./banner.js").Banner} [banner] From a game that is not in view.
 * @property {import("./needs.js").Need} [mostPressing] The tab's title says it in the status's place.
 * @property {import("./list.js").Row[]} [rows] The user's other games.
 */

/** @typedef {{ text: string, invitationLink?: string, offersSeat?: boolean }} Card */

/** @typedef {{ text: string, buttons?: Buttons }} Notice */

/**
 * The rounds that can be reviewed.
 * @typedef {object} Rounds
 * @property {{ round: number, label: string }[]} choices
 * @property {number} chosen
 * @property {(round: number) => void} choose
 */

const NO_PICTURE = { rows: 3, cols: 3, board: Array(9).fill(null) };
/** A sentence that starts with a name, which words.js puts between isolates. */
const NAME_AND_REST = /^(\u2068.*\u2069)(.*)$/su;

const board = new Board();
const status = find("#status", HTMLElement);
const roundPicker = find("#rounds", HTMLSelectElement);
const showInvitationLink = shareBox("#invitation-link");
const showShare = shareBox("#share");

// A notice's button goes when it is pressed. If it had the focus, the page would jump to the game.
find("#notices", HTMLElement).addEventListener("mousedown", (event) => event.preventDefault());

/** @param {Scene} scene */
export function drawScene(scene) {
  const focused = document.activeElement;
  drawBanner(scene);
  drawNotice("#trouble", scene.trouble);
  setSentences("#spoken", scene.spoken);
  drawStatus(scene.status);
  setText("#goal", scene.subtitle?.filter(Boolean).join(" · ") ?? "");
  setSentences("#message", scene.message);
  setText("#tip", scene.tip ?? "");
  drawScoreboard(scene.scoreboard);
  drawGraph(scene.graph);
  board.draw(scene.picture ?? NO_PICTURE);
  find("#table", HTMLElement).inert = Boolean(scene.card) || !scene.picture;
  find("#game", HTMLElement).classList.toggle("in-play", Boolean(scene.picture?.turn));
  drawCard(scene.card);
  setText("#share label", scene.share?.label ?? "");
  showShare(scene.share?.text);
  drawButtons("#actions", scene.buttons);
  drawOffer("#draw-offer", scene.drawOffer);
  drawOffer("#takeback-offer", scene.takebackOffer);
  drawButtons("#links", scene.links);
  drawList(scene.rows);
  drawRounds(scene.rounds);
  if (focused && (focused === status || !isUsable(focused))) focusGame();
}

export function showGame() {
  scrollTo({ top: 0 });
  focusGame();
}

/** Focuses the game's first button. While there is none, the status holds the focus for it. */
export function focusGame() {
  const buttons = find("#game", HTMLElement).querySelectorAll("button");
  const first = [...buttons].find((each) => each.tabIndex === 0 && isUsable(each)) ?? status;
  first.focus({ preventScroll: true });
  first.scrollIntoView({ block: "nearest" });
}

/** @param {Element} element */
const isUsable = (element) => element.checkVisibility() && !element.closest("[inert]");

/**
 * A name gets a box of its own, so that a long one is cut short and the verb stays.
 * @param {string} text
 */
function drawStatus(text) {
  if (status.textContent === text) return;
  const [, name, rest = ""] = NAME_AND_REST.exec(text) ?? [];
  if (!name) return status.replaceChildren(text);
  const nameBox = document.createElement("bdi");
  nameBox.textContent = name;
  status.replaceChildren(nameBox, rest);
}

/** @param {Card} [card] */
function drawCard(card) {
  find("#card", HTMLElement).hidden = !card;
  setText("#card-text", card?.text ?? "");
  find("#join", HTMLElement).hidden = !card?.offersSeat;
  showInvitationLink(card?.invitationLink);
}

/** @type {(selector: string, notice?: Notice) => void} */
function drawNotice(selector, notice) {
  setText(`${selector} p`, notice?.text ?? "");
  drawButtons(selector, notice?.buttons);
}

/**
 * A new offer goes under one that stands, or it would take a press that was meant for that one.
 * @type {(selector: string, offer?: Notice) => void}
 */
function drawOffer(selector, offer) {
  const box = find(selector, HTMLElement);
  if (offer && !find("p", HTMLElement, box).textContent) find("#offers", HTMLElement).append(box);
  drawNotice(selector, offer);
}

/** @param {Rounds} [rounds] */
function drawRounds(rounds) {
  const choices = rounds?.choices ?? [];
  roundPicker.hidden = choices.length < 2;
  if (!rounds) return;
  // Only on a change, because a list that is open would close.
  const shown = [...roundPicker.options].map((option) => option.textContent);
  if (String(shown) !== String(choices.map(({ label }) => label))) {
    roundPicker.replaceChildren(
      ...choices.map(({ round, label }) => new Option(label, `${round}`)),
    );
  }
  if (roundPicker.value !== `${rounds.chosen}`) roundPicker.value = `${rounds.chosen}`;
  roundPicker.onchange = () => rounds.choose(Number(roundPicker.value));
}
