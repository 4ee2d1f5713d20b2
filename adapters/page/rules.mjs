// Boards, shapes and their spellings, and just enough of the rules to know what a move should do.
// The engine uses that to learn a page and to doubt itself. Judging is left to the harness.

/** @typedef {boolean[][]} Board */
/** @typedef {[row: number, col: number]} Cell */
/** @typedef {Cell[]} Shape Row by row, from least row and column 0. */

/** @type {(rows: number, cols: number, isFull: (row: number, col: number) => boolean) => Board} */
export const makeBoard = (rows, cols, isFull) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => isFull(row, col)),
  );

/** @type {(board: Board, isFull: (row: number, col: number) => boolean) => Board} */
export const boardLike = (board, isFull) => makeBoard(board.length, board[0].length, isFull);

/** @param {Board} board */
export const spellBoard = (board) =>
  board.map((row) => row.map((isFull) => (isFull ? '#' : '.')).join('')).join('/');

/** @type {(text: string) => Board} */
export const parseBoard = (text) => text.split('/').map((row) => [...row].map((c) => c !== '.'));

/** @param {Shape} shape */
export const spellShape = (shape) => shape.join(';');

/** @type {(text: string) => Shape} */
export const parseShape = (text) =>
  text.split(';').map((pair) => /** @type {Cell} */ (pair.split(',').map(Number)));

/** @type {(a: Board, b: Board) => boolean} */
export const sameBoard = (a, b) =>
  a.length === b.length && a.every((line, row) => line.every((cell, col) => cell === b[row][col]));

/** @type {(a: Shape, b: Shape) => boolean} */
export const sameShape = (a, b) => spellShape(a) === spellShape(b);

/** @type {(board: Board) => Cell[]} */
export const cellsOf = (board) =>
  board.flatMap((line, row) => line.map((_, col) => /** @type {Cell} */ ([row, col])));

/** The cells that are occupied in `after` alone. @type {(before: Board, after: Board) => Cell[]} */
export const gained = (before, after) =>
  cellsOf(after).filter(([row, col]) => after[row][col] && !before[row][col]);

/** @param {Board} board */
export const isEmpty = (board) => !board.flat().includes(true);

/** @type {(cells: Cell[]) => Cell} */
export const cornerOf = (cells) => [
  Math.min(...cells.map(([row]) => row)),
  Math.min(...cells.map(([, col]) => col)),
];

/** Rows and columns. @type {(shape: Shape) => Cell} */
export const extentOf = (shape) => [
  Math.max(...shape.map(([row]) => row)) + 1,
  Math.max(...shape.map(([, col]) => col)) + 1,
];

/** @type {(cells: Cell[], by: Cell) => Cell[]} */
export const shifted = (cells, [down, across]) =>
  cells.map(([row, col]) => [row + down, col + across]);

/** @type {(cells: Cell[]) => Shape} */
export function shapeOf(cells) {
  const [top, left] = cornerOf(cells);
  return shifted(cells, [-top, -left]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** The shape after one, two and three quarter turns. @type {(shape: Shape) => Shape[]} */
export function turnsOf(shape) {
  let turned = shape;
  return [1, 2, 3].map(() => (turned = shapeOf(turned.map(([row, col]) => [col, -row]))));
}

/** @type {(board: Board, shape: Shape, at: Cell) => boolean} */
export const fits = (board, shape, at) =>
  shape.every(([row, col]) => board[at[0] + row]?.[at[1] + col] === false);

/** @type {(board: Board, shape: Shape) => Cell[]} */
export const anchorsOf = (board, shape) => cellsOf(board).filter((at) => fits(board, shape, at));

/** @type {(board: Board, shapes: Shape[]) => boolean} */
export const isStuck = (board, shapes) => shapes.every((shape) => !anchorsOf(board, shape).length);

/** @type {(board: Board, cells: Cell[], isFull: boolean) => Board} */
export function withCells(board, cells, isFull) {
  const changed = board.map((row) => [...row]);
  for (const [row, col] of cells) changed[row][col] = isFull;
  return changed;
}

/** @type {(board: Board, shape: Shape, at: Cell) => Board} */
export const placed = (board, shape, at) => withCells(board, shifted(shape, at), true);

/**
 * Empties every complete row, column and, if they count, box.
 * @type {(board: Board, boxes: boolean) => Board}
 */
export function cleared(board, boxes) {
  const rows = board.map((line) => !line.includes(false));
  const cols = board[0].map((_, col) => board.every((line) => line[col]));
  /** @type {(top: number, left: number) => boolean} */
  const isBoxFull = (top, left) =>
    board.slice(top, top + 3).every((line) => !line.slice(left, left + 3).includes(false));
  return boardLike(
    board,
    (row, col) =>
      board[row][col] &&
      !rows[row] &&
      !cols[col] &&
      !(boxes && isBoxFull(row - (row % 3), col - (col % 3))),
  );
}

/** @type {(board: Board, shape: Shape, at: Cell, boxes: boolean) => Board} */
export const played = (board, shape, at, boxes) => cleared(placed(board, shape, at), boxes);

/**
 * What is left of `shapes` once each of `taken` is taken out, if it is there.
 * @type {(shapes: Shape[], taken: Shape[]) => Shape[]}
 */
export function without(shapes, taken) {
  const left = [...shapes];
  for (const shape of taken) {
    const index = left.findIndex((other) => sameShape(other, shape));
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}
