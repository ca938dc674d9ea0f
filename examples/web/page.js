// The page's state: the user's games, what covers the one on show, and which game is on its way.

import * as address from "./address.js";
import { isGone } from "./api.js";
import { Editor } from "./editor.js";
import { Games } from "./games.js";
import { Hints } from "./hints.js";
import { forgetGame } from "./memory.js";
import { optionsOf } from "./position.js";
import { Retrier } from "./retrier.js";
import { Review } from "./review.js";
import * as seats from "./seats.js";
import * as setup from "./setup.js";

/** @import { Game, SeatedGame } from "./api.js" */
/** @import { Position } from "./position.js" */
/** @import { Bookmark } from "./review.js" */
/** @import { Session } from "./session.js" */

/** It sends a `change` event whenever it needs to be drawn. */
export class Page extends EventTarget {
  /** What is shown in the game's place. @type {Editor | Review | null} */
  overlay = null;
  isLinkBroken = false;

  /** Call it after any change of the state. @type {() => void} */
  changed = () => {
    this.games.update(this.overlay !== null);
    if (this.overlay instanceof Review && this.overlay.isOutdated) return this.returnToGame();
    const game = this.session?.game;
    this.hints.follow(game, Boolean(game?.start_board) && !address.entry().replay);
    this.dispatchEvent(new Event("change"));
  };

  games = new Games(this.changed);
  hints = new Hints(this.changed);

  /** The request for the next game to show. */
  opening = new Retrier(this.changed, (refusal) => {
    const id = address.addressedGame();
    if (isGone(refusal)) forgetGame(id);
    else this.isLinkBroken = !this.session && !id && address.addressedPuzzle() !== undefined;
  });

  /** The game on show. */
  get session() {
    return this.games.onShow;
  }

  /** Shows what the address names. One with no fragment starts the game that the form describes. */
  async openAddress() {
    const id = address.addressedGame();
    const options = location.hash ? address.addressedPuzzle() : setup.chosenOptions();
    const followed = id ? this.games.find(id) : undefined;
    this.showNoGame();
    this.opening.cancel();
    if (followed?.connection === "live" || followed?.connection === "lost") {
      this.#show(followed, this.#restoreEntry);
      this.changed();
    } else if (id) {
      await this.#open(() => seats.resume(id), this.#restoreEntry);
    } else if (options) {
      await this.#open(seats.creation(options), this.#restoreEntry);
    } else {
      if (location.hash === address.EDITOR) this.overlay = new Editor(undefined, this.changed);
      this.isLinkBroken = !this.overlay;
      this.changed();
    }
  }

  /**
   * Shows a new game, in a new entry of the history. Answers whether it came.
   * @param {() => Promise<SeatedGame>} creation
   * @param {(game: Game) => void} [onOpen]
   */
  async openNewGame(creation, onOpen) {
    // A second press must not start a second game, unless the first is in trouble.
    const isOnItsWay = this.opening.progress === "sent" && !this.opening.failure;
    if (isOnItsWay && (this.session || this.overlay)) return false;
    setup.acceptEdits();
    return this.#open(creation, (game) => {
      address.pushAddress(`#${game.id}`);
      address.setAddressTo(game);
      this.#fillForm();
      onOpen?.(game);
    });
  }

  /** Whoever plays on after a new game failed to start does not want it to turn up later. */
  giveUpOpening() {
    if (!this.opening.failure || !(this.session || this.overlay)) return;
    this.opening.cancel();
    this.changed();
  }

  /** @param {Bookmark} bookmark */
  openReview(bookmark) {
    this.#closeOverlay();
    if (this.session) this.overlay = new Review(this.session, bookmark, this.changed);
    this.changed();
  }

  /** @param {Position} position */
  openEditor(position) {
    this.#closeOverlay();
    this.opening.cancel();
    address.pushAddress(address.EDITOR);
    this.overlay = new Editor(position, this.changed);
    this.changed();
  }

  returnToGame() {
    this.#closeOverlay();
    address.noteInEntry({ review: undefined });
    if (this.session) address.setAddressTo(this.session.game);
    this.changed();
  }

  /** The game that was on show is still followed, if the user has a stake in it. */
  showNoGame() {
    this.#closeOverlay();
    this.games.onShow = null;
  }

  /** @type {(session: Session, onOpen: (game: Game) => void) => void} */
  #show(session, onOpen) {
    this.#closeOverlay();
    this.games.onShow = session;
    this.isLinkBroken = false;
    onOpen(session.game);
  }

  /**
   * Answers whether the game came. The one on show stays playable until then.
   * @param {() => Promise<SeatedGame>} request
   * @param {(game: Game) => void} onOpen
   */
  #open(request, onOpen) {
    this.isLinkBroken = false;
    const opened = this.opening.run(request, (game) => this.#show(this.games.add(game), onOpen));
    this.changed();
    return opened;
  }

  /** Shows an addressed game as this entry of the history last showed it. */
  #restoreEntry = (/** @type {Game} */ game) => {
    address.setAddressTo(game);
    this.#fillForm();
    const { review } = address.entry();
    if (review) this.openReview(review);
  };

  /** The form follows the game on show, unless the user has made other choices while it loaded. */
  #fillForm() {
    const { session } = this;
    if (!session || setup.isFormEdited()) return;
    setup.showOptions({ ...optionsOf(session.game), player: session.mark ?? undefined });
  }

  #closeOverlay() {
    this.overlay?.retrier.cancel();
    this.overlay = null;
  }
}

export const page = new Page();
