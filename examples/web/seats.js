// Remembers the token of each online game, so that a reload keeps the seat.

/** @param {string} id */
const key = (id) => `tictactoe.seat.${id}`;

/** @param {string} id */
export function savedToken(id) {
  try {
    return localStorage.getItem(key(id));
  } catch {
    return null;
  }
}

/** @type {(id: string, token: string) => void} */
export function saveToken(id, token) {
  try {
    localStorage.setItem(key(id), token);
  } catch {
    // Where storage is blocked, the seat lasts as long as the page.
  }
}

/** `crypto.randomUUID` would not work on a page served over plain HTTP. */
export function newToken() {
  return Array.from(crypto.getRandomValues(new Uint32Array(6)), (word) =>
    word.toString(16).padStart(8, "0"),
  ).join("");
}
