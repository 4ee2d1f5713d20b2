// Finds the page's own board among all its arrays, by comparing them with the board on screen.
/** @import { Board } from '../rules.mjs' */

/**
 * How the page stores a board. It may keep several, such as occupancy and colour.
 * @typedef {object} Store
 * @property {'rows' | 'columns' | 'flat'} layout
 * @property {string | null} field Where each cell is an object, the field that tells.
 * @property {string} empty The JSON of an empty cell.
 * @property {string} full The JSON of some occupied cell.
 */
/** @typedef {Pick<Store, 'layout' | 'field'>} Form */

/** @type {Store['layout'][]} */
const LAYOUTS = ['rows', 'columns', 'flat'];
/** @type {any[][]} */
let written = [];

/**
 * The holder and key of each cell, row by row; none if the array has another form.
 * @type {(array: any[], form: Form, board: Board) => [any, string | number][]}
 */
function slotsOf(array, { layout, field }, board) {
  const [rows, cols] = [board.length, board[0].length];
  const [outer, inner] = { rows: [rows, cols], columns: [cols, rows], flat: [rows * cols] }[layout];
  const isLine = (/** @type {any} */ line) => typeof line === 'object' && line?.length === inner;
  if (array.length !== outer || (inner && !Array.from(array).every(isLine))) return [];
  /** @type {[any, number][]} */
  const slots = board.flatMap((line, row) =>
    line.map((_, col) => {
      if (layout === 'flat') return /** @type {[any, number]} */ ([array, row * cols + col]);
      return /** @type {[any, number]} */ (
        layout === 'rows' ? [array[row], col] : [array[col], row]
      );
    }),
  );
  if (field === null) return slots;
  const cells = slots.map(([holder, key]) => holder[key]);
  return cells.every((cell) => cell && typeof cell === 'object')
    ? cells.map((c) => [c, field])
    : [];
}

/** @param {[any, string | number]} slot */
function jsonAt([holder, key]) {
  try {
    return JSON.stringify(holder[key] ?? null);
  } catch {
    return '{}'; // It holds a cycle, so it is no plain mark of an empty cell.
  }
}

/** @type {(array: any[], store: Form & {empty: string}, board: Board) => boolean} */
function isStoreOf(array, store, board) {
  const slots = slotsOf(array, store, board);
  return (
    slots.length > 0 &&
    board.flat().every((isFull, i) => isFull === (jsonAt(slots[i]) !== store.empty))
  );
}

/** @type {(arrays: any[][], board: Board) => Store[]} */
export function findStores(arrays, board) {
  const [someEmpty, someFull] = [board.flat().indexOf(false), board.flat().indexOf(true)];
  return arrays.flatMap((array) =>
    LAYOUTS.flatMap((layout) => {
      const [holder, key] = slotsOf(array, { layout, field: null }, board)[someEmpty] ?? [];
      if (!holder || holder[key] instanceof Node) return [];
      const fields =
        typeof holder[key] === 'object' && holder[key] ? Object.keys(holder[key]) : [null];
      return fields.flatMap((field) => {
        const slots = slotsOf(array, { layout, field }, board);
        if (slots.length === 0) return [];
        const store = {
          layout,
          field,
          empty: jsonAt(slots[someEmpty]),
          full: jsonAt(slots[someFull]),
        };
        return isStoreOf(array, store, board) ? [store] : [];
      });
    }),
  );
}

/** @type {(arrays: any[][], stores: Store[], board: Board) => boolean} */
export const holdsBoard = (arrays, stores, board) =>
  stores.some((store) => arrays.some((array) => isStoreOf(array, store, board)));

/**
 * Returns whether every store was there to write.
 * @type {(arrays: any[][], stores: Store[], current: Board, wanted: Board) => boolean}
 */
export function writeBoard(arrays, stores, current, wanted) {
  const found = stores.map((store) => arrays.filter((array) => isStoreOf(array, store, current)));
  if (found.some((matches) => matches.length === 0)) return false;
  written = found.flat();
  const cells = wanted.flat();
  return stores.every((store, i) =>
    found[i].every((array) =>
      slotsOf(array, store, current).every(([holder, key], n) =>
        Reflect.set(holder, key, JSON.parse(cells[n] ? store.full : store.empty)),
      ),
    ),
  );
}

/**
 * Writes the same arrays as last time, if the page has kept them up. Finding them anew is slow.
 * @type {(stores: Store[], current: Board, wanted: Board) => boolean}
 */
export const rewriteBoard = (stores, current, wanted) =>
  writeBoard(written, stores, current, wanted);
