// Games that deal for themselves and keep the rules in different ways. None may get a finding.
// Usage: node dealing_variants.mjs [NAME]. Without a name, it lists them.
import { serve, slotOf } from '../javascript/gridlaw.mjs';
import { CELLS, Game, PIECES } from '../javascript/examples/dealing-game.mjs';

let game;
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const play = (shape, row, col) => game.move(slotOf(game.tray, shape), row, col);
const fitsSomewhere = (piece) => CELLS.some(([row, col]) => game.fits(piece, row, col));

/** A piece and its three quarter turns, each written row by row from 0,0. */
function turnsOf(piece) {
  return [0, 1, 2, 3].map(() => {
    const bottom = Math.max(...piece.map(([row]) => row));
    piece = piece.map(([row, col]) => [col, bottom - row]).sort();
    return piece;
  });
}

// Each changes one habit of the example, and `adapter` says what changes in its adapter.
const variants = [
  class OffersTheLeast extends Game {
    static adapter = { score: undefined, scoring: undefined, over: undefined, hint: undefined,
      reopen: undefined, actions: undefined, play(...move) { play(...move); } };
  },
  class ClearsAtOnce extends Game {
    fade(then) { then(); }
  },
  class ClearsFromItsFrameLoop extends Game {
    static adapter = { reopen: undefined };
    constructor() {
      super();
      const frame = (now) => {
        if (now > this.fading?.until) {
          this.fading.then();
          this.fading = null;
        }
        requestAnimationFrame(frame);
      };
      requestAnimationFrame(frame);
    }
    restart() {
      this.fading = null;
      super.restart();
    }
    fade(then) { return (this.fading = { then, until: performance.now() + 400 }); }
  },
  class AwaitsBeforeItMoves extends Game {
    static adapter = { hurry: false, play: (...move) => sleep(150).then(() => play(...move)) };
  },
  class DrawsForItsEffects extends Game {
    fits(...move) { return Math.random() < 2 && super.fits(...move); }
    hint() {
      const moves = this.tray.flatMap((piece) => CELLS.map((at) => [piece, ...at]));
      return pick(moves.filter((move) => move[0] && this.fits(...move))) ?? null;
    }
  },
  class DealsFromItsOwnSeed extends Game {
    static adapter = { seeded: 'by-game' };
    restart(seed) {
      this.state = seed % 65537;
      super.restart();
    }
    deal() {
      return [0, 1, 2].map(() => PIECES[(this.state = (this.state * 75 + 74) % 65537) % 14]);
    }
  },
  class CannotBeSeeded extends Game {
    static adapter = { seeded: false };
    static dealt = 0;
    deal() { return [0, 1, 2].map(() => PIECES[CannotBeSeeded.dealt++ ** 2 % 101 % 14]); }
  },
  class RefillsEachMove extends Game {
    static adapter = { refill: 'each-move' };
    refill() { this.tray = this.tray.map((piece) => piece ?? pick(PIECES)); }
  },
  class HoldsOnePiece extends Game {
    static adapter = { traySize: 1 };
    deal() { return [pick(PIECES)]; }
  },
  class HoldsFivePieces extends Game {
    static adapter = { traySize: 5 };
    deal() { return [...super.deal(), ...super.deal().slice(1)]; }
  },
  class DealsOnlyWhatFits extends Game {
    static adapter = { deals: 'each-fits' };
    deal() { return [0, 1, 2].map(() => pick(PIECES.filter(fitsSomewhere))); }
  },
  class TurnsItsPieces extends Game {
    static adapter = { rotation: true, play: (...move) => game.turnAndMove(...move) };
    turnAndMove(shape, row, col) {
      const slot = this.tray.findIndex((piece) =>
        piece && turnsOf(piece).some((turn) => String(turn) === String(shape)));
      const [held] = this.tray.splice(slot, 1, shape);
      const moved = this.move(slot, row, col);
      if (!moved) this.tray[slot] = held;
      return moved;
    }
    hint() {
      const tray = this.tray.flatMap((piece) => (piece ? turnsOf(piece) : []));
      return Object.assign(new Game(), { cells: this.cells, tray }).hint();
    }
  },
  class StartsWithIce extends Game {
    static adapter = { scoring: undefined, ice: (row, col) => game.cells[row][col] > 1 };
    restart() {
      super.restart();
      for (const row of [1, 3, 4, 6]) this.cells[row][pick([0, 2, 5, 7])] = pick([2, 3]);
    }
    clearCell(row, col) { this.cells[row][col]--; }
  },
  class ForgivesTwoMisses extends Game {
    static adapter = {
      misses: 2,
      scoring: 'cells + (lines > 0 ? round(12.5 * lines * min(streak_lines, 4)) : 0) + 300*emptied',
    };
    reward(placed, lines) {
      this.missed = lines > 0 ? 0 : this.missed + 1;
      this.streak = this.missed > 2 ? 0 : this.streak + lines;
      this.score += placed + Math.round(12.5 * lines * Math.min(this.streak, 4));
      if (!this.cells.flat().some(Boolean)) this.score += 300;
    }
  },
  class DeclaresNoFormula extends Game {
    static adapter = { scoring: undefined };
  },
  class RerollsAndHolds extends Game {
    static adapter = {
      actions: {
        reroll: () => { game.tray = game.deal(); },
        'swap for a single': () => { game.tray[game.tray.findIndex(Boolean)] = PIECES[0]; },
      },
    };
  },
  class LoadsBoardsToo extends Game {
    static adapter = {
      needsTray: true,
      pieces: () => PIECES,
      load(cells) {
        game.restart();
        game.cells = cells;
      },
      tray(shapes) { game.tray = shapes; },
    };
  },
];

const name = process.argv[2];
if (name) {
  const Variant = variants.find((variant) => variant.name === name);
  game = new Variant();
  serve({
    name,
    rules: '8x8',
    scoring: 'cells + cleared*streak',
    new: (seed) => game.restart(seed),
    board: () => game.cells,
    remaining: () => game.tray,
    score: () => game.score,
    play,
    over: () => game.hint() === null,
    hint: () => game.hint(),
    reopen() { game = Variant.restore(game.save()); },
    actions: { bomb: (random) => game.bomb(Math.floor(random() * 8)) },
    ...Variant.adapter,
  });
} else {
  console.log(...variants.map((variant) => variant.name));
}
