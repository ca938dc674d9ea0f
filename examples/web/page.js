// The page's state: which game is on show, what covers it, and which game is on its way.

import * as address from "./address.js";
import { isGone } from "./api.js";
import { Editor } from "./editor.js";
import { GamesElsewhere } from "./elsewhere.js";
import { forgetGame } from "./memory.js";
import { optionsOf } from "./position.js";
import { Retrier } from "./retrier.js";
import { Review } from "./review.js";
import * as seats from "./seats.js";
import { Session } from "./session.js";
import * as setup from "./setup.js";

/** @import { Game, SeatedGame } from "./api.js" */
/** @import { Position } from "./position.js" */
/** @import { Bookmark } from "./review.js" */

/** It sends a `change` event whenever it needs to be drawn. */
export class Page extends EventTarget {
  /** The game on show. @type {Session | null} */
  session = null;
  /** What is shown in the game's place. @type {Editor | Review | null} */
  overlay = null;
  isLinkBroken = false;

  /** Call it after any change of the state. */
  changed = () => {
    if (this.session) this.elsewhere.remember(this.session);
    if (this.overlay && !this.overlay.canStayOpen()) this.returnToGame();
    else this.dispatchEvent(new Event("change"));
  };

  /** The request for the next game to show. */
  opening = new Retrier(this.changed, (refusal) => {
    const id = address.addressedGame();
    if (isGone(refusal)) forgetGame(id);
    else this.isLinkBroken = !this.session && !id && address.addressedPuzzle() !== undefined;
  });

  /** @type {GamesElsewhere} */
  elsewhere = new GamesElsewhere(() => {
    const id = address.addressedGame() ?? this.session?.game.id;
    return { id, hasStake: Boolean(this.session?.stake) };
  }, this.changed);

  /** Shows what the address names. One with no fragment starts the game that the form describes. */
  async openAddress() {
    const id = address.addressedGame();
    const options = location.hash ? address.addressedPuzzle() : setup.chosenOptions();
    if (id && id === this.session?.game.id) this.#closeOverlay();
    else this.closeGame();
    this.opening.cancel();
    if (id) {
      await this.#open(() => seats.resume(id), this.#restoreEntry);
    } else if (options) {
      await this.#open(seats.creation(options), this.#restoreEntry);
    } else {
      if (location.hash === address.EDITOR)
        this.overlay = new Editor(null, undefined, this.changed);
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
      onOpen?.(game);
    });
  }

  /** The form follows the game on show, unless the user has made other choices while it loaded. */
  fillForm() {
    const { session } = this;
    if (!session || setup.isFormEdited()) return;
    setup.showOptions({ ...optionsOf(session.game), player: session.mark ?? undefined });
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
    this.overlay = new Editor(this.session, position, this.changed);
    this.changed();
  }

  returnToGame() {
    this.#closeOverlay();
    address.noteInEntry({ review: undefined });
    if (this.session) address.setAddressTo(this.session.game);
    this.changed();
  }

  closeGame() {
    this.#closeOverlay();
    this.session?.stop();
    this.session = null;
  }

  /**
   * Answers whether the game came. The one on show stays playable until then.
   * @param {() => Promise<SeatedGame>} request
   * @param {(game: Game) => void} onOpen
   */
  #open(request, onOpen) {
    this.isLinkBroken = false;
    const opened = this.opening.run(request, (game) => {
      this.closeGame();
      this.session = new Session(game, this.changed);
      onOpen(game);
    });
    this.changed();
    return opened;
  }

  /** Shows an addressed game as this entry of the history last showed it. */
  #restoreEntry = (/** @type {Game} */ game) => {
    address.setAddressTo(game);
    this.fillForm();
    const { review } = address.entry();
    if (review) this.openReview(review);
  };

  #closeOverlay() {
    this.overlay?.retrier.cancel();
    this.overlay = null;
  }
}

export const page = new Page();
