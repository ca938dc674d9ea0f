// A double tap counts as one press, and a press counts only on what was there when it began.
// Otherwise a second tap would act again, or land on whatever the first had put in its place.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

/**
 * A tap, and any that follow it quickly on the same spot.
 * @type {{ start: PointerEvent, meaning: string | undefined, taps: number } | undefined}
 */
let gesture;

/** A button means what its label says, and all cells mean the same. */
function meaningOf(/** @type {Event} */ { target }) {
  if (!(target instanceof Element)) return undefined;
  return target.closest("#board") ? "board" : target.closest("button")?.textContent;
}

/** Cells, and the buttons that step through a review, are meant to be tapped quickly. */
function takesQuickTaps(/** @type {Event} */ { target }) {
  return target instanceof Element && target.closest("#board, .repeatable") !== null;
}

/** @type {(start: PointerEvent, next: PointerEvent) => boolean} */
const isDoubleTap = (start, next) =>
  next.timeStamp - start.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(next.x - start.x, next.y - start.y) < DOUBLE_TAP_PIXELS;

/** @param {PointerEvent} event */
function noteTap(event) {
  if (gesture?.meaning && isDoubleTap(gesture.start, event)) gesture.taps += 1;
  else gesture = { start: event, meaning: meaningOf(event), taps: 1 };
}

/** @param {MouseEvent} click */
function dropIfStray(click) {
  const isFromKeyboard = click.detail === 0;
  if (isFromKeyboard || !gesture?.meaning) return;
  const isSameTarget = gesture.meaning === meaningOf(click);
  if (isSameTarget && (gesture.taps === 1 || takesQuickTaps(click))) return;
  click.preventDefault();
  click.stopPropagation();
}

addEventListener("pointerdown", noteTap);
addEventListener("click", dropIfStray, { capture: true });

// Enter repeats while it is held, and would press whatever gets the focus next.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
