// A whole game that keeps the rules. It deals at random, fades its lines out before it clears them,
// scores streaks, saves itself, gives hints, and sells bombs for the coins that lines earn.

/** @typedef {[number, number][]} Shape */

export const SIDE = [0, 1, 2, 3, 4, 5, 6, 7];
export const CELLS = SIDE.flatMap((row) => SIDE.map((col) => [row, col]));
const BOMB_PRICE = 2;

/** @type {Shape[]} */
export const PIECES = [
  '#', '##', '#/#', '###', '#/#/#', '#####', '#/#/#/#', '##/##', '##/#', '.#/##', '###/.#',
  '#/#/###', '.##/##', '###/###/###',
].map((picture) => CELLS.flatMap(([row, col]) =>
  picture.split('/')[row]?.[col] === '#' ? [/** @type {[number, number]} */ ([row, col])] : []));

export class Game {
  /** @type {number[][]} */
  cells = [];
  /** @type {(Shape | null)[]} */
  tray = [];
  score = 0;
  streak = 0;
  coins = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #fading;

  restart() {
    clearTimeout(this.#fading);
    this.#fading = undefined;
    this.cells = SIDE.map(() => SIDE.map(() => 0));
    this.score = this.streak = this.coins = 0;
    this.tray = this.deal();
  }

  /** @returns {Shape[]} */
  deal() {
    return Array.from({ length: 3 }, () => PIECES[Math.floor(Math.random() * PIECES.length)]);
  }

  /** @type {(piece: Shape, row: number, col: number) => boolean} */
  fits(piece, row, col) {
    return piece.every(([r, c]) => this.cells[row + r]?.[col + c] === 0);
  }

  /** @type {(slot: number, row: number, col: number) => boolean} */
  move(slot, row, col) {
    const piece = this.tray[slot];
    if (this.#fading || !piece || !this.fits(piece, row, col)) return false;
    for (const [r, c] of piece) this.cells[row + r][col + c] = 1;
    this.tray[slot] = null;

    const rows = SIDE.filter((r) => this.cells[r].every(Boolean));
    const cols = SIDE.filter((c) => this.cells.every((line) => line[c]));
    const full = CELLS.filter(([r, c]) => rows.includes(r) || cols.includes(c));
    const finish = () => {
      this.#fading = undefined;
      for (const [r, c] of full) this.clearCell(r, c);
      this.reward(piece.length, rows.length + cols.length, full.length);
      this.refill();
    };
    if (full.length > 0) this.#fading = this.fade(finish);
    else finish();
    return true;
  }

  /** @param {() => void} then */
  fade(then) {
    return setTimeout(then, 300);
  }

  /** @type {(row: number, col: number) => void} */
  clearCell(row, col) {
    this.cells[row][col] = 0;
  }

  /** @type {(placed: number, lines: number, cleared: number) => void} */
  reward(placed, lines, cleared) {
    this.streak = lines > 0 ? this.streak + 1 : 0;
    this.score += placed + cleared * this.streak;
    this.coins += lines;
  }

  refill() {
    if (!this.tray.some(Boolean)) this.tray = this.deal();
  }

  /** @returns {[Shape, number, number] | null} */
  hint() {
    for (const piece of this.tray) {
      const anchor = piece && CELLS.find(([row, col]) => this.fits(piece, row, col));
      if (anchor) return [piece, anchor[0], anchor[1]];
    }
    return null;
  }

  /** @param {number} row */
  bomb(row) {
    if (this.coins < BOMB_PRICE) return;
    this.coins -= BOMB_PRICE;
    this.cells[row].fill(0);
  }

  save() {
    return JSON.stringify(this);
  }

  /** @param {string} saved */
  static restore(saved) {
    return /** @type {Game} */ (Object.assign(new this(), JSON.parse(saved)));
  }
}
