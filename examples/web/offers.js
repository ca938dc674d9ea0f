// A draw, a takeback and a rematch work alike: one seat offers, the other accepts with the same
// call, and either can call the offer off.

import { other } from "./position.js";
import { playerName, subject } from "./words.js";

/** @import { Action, Game } from "./api.js" */
/** @import { Session } from "./session.js" */
/** @typedef {keyof typeof OFFERS} Offer */

export const OFFERS = /** @type {const} */ ({
  draw: { field: "draw_offered_by", make: "draw", callOff: "cancelDraw", asks: "offers a draw" },
  takeback: {
    field: "takeback_requested_by",
    make: "takeback",
    callOff: "cancelTakeback",
    asks: "asks to take a move back",
  },
  rematch: {
    field: "restart_requested_by",
    make: "restart",
    callOff: "cancelRematch",
    asks: "wants a rematch",
  },
});

export const ALL_OFFERS = /** @type {Offer[]} */ (Object.keys(OFFERS));

/** Whose offer stands, if one does. @type {(game: Game, offer: Offer) => Game["turn"]} */
export const makerOf = (game, offer) => game[OFFERS[offer].field] ?? null;

/** The offer that an action makes or calls off. @type {(game: Game, action: Action) => Offer | undefined} */
export function offerOf({ mode }, action) {
  if (mode !== "online") return undefined;
  return ALL_OFFERS.find((each) => OFFERS[each].make === action || OFFERS[each].callOff === action);
}

/** Says that an offer stands. @type {(session: Session, offer: Offer) => string} */
export function standingOffer(session, offer) {
  const maker = makerOf(session.game, offer);
  if (!maker) return "";
  if (maker === session.mark) {
    return `Waiting for ${playerName(session, other(maker))} to agree to a ${offer}.`;
  }
  return `${subject(session, maker)} ${OFFERS[offer].asks}.`;
}

/**
 * Says what became of the offers that stood in an earlier state of the round.
 * @type {(session: Session, before: Game) => string[]}
 */
export function answeredOffers(session, before) {
  const { game, mark } = session;
  if (game.round !== before.round || game.status !== before.status || game.left) return [];
  const asker = makerOf(before, "takeback");
  if (asker && game.moves.length < before.moves.length) {
    return [asker === mark ? `${subject(session, other(asker))} agreed to the takeback.` : ""];
  }
  const hasMoved = game.moves.slice(before.moves.length).some((cell) => game.board[cell] === mark);
  return ALL_OFFERS.flatMap((offer) => {
    const maker = makerOf(before, offer);
    if (!maker || makerOf(game, offer)) return [];
    // The game does not say who called an offer off, so the page goes by what the user did.
    const isEndedByUsersMove = hasMoved && (offer === "takeback" || maker !== mark);
    const isUsersDoing = isEndedByUsersMove || session.hasCalledOff(offer, before.version);
    if (isUsersDoing || !mark) return `The ${offer} is off.`;
    if (maker === mark) return `${subject(session, other(mark))} declined the ${offer}.`;
    return `${subject(session, maker)} no longer ${OFFERS[offer].asks}.`;
  });
}
