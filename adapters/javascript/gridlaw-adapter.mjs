// Tells gridlaw how to drive your engine. Run: gridlaw check gridlaw-adapter.mjs
// For a game in TypeScript, rename it to gridlaw-adapter.ts.
import { serve } from './gridlaw.mjs'; // Keep it first: it gives the game a virtual clock.

// REPLACE this stand-in with an import of your own game.
class Game {
  /** @type {number[][]} */
  grid = [];

  /** @type {(shape: number[][], row: number, col: number) => boolean} */
  fits(shape, row, col) {
    const distinct = new Set(shape.map(String)).size;
    return distinct > 0 && distinct === shape.length
      && shape.every(([r, c]) => this.grid[row + r]?.[col + c] === 0);
  }

  /** @type {(shape: number[][], row: number, col: number) => boolean} */
  move(shape, row, col) {
    if (!this.fits(shape, row, col)) return false;
    for (const [r, c] of shape) this.grid[row + r][col + c] = 1;
    this.grid = this.grid.map((line) => line.map((cell, c) =>
      line.every(Boolean) || this.grid.every((other) => other[c]) ? 0 : cell));
    return true;
  }
}

let game = new Game();

// Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
// A shape is [[row, column], ...]. gridlaw.mjs has matrix(), xy(), transpose() and centre() for
// other notations, and its Adapter type lists what else you can offer, such as moves and undo.
serve({
  name: 'my-game',
  rules: '8x8', // or '10x10', '9x9-boxes', ...
  load(cells) { // Start afresh on these rows of 0 and 1.
    game = new Game();
    game.grid = cells;
  },
  board: () => game.grid, // Rows of cells. A truthy cell is occupied.
  can: (shape, row, col) => game.fits(shape, row, col),
  play: (shape, row, col) => game.move(shape, row, col), // Place, then clear.

  // To check dealing, restarts and scoring too, add these. They can also stand in for load.
  //   new(seed) { game.restart(); }, // What the New Game button does. Math.random is seeded.
  //   remaining: () => game.tray, // The shapes in the tray.
  //   score: () => game.score,
});
