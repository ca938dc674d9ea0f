// A link with a button that copies it.

import { find } from "./dom.js";

/**
 * @param {string} selector
 * @returns {(link?: string) => void} Shows a link, or hides the box.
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
      // A page served over plain HTTP has only the older way.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  });

  return (link = "") => {
    box.hidden = !link;
    if (field.value === link) return;
    field.value = link;
    button.textContent = "Copy";
  };
}
