// A link or other text, with a button that copies it.

import { find } from "./dom.js";

/**
 * @param {string} selector
 * @returns {(text?: string) => void} Shows the text, or hides the box.
 */
export function shareBox(selector) {
  const box = find(selector, HTMLElement);
  const field = find("input", HTMLInputElement, box);
  const button = find("button", HTMLButtonElement, box);

  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no `navigator.clipboard`.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  });

  return (text = "") => {
    box.hidden = !text;
    if (field.value === text) return;
    field.value = text;
    button.textContent = "Copy";
  };
}
