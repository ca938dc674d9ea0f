// What can be pressed in a game, in each state that it can be in.

import { entry } from "./address.js";
import { makerOf, OFFERS, standingOffer } from "./offers.js";
import { hasEarlierRounds, isEndedOffTheBoard } from "./position.js";

/** @import { Game } from "./api.js" */
/** @import { Button, Buttons } from "./buttons.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Hints } from "./hints.js" */
/** @import { Session } from "./session.js" */
/** @import { Notice } from "./view.js" */

/** @type {(session: Session, hints: Hints, commands: Commands) => Button[]} */
export function offlineButtons(session, hints, commands) {
  const { game, hasMoved } = session;
  const isBusy = session.pending !== null;
  const undo = {
    label: "Undo",
    press: () => session.act("undo"),
    isOff: isBusy || !hasMoved || isEndedOffTheBoard(game),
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
export function onlineButtons(session, commands) {
  const { game, mark, isWatcher, isWaiting, hasMoved } = session;
  const isBusy = session.pending !== null;
  const leave = { label: "Leave", press: commands.leave };
  if (!game.ended_by) {
    if (isWatcher) return [leave];
    if (isWaiting) return [{ ...leave, label: "Cancel the invitation" }];
    // They only ever make an offer. If they also accepted one, a slip would end the round.
    const draw = {
      label: "Offer draw",
      press: () => session.act("draw"),
      isOff: isBusy || Boolean(makerOf(game, "draw")),
    };
    const takeback = {
      label: "Take back",
      press: () => session.act("takeback"),
      isOff: isBusy || !hasMoved || Boolean(makerOf(game, "takeback")),
    };
    return [leave, { label: "Resign", press: commands.resign }, draw, takeback];
  }
  const review = reviewButton(game, commands);
  if (isWatcher || game.left) return [review, leave];
  const asker = makerOf(game, "rematch");
  const callOff = {
    label: asker === mark ? "Withdraw" : "Decline",
    press: () => session.act("cancelRematch"),
    isOff: !asker,
  };
  const rematch = {
    label: "Rematch",
    press: () => session.act("restart"),
    isOff: asker === mark || isBusy,
    isPrimary: true,
  };
  return [review, leave, callOff, rematch];
}

/**
 * An offer that stands, with the buttons that answer it.
 * @type {(session: Session, offer: "draw" | "takeback") => Notice | undefined}
 */
export function offerBox(session, offer) {
  const maker = makerOf(session.game, offer);
  if (!maker) return undefined;
  const text = standingOffer(session, offer);
  if (session.isWatcher) return { text };
  const { make, callOff } = OFFERS[offer];
  /** @type {(label: string, action: typeof make | typeof callOff) => Button} */
  const button = (label, action) => ({
    label,
    name: `${label} the ${offer}`,
    press: () => session.act(action),
    isOff: session.pending !== null,
  });
  if (maker === session.mark) return { text, buttons: [button("Withdraw", callOff)] };
  // Decline comes first, where Withdraw was, so that a key that was meant for that accepts nothing.
  const accept = { ...button("Accept", make), isPrimary: true };
  return { text, buttons: [button("Decline", callOff), accept] };
}

/** What is needed too seldom to have a button. @type {(session: Session, commands: Commands) => Buttons} */
export function links(session, { review, offerDraw, putAside }) {
  const { game, hasMoved, holdsSeat, pending } = session;
  const isOffline = game.mode !== "online";
  const isUnderWay = game.turn !== null;
  return [
    entry().replay && { label: "Back to the review", press: () => history.back() },
    isOffline &&
      isUnderWay &&
      Boolean(game.given_moves) && {
        label: "Review the moves so far",
        press: () => review(game.round),
      },
    hasEarlierRounds(game) && {
      label: "Review an earlier round",
      press: () => review(game.round - 1),
    },
    isOffline &&
      isUnderWay &&
      hasMoved && { label: "Offer draw", press: offerDraw, isOff: pending !== null },
    holdsSeat && isUnderWay && !game.clock && { label: "Put this game aside", press: putAside },
  ];
}

/** @type {(game: Game, commands: Commands) => Button} */
function reviewButton(game, { review }) {
  return { label: "Review", press: () => review(game.round), isOff: game.moves.length === 0 };
}
