// The scene of a game: what is shown in each state that it can be in.

import { entry, link, puzzleLinkOf } from "./address.js";
import { adviceFor } from "./advice.js";
import { isLarge } from "./cells.js";
import { secondsSince } from "./clock.js";
import * as controls from "./controls.js";
import { movesAsText } from "./moves.js";
import { answeredOffers, standingOffer } from "./offers.js";
import { MARKS, other } from "./position.js";
import { isSeatLostWithTab } from "./seats.js";
import { differsInMoreThanLevel } from "./setup.js";
import { betterMoveNote } from "./verdicts.js";
import * as words from "./words.js";

/** @import { Game, Mark } from "./api.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Sentences } from "./dom.js" */
/** @import { Hints } from "./hints.js" */
/** @import { Session } from "./session.js" */
/** @import { Card, Scene } from "./view.js" */

/** Anyone may think for this long without the page remarking on it. */
const THINKING_SECONDS = 60;
const TIPS = {
  keepTabOpen: "Keep this tab open: your browser cannot save your seat.",
  meanwhile: "You can play another game meanwhile. This page tells you when your friend joins.",
  otherChoices: "Play again keeps this board and opponent. For others, press Start new game.",
};

/** @type {(session: Session, hints: Hints, commands: Commands) => Scene} */
export function playScene(session, hints, commands) {
  const { game, pending } = session;
  const betterCell = cellFromReview(game);
  const advice = pending ? {} : adviceFor(hints, betterCell);
  const drawOffer = controls.offerBox(session, "draw");
  const takebackOffer = controls.offerBox(session, "takeback");
  const record = endedRecord(game);
  return {
    status: record ? words.recordedResult(record) : words.status(session),
    subtitle: words.subtitle(session),
    spoken: [words.spokenChange(session), drawOffer?.text, takebackOffer?.text, advice.spoken],
    scoreboard: scoreboardOf(session),
    picture: {
      ...game,
      lines: game.winning_lines,
      playable: session.isUsersTurn && !pending ? game.legal_moves : [],
      positionId: [game.id, game.round, game.moves].join(),
      pending: pending?.body?.cell,
      last: game.moves.at(-1),
      notes: advice.notes ?? (betterCell === undefined ? [] : [betterMoveNote(betterCell)]),
      press: (cell) => session.act("move", { cell }),
    },
    card: game.status === "waiting" ? invitationCard(session) : undefined,
    buttons:
      game.mode === "online"
        ? controls.onlineButtons(session, commands)
        : controls.offlineButtons(session, hints, commands),
    drawOffer,
    takebackOffer,
    message: [
      words.roundBegun(session, session.previous),
      words.ending(session),
      record && "The pasted game ends here, but you can play on.",
      words.overline(game),
      ...newsOfPlayers(session),
      ...(advice.message ?? []),
    ],
    links: [advice.link, ...controls.links(session, commands)],
    tip: advice.tip ?? tipOf(session),
    share: shareOf(game),
  };
}

/** @type {(session: Session) => Scene["scoreboard"]} */
export function scoreboardOf(session) {
  const names = { X: words.scoreboardName(session, "X"), O: words.scoreboardName(session, "O") };
  return { game: session.game, names };
}

/** @type {(game: Game) => Scene["share"]} */
export function shareOf(game) {
  if (game.start_board) return { label: "Share this puzzle", text: puzzleLinkOf(game) };
  return isLarge(game) ? { label: "Moves", text: movesAsText(game) } : undefined;
}

/** How a pasted game ended, where its board does not show that. @param {Game} game */
export function endedRecord(game) {
  const isAsPasted = game.round === 1 && game.moves.length === game.given_moves;
  return isAsPasted && game.turn ? entry().record : undefined;
}

/** @param {Session} session */
function tipOf({ game, seat }) {
  if (seat && isSeatLostWithTab(game.id)) return TIPS.keepTabOpen;
  if (seat && game.status === "waiting") return TIPS.meanwhile;
  const canPlayAgain = game.ended_by && game.mode !== "online";
  return canPlayAgain && differsInMoreThanLevel(game) ? TIPS.otherChoices : undefined;
}

/** What the other players of an online game are up to. @type {(session: Session) => Sentences} */
function newsOfPlayers(session) {
  if (session.game.left) return [words.departure(session)];
  return [
    answeredOffers(session, session.previous).join(" "),
    standingOffer(session, "rematch"),
    ...MARKS.flatMap((side) => absence(session, side)),
    longThought(session),
  ];
}

/** @type {(session: Session, side: Mark) => Sentences} */
function absence(session, side) {
  const seconds = session.secondsAway(side);
  if (seconds === 0) return [];
  // The time changes every few seconds, and a screen reader must not keep saying it.
  const lastSeen = { quiet: `Last seen ${words.duration(seconds)} ago.` };
  return [`${words.subject(session, side)} seems to be away.`, lastSeen];
}

/** With no clock, nothing else tells how long the user has waited. @param {Session} session */
function longThought(session) {
  const { game, seat, movedAt } = session;
  const seconds = secondsSince(movedAt);
  if (!seat || game.clock || game.turn !== other(seat.mark) || seconds < THINKING_SECONDS) return;
  const time = words.duration(seconds - (seconds % 60));
  return { quiet: `${words.subject(session, game.turn)} has not moved for ${time}.` };
}

/** The review's star stays on a game that was started to try it. @param {Game} game */
function cellFromReview(game) {
  const better = entry().replay?.better;
  return better && String(better.after) === String(game.moves) ? better.cell : undefined;
}

/** @type {(session: Session) => Card} */
function invitationCard(session) {
  const text = words.invitation(session);
  if (session.seat) return { text, invitationLink: link(`#${session.game.id}`) };
  return { text, offersSeat: true };
}
