// A sound 8x8 game, in steps small enough for a fault to replace one. python/deep_game.py is its
// twin, and deals the same pieces from the same seed.

/** @typedef {[number, number][]} Shape */

export const SIDE = [0, 1, 2, 3, 4, 5, 6, 7];
export const MISSES_ALLOWED = 2;

const PICTURES = {
  dot: '#', bar2: '##', post2: '#/#', bar3: '###', post3: '#/#/#', bar4: '####', post4: '#/#/#/#',
  bar5: '#####', post5: '#/#/#/#/#', square: '##/##', hook: '##/#', crook: '.#/##', tee: '###/.#',
  ess: '.##/##', ell: '#/#/###', block: '###/###/###',
};
export const NAMES = Object.keys(PICTURES);

/** @type {Record<string, Shape>} */
export const SHAPES = Object.fromEntries(Object.entries(PICTURES).map(([name, picture]) => [
  name,
  picture.split('/').flatMap((line, row) => SIDE.filter((col) => line[col] === '#')
    .map((col) => /** @type {[number, number]} */ ([row, col]))),
]));

// The block is a third as likely as any other piece.
const BAG = NAMES.flatMap((name) => (name === 'block' ? [name] : [name, name, name]));

export class Game {
  /** @type {number[][]} */
  cells = [];
  /** @type {string[]} */
  tray = [];
  /** @type {{piece: string, row: number, col: number}[]} */
  history = [];
  score = 0;
  streak = 0;
  misses = 0;
  chance = 1;

  /** @param {number} seed */
  restart(seed) {
    this.load(SIDE.map(() => SIDE.map(() => 0)));
    this.chance = seed % 2147483646 + 1;
    this.tray = this.deal();
  }

  /** @param {number[][]} cells */
  load(cells) {
    this.cells = cells;
    this.tray = [];
    this.history = [];
    this.score = this.streak = this.misses = 0;
    this.chance = 1;
  }

  /** @returns {string[]} */
  deal() {
    return Array.from({ length: 3 }, () => {
      this.chance = this.chance * 48271 % 2147483647;
      return BAG[this.chance % BAG.length];
    });
  }

  /** @param {string} piece @param {number} row @param {number} col @returns {boolean} */
  fits(piece, row, col) {
    return SHAPES[piece].every(([r, c]) => this.cells[row + r]?.[col + c] === 0);
  }

  /** @param {number} slot @param {number} row @param {number} col @returns {boolean} */
  move(slot, row, col) {
    const piece = this.tray[slot];
    if (!this.fits(piece, row, col)) return false;
    this.history.push({ piece, row, col });
    for (const [r, c] of SHAPES[piece]) this.cells[row + r][col + c] = 1;
    this.reward(piece, this.clear());
    this.tray.splice(slot, 1);
    if (this.tray.length === 0) this.tray = this.deal();
    return true;
  }

  /** @returns {number} How many lines were full. */
  clear() {
    const rows = SIDE.filter((row) => this.cells[row].every(Boolean));
    const cols = SIDE.filter((col) => this.cells.every((line) => line[col]));
    for (const row of rows) this.cells[row].fill(0);
    for (const col of cols) for (const line of this.cells) line[col] = 0;
    return rows.length + cols.length;
  }

  /** @param {string} piece @param {number} lines */
  reward(piece, lines) {
    this.misses = lines > 0 ? 0 : this.misses + 1;
    if (lines > 0) this.streak += 1;
    else if (this.misses > MISSES_ALLOWED) this.streak = 0;
    this.score += SHAPES[piece].length + 10 * lines * this.streak;
  }

  /** @returns {boolean} */
  isOver() {
    return !this.tray.some((piece) =>
      SIDE.some((row) => SIDE.some((col) => this.fits(piece, row, col))));
  }
}
