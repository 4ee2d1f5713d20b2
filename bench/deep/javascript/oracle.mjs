// What Jazzer.js and fast-check share: plays the game under test beside its fault-free self.
import { GameUnderTest } from './faults.mjs';
import { Game, NAMES, SIDE } from './game.mjs';

/** @typedef {[pick: number, cell: number]} Turn */

export const CELLS = 64;
export const EMPTY_ROWS = SIDE.map(() => 0);

/** @type {(same: boolean) => void} */
function expect(same) {
  if (!same) throw new Error('the games diverged');
}

/**
 * The first legal move from this slot and cell on, so that no turn is wasted.
 * @type {(game: Game, firstSlot: number, firstCell: number) => [number, number, number]}
 */
function legalMove(game, firstSlot, firstCell) {
  for (let step = 0; ; step++) {
    const slot = (firstSlot + Math.floor(step / CELLS)) % game.tray.length;
    const cell = (firstCell + step) % CELLS;
    if (game.fits(game.tray[slot], cell >> 3, cell & 7)) return [slot, cell >> 3, cell & 7];
  }
}

/**
 * Plays until the game or the rounds end, and throws at the first difference.
 * @param {number | number[]} start A seed, after which the game deals and each pick is a slot; or
 *   a board, one byte a row, after which each round's picks are its tray.
 * @param {Iterable<Turn[]>} rounds Three turns each.
 */
export function play(start, rounds) {
  const [model, game] = [new Game(), new GameUnderTest()];
  const dealt = typeof start === 'number';
  if (dealt) {
    model.restart(start);
    game.restart(start);
  } else {
    model.load(start.map((bits) => SIDE.map((col) => bits >> (7 - col) & 1)));
    model.clear(); // No player meets a board with a full line.
    game.load(model.cells.map((line) => [...line]));
  }
  for (const turns of rounds) {
    if (!dealt) {
      model.tray = turns.map(([pick]) => NAMES[pick]);
      game.tray = [...model.tray];
    }
    for (const [pick, cell] of turns) {
      const over = model.isOver();
      expect(game.isOver() === over);
      if (over) return;
      const move = legalMove(model, dealt ? pick : 0, cell);
      expect(game.move(...move) === model.move(...move));
      expect(game.score === model.score && String(game.tray) === String(model.tray));
      expect(game.cells.every((line, r) => line.every((on, c) => on === model.cells[r][c])));
    }
  }
}
