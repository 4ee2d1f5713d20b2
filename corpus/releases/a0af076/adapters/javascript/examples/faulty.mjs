// The adapter for faulty-game.mjs, which takes 0/1 matrices and x before y.
import { matrix, serve } from '../gridlaw.mjs';
import { Game } from './faulty-game.mjs';

let game = new Game();

serve({
  name: 'faulty-javascript',
  rules: '8x8',
  load(cells) {
    game = new Game();
    game.grid = cells;
  },
  board: () => game.grid,
  can: (shape, row, col) => game.canPlace(matrix(shape), col, row),
  play: (shape, row, col) => game.placeBlock(matrix(shape), col, row),
});
