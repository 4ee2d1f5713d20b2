// Ten more deep faults, written without sight of gridlaw's search. Do not tune the search on them.
import { Game, SHAPES, SIDE } from './game.mjs';

const IDLE_LIMIT = 24;

/** @type {(cells: number[][]) => number[]} Rows are lines 0 to 7, and columns 8 to 15. */
const fullLines = (cells) => [...cells, ...SIDE.map((col) => cells.map((line) => line[col]))]
  .flatMap((line, id) => (line.includes(0) ? [] : [id]));

/** @type {Record<string, typeof Game>} */
export const GAMES = {
  // The timeout for an idle player counts moves without a clear, not turns without a move.
  'long-drought': class extends Game {
    isOver() { return this.misses >= IDLE_LIMIT || super.isOver(); }
  },

  // The multiplier passes through a percentage, and a few values are rounded down on the way back.
  'float-multiplier': class extends Game {
    /** @type {Game['reward']} */
    reward(piece, lines) {
      super.reward(piece, lines);
      const multiplier = lines * this.streak;
      this.score += 10 * (Math.floor(multiplier / 100 * 100) - multiplier);
    }
  },

  // A board with no two empty cells side by side is taken to be dead, which forgets the dot.
  'lone-holes': class extends Game {
    isOver() {
      const rows = this.cells.map((line) => line.join('')).join('|');
      return !/00|0.{8}0/.test(rows) || super.isOver();
    }
  },

  // A board that equals its transpose is scanned one way only, so its full columns are not paid.
  'symmetric-board': class extends Game {
    clear() {
      const same = this.cells.every((line, r) => line.every((on, c) => on === this.cells[c][r]));
      return super.clear() / (same ? 2 : 1);
    }
  },

  // A quick test for the block wants more than nine empty cells nearby, where nine are enough.
  'snug-block': class extends Game {
    /** @type {Game['fits']} */
    fits(piece, row, col) {
      if (piece !== 'block') return super.fits(piece, row, col);
      const near = this.cells.slice(Math.max(row - 1, 0), row + 4)
        .flatMap((line) => line.slice(Math.max(col - 1, 0), col + 4));
      return near.filter((on) => !on).length > SHAPES.block.length && super.fits(piece, row, col);
    }
  },

  // The cross of both diagonals, from a bingo mode that was dropped, still counts with a clear.
  'bingo-cross': class extends Game {
    clear() {
      const cross = SIDE.every((i) => this.cells[i][i] && this.cells[i][7 - i]);
      const lines = super.clear();
      return cross && lines > 1 ? lines + 2 : lines;
    }
  },

  // A line has two fade effects that last five moves, and a clear that finds both busy is unpaid.
  'quick-refill': class extends Game {
    /** @type {number[][]} */
    fading = [];

    /** @type {Game['load']} */
    load(cells) { super.load(cells); this.fading = []; }

    clear() {
      const [full, busy] = [fullLines(this.cells), this.fading.flat()];
      this.fading = [...this.fading.slice(-4), full];
      return super.clear() - full.filter((id) => busy.indexOf(id) < busy.lastIndexOf(id)).length;
    }
  },

  // The lines ever cleared are bits of a 16-bit word, in which all ones also means "resigned".
  'every-line-cleared': class extends Game {
    seen = new Int16Array(1);

    /** @type {Game['load']} */
    load(cells) { super.load(cells); this.seen.fill(0); }

    clear() {
      for (const id of fullLines(this.cells)) this.seen[0] |= 1 << id;
      return super.clear();
    }

    isOver() { return this.seen[0] === -1 || super.isOver(); }
  },

  // A tray's clears wait in a queue of six, two for each piece, and any more are never paid.
  'busy-tray': class extends Game {
    queued = 0;

    /** @type {Game['load']} */
    load(cells) { super.load(cells); this.queued = 0; }

    /** @type {Game['reward']} */
    reward(piece, lines) {
      const taken = Math.min(lines, 6 - this.queued);
      this.queued = this.tray.length === 1 ? 0 : this.queued + taken;
      super.reward(piece, taken);
    }
  },

  // A guard against a stuck key counts all of a game's moves at a cell, not only those in a row.
  'favourite-cell': class extends Game {
    /** @type {Game['move']} */
    move(slot, row, col) {
      const repeats = this.history.filter((past) => past.row === row && past.col === col);
      return repeats.length < 8 && super.move(slot, row, col);
    }
  },
};
