// The scene of a game: what is shown, and what can be pressed, in each state that it can be in.

import { gameLink, puzzleLink } from "./address.js";
import { explainHints, hintNotes, spokenBest } from "./hints.js";
import { isSeatLostWithTab } from "./seats.js";
import * as words from "./words.js";

/** @import { Commands } from "./app.js" */
/** @import { Session } from "./session.js" */
/** @import { Button, Card, Scene } from "./view.js" */

/** @type {(session: Session, commands: Commands) => Scene} */
export function playScene(session, commands) {
  const { game, hints, seat, mark } = session;
  const notes = hints ? hintNotes(game, hints) : [];
  const last = game.moves.at(-1);
  const isAsked = mark && game.restart_requested_by === words.other(mark);
  return {
    status: words.status(session),
    title: isAsked ? "Rematch?" : undefined,
    goal: words.goal(session),
    spoken: words.sentences(words.spokenMove(game, last), spokenBest(game, notes)),
    scoreboard: {
      game,
      names: { X: words.sideName(session, "X"), O: words.sideName(session, "O") },
    },
    picture: {
      ...game,
      lines: game.winning_lines,
      playable: session.canMove ? game.legal_moves : [],
      pending: session.pending?.cell,
      last,
      notes,
      press: (cell) => session.act("move", { cell }),
    },
    card: game.status === "waiting" ? invitationCard(session) : undefined,
    buttons: (game.mode === "online" ? onlineButtons : buttons)(session, commands),
    message: words.sentences(
      words.ending(session),
      words.rematch(session),
      hints && explainHints(game, hints),
      game.turn && game.clock && !game.clock.deadline && "The clock starts after the first move.",
      seat &&
        isSeatLostWithTab(game.id) &&
        "Keep this tab open: your browser cannot save your seat.",
    ),
    puzzleLink: game.start_board ? puzzleLink(game, game.start_board, game.first) : undefined,
  };
}

/** @type {(session: Session) => Card} */
function invitationCard({ game, seat }) {
  return seat
    ? { text: "The game starts when your friend joins.", invitationLink: gameLink(game) }
    : { text: words.invitation(game), offersSeat: true };
}

// A button that takes another's place is off, or asks first, so that a double tap does no harm.

/** @type {(session: Session, commands: Commands) => Button[]} */
function buttons(session, { review, resign, restart }) {
  const { game, mark, pending, wantsHints } = session;
  const hasMoved = game.moves.some((cell) => !mark || game.board[cell] === mark);
  const canUndo = hasMoved && game.ended_by !== "resignation";
  const changes = [
    { label: "Undo", press: () => session.act("undo"), isOff: !canUndo },
    { label: "Resign", press: resign, isOff: !game.turn },
    game.ended_by
      ? { label: "Play again", press: restart, isPrimary: true }
      : { label: "Restart", press: restart, isOff: !hasMoved },
  ];
  return [
    game.ended_by
      ? { label: "Review", press: review, isOff: game.moves.length === 0 }
      : { label: "Hints", press: () => session.toggleHints(), isOn: wantsHints },
    ...changes.map((button) => (pending ? { ...button, isOff: true } : button)),
  ];
}

/** @type {(session: Session, commands: Commands) => Button[]} */
function onlineButtons(session, commands) {
  const { game, mark, isWatcher } = session;
  const leave = { label: "Leave", press: commands.leave };
  const review = { label: "Review", press: commands.review, isOff: game.moves.length === 0 };
  if (!game.ended_by) {
    return isWatcher || !game.turn ? [leave] : [leave, { label: "Resign", press: commands.resign }];
  }
  if (isWatcher) return [review, leave];
  const asker = game.restart_requested_by;
  return [
    review,
    leave,
    {
      label: asker === mark ? "Withdraw" : "Decline",
      press: () => session.act("cancelRematch"),
      isOff: !asker,
    },
    {
      label: "Rematch",
      press: () => session.act("restart"),
      isOff: asker === mark,
      isPrimary: true,
    },
  ];
}
