// The adapter for dealing-game.mjs. It has no load(): gridlaw plays what the game deals.
import { serve, slotOf } from '../gridlaw.mjs';
import { Game, PIECES } from './dealing-game.mjs';

let game = new Game();

serve({
  name: 'dealing-javascript',
  rules: '8x8',
  scoring: 'cells + cleared*streak',
  pieces: () => PIECES,
  new: () => game.restart(),
  board: () => game.cells,
  remaining: () => game.tray,
  score: () => game.score,
  play: (shape, row, col) => game.move(slotOf(game.tray, shape), row, col),
  over: () => game.hint() === null,
  hint: () => game.hint(),
  reopen() { game = Game.restore(game.save()); },
  invariants: { coinsNeverNegative: () => game.coins >= 0 },
  actions: { bomb: (random) => game.bomb(Math.floor(random() * 8)) },
});
