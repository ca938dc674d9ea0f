// What outlasts a reload. Where storage is blocked, the tab's history keeps it instead.

/** @param {string} key */
const fullKey = (key) => `tictactoe.${key}`;

/** What the history keeps, also held here because Back goes to an older entry. @type {Map<string, string>} */
const unsaved = new Map();

/** @type {(key: string) => string | null} */
export function recall(key) {
  try {
    return unsaved.get(key) ?? history.state?.[key] ?? localStorage.getItem(fullKey(key));
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string) => void} */
export function remember(key, value) {
  if (recall(key) === value) return;
  try {
    localStorage.setItem(fullKey(key), value);
  } catch {
    unsaved.set(key, value);
    history.replaceState({ ...history.state, [key]: value }, "");
  }
}

/** @param {string} key */
export const recallJson = (key) => JSON.parse(recall(key) ?? "null");

/** @type {(key: string, value: unknown) => void} */
export const rememberJson = (key, value) => remember(key, JSON.stringify(value));

/** Whether a value could be kept only in the tab's history. @param {string} key */
export const isLostWithTab = (key) => unsaved.has(key) || history.state?.[key] !== undefined;
