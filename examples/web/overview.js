// The parts of a scene that keep the user's other games in view: a banner with the most pressing
// need, the tab's title, and a list of them all.

import { addressedGame } from "./address.js";
import { secondsSince } from "./clock.js";
import { byUrgency, needOf, RANKS } from "./needs.js";
import { other } from "./position.js";
import * as words from "./words.js";

/** @import { Banner } from "./banner.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Row } from "./list.js" */
/** @import { Need } from "./needs.js" */
/** @import { Page } from "./page.js" */
/** @import { Session } from "./session.js" */
/** @import { Scene } from "./view.js" */

const timeOfDay = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

/** @type {(page: Page, commands: Commands) => Pick<Scene, "banner" | "mostPressing" | "rows">} */
export function overviewOf({ games, session: onShow, overlay }, commands) {
  const shownId = onShow?.game.id ?? addressedGame();
  const isInView = (/** @type {Session} */ { game }) =>
    game.id === shownId && !overlay && !document.hidden;
  const entries = games.all.map((session) => ({ session, need: needOf(session) }));
  const needs = entries
    .flatMap(({ session, need }) => (need ? [{ ...need, session }] : []))
    .sort(byUrgency);
  const unseen = needs.filter(({ session }) => !isInView(session));
  const spoken = entries.map(({ session, need }) => !isInView(session) && need?.text);
  return {
    banner: { ...bannerOf(unseen, onShow, commands), spoken },
    // Of the game in view, the status says all but a clock or a question.
    mostPressing: needs.find(({ session, rank }) => !isInView(session) || rank <= RANKS.question),
    rows: entries
      .filter(({ session }) => session.game.id !== shownId)
      .map(({ session, need }) => rowOf(session, need, commands)),
  };
}

/** @type {(needs: (Need & { session: Session })[], onShow: Session | null, commands: Commands) => Banner} */
function bannerOf([first, ...rest], onShow, { switchTo, dismissNeed, showList }) {
  if (!first) return {};
  const { session, text, deadline } = first;
  const { id } = session.game;
  const go = { label: "Go", name: "Go to the game", press: () => switchTo(id), isPrimary: true };
  const dismiss = { label: "×", name: "Dismiss", press: () => dismissNeed(id) };
  const more = { label: `+${rest.length}`, name: `+${rest.length} more`, press: showList };
  const isConfusable = onShow && onShow !== session && opponentOf(onShow) === opponentOf(session);
  return {
    text: isConfusable ? `Other game: ${text}` : text,
    deadline,
    buttons: [go, deadline ? rest.length > 0 && more : dismiss],
  };
}

/** @param {Session} session */
const opponentOf = (session) => session.mark && words.playerName(session, other(session.mark));

/** @type {(session: Session, need: Need | undefined, commands: Commands) => Row} */
function rowOf(session, need, { switchTo, removeFromList }) {
  const { id, rows, cols, round, status } = session.game;
  // By the device's clock, which is the one that the user knows.
  const started = timeOfDay.format(Date.now() - secondsSince(session.openedAt) * 1000);
  const facts = [`${rows}×${cols}`, status !== "waiting" && `Round ${round}`, `Started ${started}`];
  return {
    name: words.gameName(session),
    state: need?.text ?? words.status(session),
    facts: facts.filter(Boolean).join(" · "),
    isNeedy: Boolean(need),
    open: () => switchTo(id),
    remove: session.isLive ? undefined : () => removeFromList(id),
  };
}
