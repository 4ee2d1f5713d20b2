// The rules of the example pages. `?faults=a,b` in the address plants the faults named below.

/** @typedef {number[][]} Shape */

const planted = new URLSearchParams(location.search).get('faults')?.split(',') ?? [];
/** @param {string} fault */
export const has = (fault) => planted.includes(fault);

const CLEAR_TIME = 300;

/** @type {Shape[]} */
const SHAPES = [
  '#',
  '##',
  '#/#',
  '###',
  '#/#/#',
  '##/##',
  '##/#.',
  '.#/##',
  '###/.#.',
  '####',
  '#../#../###',
  '###/###/###',
].map((picture) =>
  picture
    .split('/')
    .flatMap((line, row) => [...line].flatMap((mark, col) => (mark === '#' ? [[row, col]] : []))),
);

const deal = () => [0, 1, 2].map(() => SHAPES[Math.floor(Math.random() * SHAPES.length)]);

export class Game {
  /** @type {number[][]} */
  board = [];
  /** @type {(Shape | null)[]} */
  tray = [];
  score = 0;
  isOver = false;
  #clearing = 0;

  /** @param {number} size @param {boolean} hasBoxes @param {() => void} onChange */
  constructor(size, hasBoxes, onChange) {
    this.size = size;
    this.onChange = onChange;
    const indices = [...Array(size).keys()];
    /** @type {((line: number, i: number) => number[])[]} */
    const kinds = [(line, i) => [line, i], (line, i) => [i, line]];
    if (hasBoxes) {
      kinds.push((box, i) => [box - (box % 3) + Math.floor(i / 3), (box % 3) * 3 + (i % 3)]);
    }
    this.lines = kinds.flatMap((cell) => indices.map((line) => indices.map((i) => cell(line, i))));
    this.reset();
  }

  reset() {
    clearTimeout(this.#clearing);
    this.#clearing = 0;
    this.board = Array.from({ length: this.size }, () => Array(this.size).fill(0));
    this.tray = deal();
    this.isOver = false;
    if (!has('score-survives')) this.score = 0;
  }

  /** @type {(shape: Shape, row: number, col: number) => boolean} */
  fits(shape, row, col) {
    return shape.every(([down, across]) => this.board[row + down]?.[col + across] === 0);
  }

  /** @type {(slot: number, row: number, col: number) => void} */
  drop(slot, row, col) {
    const shape = this.tray[slot];
    const isLocked = this.isOver || (this.#clearing !== 0 && !has('late-clear'));
    if (isLocked || !shape || !this.fits(shape, row, col)) return;
    for (const [down, across] of shape) this.board[row + down][col + across] = 1;
    this.score += shape.length;
    this.tray[slot] = null;
    if (this.tray.every((piece) => !piece)) this.tray = deal();
    const full = this.lines.filter((line) => this.#isFull(line));
    if (full.length > 1 && has('throws')) throw new RangeError('too many lines');
    if (full.length > 0) this.#clearing = window.setTimeout(() => this.#finish(full), CLEAR_TIME);
    if (has('late-clear')) for (const line of full) this.#empty(line);
    if (full.length === 0 || has('early-over')) this.#judge();
    this.onChange();
  }

  /** @param {number[][]} line */
  #isFull(line) {
    return line.every(([row, col]) => this.board[row][col]);
  }

  /** @param {number[][]} line */
  #empty(line) {
    for (const [row, col] of line) this.board[row][col] = 0;
  }

  /** @param {number[][][]} lines */
  #finish(lines) {
    for (const line of lines) if (!has('line-by-line') || this.#isFull(line)) this.#empty(line);
    this.score += 10 * lines.length;
    this.#clearing = 0;
    this.#judge();
    this.onChange();
  }

  #judge() {
    this.isOver ||= !this.tray.some(
      (shape) =>
        shape &&
        this.board.some((cells, row) => cells.some((_, col) => this.fits(shape, row, col))),
    );
  }
}
