// A block puzzle that keeps every rule. Boards are never written in place, so a preview or a
// rejected move has nothing to damage, and undo only has to remember the previous state.

/** @typedef {number[][]} Board */
/** @typedef {[number, number][]} Shape */
/** @typedef {{board: Board, tray: Shape[] | null, score: number}} State */

const SIZE = 8;
const INDICES = [...Array(SIZE).keys()];

/** @type {(shape: Shape) => boolean} */
const wellFormed = (shape) => shape.length > 0
  && shape.every((cell) => cell.every(Number.isInteger))
  && new Set(shape.map(([row, col]) => `${row},${col}`)).size === shape.length;

/** @type {(board: Board, shape: Shape, row: number, col: number) => boolean} */
const free = (board, shape, row, col) => shape.every(([r, c]) => board[row + r]?.[col + c] === 0);

/** @type {(board: Board, shape: Shape, row: number, col: number) => boolean} */
export const fits = (board, shape, row, col) =>
  Number.isInteger(row) && Number.isInteger(col) && free(board, shape, row, col)
  && wellFormed(shape);

/** @type {(board: Board, shape: Shape) => Shape} */
export const anchors = (board, shape) => {
  if (!wellFormed(shape)) return [];
  /** @type {Shape} */
  const found = [];
  const [top, left] = shape[0]; // The anchor may be off the board, but this cell may not.
  for (const row of INDICES) {
    for (const col of INDICES) {
      if (free(board, shape, row - top, col - left)) found.push([row - top, col - left]);
    }
  }
  return found;
};

/** @type {(board: Board, shape: Shape, row: number, col: number) => Board} */
const placed = (board, shape, row, col) => {
  const next = board.map((line) => [...line]);
  for (const [r, c] of shape) next[row + r][col + c] = 1;
  return next;
};

/** @type {(board: Board) => {board: Board, lines: number}} */
const cleared = (board) => {
  const rows = INDICES.filter((row) => board[row].every(Boolean));
  const cols = INDICES.filter((col) => board.every((line) => line[col]));
  const lines = rows.length + cols.length;
  if (lines === 0) return { board, lines };
  const next = board.map((line, row) =>
    line.map((cell, col) => (rows.includes(row) || cols.includes(col) ? 0 : cell)));
  return { board: next, lines };
};

/** @type {(board: Board, shape: Shape, row: number, col: number) => Board} */
const played = (board, shape, row, col) => cleared(placed(board, shape, row, col)).board;

/** @type {(board: Board, shapes: Shape[]) => number} */
export const perft = (board, [shape, ...rest]) => {
  if (!shape) return 1;
  const legal = anchors(board, shape);
  if (rest.length === 0) return legal.length;
  return legal.reduce((sum, [row, col]) => sum + perft(played(board, shape, row, col), rest), 0);
};

/** @type {(board: Board, shapes: Shape[]) => boolean} */
export const solvable = (board, shapes) => shapes.length === 0 || shapes.some((shape, slot) => {
  const rest = shapes.filter((_, other) => other !== slot);
  return anchors(board, shape).some(([row, col]) => solvable(played(board, shape, row, col), rest));
});

/** @type {(board: Board) => boolean} */
export const isBoard = (board) =>
  board.length === SIZE && board.every((line) => line.length === SIZE);

export class Game {
  /** @type {State[]} */
  #history = [];
  /** @type {[Shape, number, number] | null} */
  #held = null;

  /** @param {Board} board */
  constructor(board = INDICES.map(() => INDICES.map(() => 0))) {
    /** @type {State} */
    this.state = { board, tray: null, score: 0 };
  }

  /** @param {Shape[]} tray */
  deal(tray) {
    this.state = { ...this.state, tray };
  }

  /** @type {(shape: Shape, row: number, col: number) => boolean} */
  place(shape, row, col) {
    const { board, tray, score } = this.state;
    const slot = tray?.findIndex((piece) => String(piece) === String(shape));
    if (slot === -1 || !fits(board, shape, row, col)) return false;
    this.#history.push(this.state);
    this.state = {
      board: placed(board, shape, row, col),
      tray: tray && tray.filter((_, other) => other !== slot),
      score: score + shape.length,
    };
    return true;
  }

  /** @returns {number} The number of lines cleared. */
  clear() {
    const { board, lines } = cleared(this.state.board);
    this.state = { ...this.state, board, score: this.state.score + 5 * lines * (lines + 1) };
    return lines;
  }

  /** @type {(shape: Shape, row: number, col: number) => {lines: number, points: number} | null} */
  play(shape, row, col) {
    const before = this.state.score;
    if (!this.place(shape, row, col)) return null;
    const lines = this.clear();
    return { lines, points: this.state.score - before };
  }

  /** @type {(shape: Shape, row: number, col: number) => Board | null} */
  hover(shape, row, col) {
    const { board } = this.state;
    this.#held = [shape, row, col];
    return fits(board, shape, row, col) ? played(board, shape, row, col) : null;
  }

  /** @returns {{lines: number, points: number} | null} */
  drop() {
    const move = this.#held;
    this.#held = null;
    return move && this.play(...move);
  }

  /** @returns {boolean} */
  undo() {
    const previous = this.#history.pop();
    this.state = previous ?? this.state;
    return previous !== undefined;
  }

  /** @returns {boolean} */
  over() {
    const { board, tray } = this.state;
    return !!tray?.length && tray.every((shape) => anchors(board, shape).length === 0);
  }
}
