// Steps through a round, and shows where it was lost and what would have been better.

import { noteInEntry } from "./address.js";
import * as api from "./api.js";
import { cellName } from "./cells.js";
import { endedRecord, scoreboardOf, shareOf } from "./play.js";
import { hasEarlierRounds, isEndedOffTheBoard, positionAfter, rulesOf } from "./position.js";
import { Retrier } from "./retrier.js";
import {
  betterMoveNote,
  commentOn,
  decisiveStep,
  provedWinner,
  stepsWithMistakes,
  summary,
} from "./verdicts.js";
import * as words from "./words.js";

/** @import { FinishedRound, Game, ReviewedMove } from "./api.js" */
/** @import { Button } from "./buttons.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Session } from "./session.js" */
/** @import { Scene } from "./view.js" */

/**
 * A place in a game's history. A step is how many of the round's moves are on the board.
 * @typedef {{ round: number, step?: number }} Bookmark
 */

export class Review {
  /**
   * The game as it stood after the reviewed round. Null until that is known.
   * @type {Game | null}
   */
  #game = null;
  /** Empty unless there is an earlier round. @type {FinishedRound[]} */
  #finishedRounds = [];
  /** Empty until the server has answered. @type {ReviewedMove[]} */
  #verdicts = [];
  /** X's expected share of the point at each step, likewise. @type {number[]} */
  #shares = [];
  #bookmark;
  #session;
  #onChange;

  /**
   * @param {Session} session
   * @param {Bookmark} bookmark If its round was never finished, the one before it is reviewed.
   * @param {() => void} onChange
   */
  constructor(session, bookmark, onChange) {
    this.#session = session;
    this.#bookmark = bookmark;
    this.#onChange = onChange;
    this.retrier = new Retrier(onChange);
    if (bookmark.round === session.game.round) this.#game = session.game;
    noteInEntry({ review: bookmark });
    void this.#load();
  }

  /** The position on show. */
  get position() {
    return this.#game ? positionAfter(this.#game, this.#step) : undefined;
  }

  /** Whether the game no longer has the reviewed moves, as after an undo in another tab. */
  get isOutdated() {
    const { game, connection } = this.#session;
    const reviewed = this.#game;
    if (connection === "gone") return true;
    if (reviewed?.round !== game.round) return Boolean(reviewed && !reviewed.ended_by);
    return String(game.moves) !== String(reviewed.moves);
  }

  /** @type {(commands: Commands) => Scene} */
  scene(commands) {
    const game = this.#game;
    const done = { label: "Done", press: commands.endReview };
    if (!game) return this.#sceneWithNoRound(done);

    const session = this.#session;
    const step = this.#step;
    const lastStep = game.moves.length;
    const lastMove = game.moves[step - 1];
    const mistakes = stepsWithMistakes(this.#verdicts);
    const mistake = this.#mistakeOnShow;
    const nextMistake = mistakes.find((each) => each > step) ?? mistakes[0] ?? step;
    const goTo = (/** @type {number} */ to) => this.#goTo(Math.max(0, Math.min(to, lastStep)));
    const record = endedRecord(game);
    const result = record ? words.recordedResult(record) : words.result(game);
    return {
      status: step > 0 ? `Move ${step} of ${lastStep}` : "The start",
      subtitle: [session.mark ? `You are ${session.mark}` : "", `Round ${game.round}`, result],
      spoken: [
        `Round ${game.round}: ${result}.`,
        words.spokenMove(game, lastMove),
        mistake && `Better: ${cellName(game, mistake.best.cell)}.`,
      ],
      scoreboard: scoreboardOf(session),
      graph: { shares: this.#shares, mistakes, step, lastStep, goTo },
      picture: {
        ...positionAfter(game, step),
        lines: step === lastStep ? game.winning_lines : [],
        last: lastMove,
        notes: mistake && [
          betterMoveNote(mistake.best.cell),
          { cell: mistake.cell, isWarning: true, caption: "Mistake", spoken: "mistake" },
        ],
      },
      buttons: [
        done,
        { label: "Back", press: () => goTo(step - 1), isOff: step === 0, isRepeatable: true },
        {
          label: "Next",
          press: () => goTo(step + 1),
          isOff: step === lastStep,
          isRepeatable: true,
        },
        { label: "Mistake", press: () => goTo(nextMistake), isOff: nextMistake === step },
      ],
      message: [this.#comment(game), step === lastStep && conclusion(game)],
      links: [this.#linkToPlayOn(game, commands)],
      rounds: {
        choices: this.#finishedRounds.map((round) => roundChoice(game, round)),
        chosen: game.round,
        choose: (round) => this.#turnTo(round),
      },
      tip: "The higher the graph, the better for X. Its dots are mistakes.",
      share: shareOf(game),
    };
  }

  /** @type {(done: Button) => Scene} */
  #sceneWithNoRound(done) {
    const isLoading = this.retrier.progress !== "idle";
    return {
      status: isLoading ? "Loading…" : "No review",
      picture: positionAfter(this.#session.game, 0),
      card: isLoading ? undefined : { text: "The server no longer has that round." },
      buttons: [done],
    };
  }

  async #load() {
    const latest = this.#session.game;
    if (hasEarlierRounds(latest)) {
      const isListed = await this.retrier.run(
        () => api.rounds(latest.id),
        ({ rounds }) => {
          this.#finishedRounds = rounds;
          const wanted = rounds.findLast(({ round }) => round <= this.#bookmark.round);
          if (wanted) this.#game ??= gameAfterRound(latest, wanted);
        },
      );
      if (!isListed) return;
    }
    this.#judge();
    if (this.#finishedRounds.length > 0) this.#onChange();
  }

  /** The picker of rounds stays on show meanwhile, and so keeps the focus. @param {number} round */
  #turnTo(round) {
    const finished = this.#finishedRounds.find((each) => each.round === round);
    if (!finished) return;
    this.#game = gameAfterRound(this.#session.game, finished);
    this.#bookmark = { round };
    noteInEntry({ review: this.#bookmark });
    this.#judge();
    this.#onChange();
  }

  #judge() {
    const game = this.#game;
    this.#verdicts = [];
    this.#shares = [];
    this.retrier.cancel();
    if (!game || game.moves.length === 0) return;
    void this.retrier.run(
      () => Promise.all([analyseStart(game), api.review(game.id, game.round)]),
      ([start, { moves }]) => {
        this.#verdicts = moves;
        this.#shares = [start, ...moves].map(({ estimate }) => estimate ?? 0.5);
      },
    );
  }

  /** Of a round that has not ended, it is whom the pasted record or the position names. */
  get #winner() {
    if (!this.#game || this.#game.ended_by) return this.#game?.winner ?? null;
    const record = endedRecord(this.#game);
    return record ? record.winner : provedWinner(this.#verdicts);
  }

  /** Until the user steps, it is where the round was decided. */
  get #step() {
    if (!this.#game) return 0;
    const lastStep = this.#game.moves.length;
    const step = this.#bookmark.step ?? decisiveStep(this.#winner, this.#verdicts);
    return Math.min(step ?? lastStep, lastStep);
  }

  get #mistakeOnShow() {
    const move = this.#verdicts[this.#step - 1];
    return move?.mistake ? move : undefined;
  }

  /** @param {number} step */
  #goTo(step) {
    this.#bookmark = { ...this.#bookmark, step };
    noteInEntry({ review: this.#bookmark });
    this.#onChange();
  }

  /** @param {Game} game */
  #comment(game) {
    if (game.moves.length === 0) return "No move was played in this round.";
    if (this.retrier.progress !== "idle") return "Looking for mistakes…";
    const comment = commentOn(game, this.#winner, this.#verdicts, this.#step);
    return `${comment} ${summary(this.#verdicts)}`.trim();
  }

  /** @type {(game: Game, commands: Commands) => Button | undefined} */
  #linkToPlayOn(game, { replay }) {
    const step = this.#step;
    const mistake = this.#mistakeOnShow;
    if (mistake) {
      const press = () => replay(game, step - 1, mistake.best.cell);
      return { label: "Try a better move", press };
    }
    const isDecidedOnBoard = game.winning_lines.length > 0 || game.board.every(Boolean);
    if (step === game.moves.length && isDecidedOnBoard) return undefined;
    return { label: "Play on from here", press: () => replay(game, step) };
  }
}

/** @type {(latest: Game, round: FinishedRound) => Game} */
function gameAfterRound(latest, round) {
  const game = { ...latest, ...round };
  return { ...game, board: positionAfter(game, round.moves.length).board };
}

/** A review has the value after each move, but not the one before the first. @param {Game} game */
function analyseStart(game) {
  const { board, first } = positionAfter(game, 0);
  return api.analyse({ ...rulesOf(game), board, turn: first, explain: true, limit: 1 });
}

/** @type {(game: Game, round: FinishedRound) => { round: number, label: string }} */
function roundChoice(game, finished) {
  return {
    round: finished.round,
    label: `Round ${finished.round}: ${namedResult(game, finished)}`,
  };
}

/** What the last position does not show. @param {Game} game */
function conclusion(game) {
  return isEndedOffTheBoard(game) && `${namedResult(game, game)}.`;
}

/** @type {(game: Game, round: Game | FinishedRound) => string} */
function namedResult(game, round) {
  return words.result(round, round.winner && words.shortNameOf(game, round.winner));
}
