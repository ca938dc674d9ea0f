// Tells a tab that is in use from one that has been forgotten.

/** A tab that can be seen gets longer, because someone may be looking without touching it. */
const FORGOTTEN_AFTER_MINUTES = { hidden: 10, visible: 60 };

let lastUsedAt = Date.now();

export function noteUse() {
  lastUsedAt = Date.now();
}

export function isTabForgotten() {
  const minutes = FORGOTTEN_AFTER_MINUTES[document.hidden ? "hidden" : "visible"];
  return Date.now() - lastUsedAt > minutes * 60_000;
}

/** @param {() => void} onReturn Hears that the user is back in a forgotten tab. */
export function watchForUse(onReturn) {
  for (const type of ["pointerdown", "pointermove", "keydown", "focusin"]) {
    addEventListener(type, () => {
      const wasForgotten = isTabForgotten();
      noteUse();
      if (wasForgotten) onReturn();
    });
  }
}
