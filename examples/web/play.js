// The scene of a game: what is shown, and what can be pressed, in each state that it can be in.

import { entry, link, puzzleLinkOf } from "./address.js";
import { adviceFor } from "./advice.js";
import { isLarge } from "./cells.js";
import { movesAsText } from "./moves.js";
import { other } from "./position.js";
import { isSeatLostWithTab } from "./seats.js";
import * as words from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Note } from "./board.js" */
/** @import { Session } from "./session.js" */
/** @import { Button, Card, Scene } from "./view.js" */

const KEEP_TAB_OPEN = "Keep this tab open: your browser cannot save your seat.";

/** @type {(session: Session, commands: Commands) => Scene} */
export function playScene(session, commands) {
  const { game, seat } = session;
  const advice = adviceFor(session);
  return {
    status: words.status(session),
    title: title(session),
    subtitle: words.subtitle(session, game.round),
    spoken: [words.spokenChange(session), ...(advice.spoken ?? [])],
    scoreboard: {
      game,
      names: { X: words.scoreboardName(session, "X"), O: words.scoreboardName(session, "O") },
      isUsersTurn: session.isUsersTurn,
    },
    picture: {
      ...game,
      lines: game.winning_lines,
      playable: session.isUsersTurn && !session.pending ? game.legal_moves : [],
      pending: session.pending?.cell,
      last: game.moves.at(-1),
      notes: advice.notes ?? betterMoveNotes(game),
      press: (cell) => session.act("move", { cell }),
    },
    card: game.status === "waiting" ? invitationCard(session) : undefined,
    buttons: (game.mode === "online" ? onlineButtons : offlineButtons)(session, commands),
    message: [
      friendHasJoined(session),
      words.ending(session),
      words.overline(game),
      ...words.newsOfPlayers(session),
      ...(advice.message ?? []),
    ],
    offers: [...(advice.offers ?? []), ...reviewOffers(game, commands)],
    tip: seat && isSeatLostWithTab(game.id) ? KEEP_TAB_OPEN : advice.tip,
    share: shareOf(game),
  };
}

/** Whether a round before this one was played to its end. @param {Game} game */
export function hasEarlierRounds({ score, ended_by }) {
  return score.X + score.O + score.draws > (ended_by ? 1 : 0);
}

/** @type {(game: Game) => Scene["share"]} */
export function shareOf(game) {
  if (game.start_board) return { label: "Share this puzzle", text: puzzleLinkOf(game) };
  return isLarge(game) ? { label: "Moves", text: movesAsText(game) } : undefined;
}

/** What a hidden tab must be able to tell the user. @param {Session} session */
function title(session) {
  const { game, mark } = session;
  if (mark && game.restart_requested_by === other(mark)) return "Rematch?";
  return `${friendHasJoined(session)} ${words.status(session)}`.trim();
}

/** It is news until the first move. @param {Session} session */
function friendHasJoined({ game, mark, hasWaitedForFriend }) {
  const hasJustBegun =
    game.turn && game.round === 1 && game.moves.length === (game.given_moves ?? 0);
  return mark && hasWaitedForFriend && hasJustBegun ? words.roundBegun(game, other(mark)) : "";
}

/** The review's star stays on a game that was started to try it. @type {(game: Game) => Note[]} */
function betterMoveNotes(game) {
  const cell = entry().replay?.betterCell;
  if (cell === undefined || game.moves.length > 0) return [];
  return [{ cell, sign: "★", caption: "Better", spoken: "better move" }];
}

/** @type {(session: Session) => Card} */
function invitationCard(session) {
  const text = words.invitation(session);
  if (session.seat) return { text, invitationLink: link(`#${session.game.id}`) };
  return { text, offersSeat: true };
}

/**
 * The reviews that the Review button does not lead to.
 * @type {(game: Game, commands: Commands) => Button[]}
 */
function reviewOffers(game, { review }) {
  const offers = [];
  if (entry().replay) offers.push({ label: "Back to the review", press: () => history.back() });
  if (game.given_moves && game.turn && game.mode !== "online") {
    offers.push({ label: "Review the moves so far", press: () => review(game.round) });
  }
  if (hasEarlierRounds(game)) {
    offers.push({ label: "Review an earlier round", press: () => review(game.round - 1) });
  }
  return offers;
}

/** @type {(game: Game, commands: Commands) => Button} */
function reviewButton(game, { review }) {
  return { label: "Review", press: () => review(game.round), isOff: game.moves.length === 0 };
}

/** @type {(session: Session, commands: Commands) => Button[]} */
function offlineButtons(session, commands) {
  const { game, hints, hasMoved } = session;
  const isBusy = session.pending !== null;
  const isForfeited = game.ended_by === "resignation" || game.ended_by === "timeout";
  const undo = {
    label: "Undo",
    press: () => session.act("undo"),
    isOff: isBusy || !hasMoved || isForfeited,
  };
  const resign = { label: "Resign", press: commands.resign, isOff: isBusy || !game.turn };
  if (game.ended_by) {
    const again = { label: "Play again", press: commands.restart, isOff: isBusy, isPrimary: true };
    return [reviewButton(game, commands), undo, resign, again];
  }
  return [
    { label: "Hints", press: () => hints.toggle(), isOn: hints.areWanted },
    undo,
    resign,
    { label: "Restart", press: commands.restart, isOff: isBusy || !hasMoved },
  ];
}

/** @type {(session: Session, commands: Commands) => Button[]} */
function onlineButtons(session, commands) {
  const { game, mark, isWatcher } = session;
  const leave = { label: "Leave", press: commands.leave };
  if (!game.ended_by) {
    if (isWatcher || game.status === "waiting") return [leave];
    const resign = { label: "Resign", press: commands.resign };
    const close = { label: "Close", press: commands.close };
    return session.canClose ? [leave, resign, close] : [leave, resign];
  }
  const review = reviewButton(game, commands);
  if (isWatcher || game.left) return [review, leave];
  const asker = game.restart_requested_by;
  const callOff = {
    label: asker === mark ? "Withdraw" : "Decline",
    press: () => session.act("cancelRematch"),
    isOff: !asker,
  };
  const rematch = {
    label: "Rematch",
    press: () => session.act("restart"),
    isOff: asker === mark || session.pending !== null,
    isPrimary: true,
  };
  return [review, leave, callOff, rematch];
}
