// What cells are called.

/** @typedef {Pick<import("./api.js").Rules, "rows" | "cols">} Size */

/** A large board has letters and numbers along its edges. @param {Size} size */
export const isLarge = ({ rows, cols }) => Math.max(rows, cols) > 7;

/** @param {number} col */
export const columnName = (col) => "abcdefghijklmno".charAt(col);

/**
 * "h8" on a large board, whose a1 is at the bottom left, and "Row 2, column 2" on a small one.
 * @type {(size: Size, cell: number) => string}
 */
export function cellName(size, cell) {
  const row = Math.floor(cell / size.cols);
  const col = cell % size.cols;
  if (isLarge(size)) return columnName(col) + (size.rows - row);
  return `Row ${row + 1}, column ${col + 1}`;
}
