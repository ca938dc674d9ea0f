// A row of buttons.

import { find } from "./dom.js";

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} [name] For a screen reader, where the label needs what stands around it.
 * @property {() => unknown} press
 * @property {boolean} [isOff]
 * @property {boolean} [isOn] Only for a switch.
 * @property {boolean} [isPrimary]
 * @property {boolean} [isRepeatable] A double tap presses it twice.
 */

/** @typedef {(Button | false | null | undefined)[]} Buttons */

/**
 * The elements are kept, and are never `disabled`, because either would drop the keyboard's focus.
 * @type {(selector: string, wanted?: Buttons) => void}
 */
export function drawButtons(selector, wanted = []) {
  const box = find(selector, HTMLElement);
  const buttons = wanted.filter(Boolean);
  const slots = box.getElementsByTagName("button");
  while (slots.length < buttons.length) box.append(document.createElement("button"));
  for (const [index, slot] of [...slots].entries()) {
    const button = buttons[index];
    slot.hidden = !button;
    if (!button) continue;
    if (slot.textContent !== button.label) slot.textContent = button.label;
    slot.ariaLabel = button.name ?? null;
    slot.ariaDisabled = String(Boolean(button.isOff));
    slot.ariaPressed = button.isOn === undefined ? null : String(button.isOn);
    slot.classList.toggle("primary", Boolean(button.isPrimary));
    slot.classList.toggle("repeatable", Boolean(button.isRepeatable));
    slot.onclick = button.isOff ? null : button.press;
  }
}
