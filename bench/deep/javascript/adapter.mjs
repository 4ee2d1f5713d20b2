// The gridlaw adapter for game.mjs, with the fault that DEEP_FAULT names.
import { byShape, serve, slotOf } from '../../../adapters/javascript/gridlaw.mjs';
import { GameUnderTest } from './faults.mjs';
import { MISSES_ALLOWED, NAMES, SHAPES } from './game.mjs';

const game = new GameUnderTest();
const names = byShape(NAMES, (name) => SHAPES[name]);
const remaining = () => game.tray.map((name) => SHAPES[name]);

serve({
  name: 'deep-javascript',
  rules: '8x8',
  scoring: 'cells + 10*lines*streak',
  misses: MISSES_ALLOWED,
  seeded: 'by-game',
  needsTray: true,
  pieces: () => names.shapes,
  new: (seed) => game.restart(seed),
  load: (cells) => game.load(cells),
  tray(shapes) { game.tray = shapes.map((shape) => names.get(shape)); },
  board: () => game.cells,
  remaining,
  score: () => game.score,
  play(shape, row, col) {
    const before = game.score;
    const accepted = game.move(slotOf(remaining(), shape), row, col);
    return { accepted, points: game.score - before };
  },
  over: () => game.isOver(),
});
