// A link or other text, with a button that copies it.

import { find, setText } from "./dom.js";

/**
 * @param {string} selector
 * @returns {(text?: string) => void} Shows the text, or hides the box.
 */
export function shareBox(selector) {
  const box = find(selector, HTMLElement);
  const field = find("input", HTMLInputElement, box);
  const button = find("button", HTMLButtonElement, box);
  // A live region of its own, so that a screen reader hears of a press and of nothing else.
  const announcer = find("[aria-live]", HTMLElement, box);

  button.addEventListener("click", async () => {
    field.select();
    button.textContent = (await copy(field.value)) ? "Copied" : "Selected";
    announcer.textContent = button.textContent;
  });

  return (text = "") => {
    box.hidden = !text;
    if (field.value === text) return;
    field.value = text;
    setText("button", "Copy", box);
  };
}

/** Answers whether it could. @param {string} selectedText */
async function copy(selectedText) {
  try {
    await navigator.clipboard.writeText(selectedText);
    return true;
  } catch {
    // A page served over plain HTTP has no `navigator.clipboard`.
    return document.execCommand("copy");
  }
}
