// Sound engines with habits that only JavaScript has. None may get a `rule` finding.
// Usage: node sound_variants.mjs [NAME]. Without a name, it lists them.
import { Game, fits } from '../javascript/examples/sound-game.mjs';
import { serve } from '../javascript/gridlaw.mjs';

let game;
const can = (shape, row, col) => fits(game.state.board, shape, row, col);
const play = (shape, row, col) => game.play(shape, row, col) !== null;

const variants = {
  Awaits: {
    can: async (...move) => can(...move),
    play: (...move) => new Promise((resolve) => setImmediate(() => resolve(play(...move)))),
  },
  RejectsWithAString: {
    play: (...move) => play(...move) || Promise.reject('does not fit'),
  },
  LogsEveryMove: {
    play(...move) {
      console.log('move', move);
      console.error('before', game.state.board.join());
      return play(...move);
    },
  },
  KeepsATimerRunning: {
    load(cells) {
      game = new Game(cells);
      variants.KeepsATimerRunning.clock ??= setInterval(() => {}, 1000);
    },
    can,
  },
};

const name = process.argv[2];
if (name) {
  const load = (cells) => { game = new Game(cells); };
  serve({ name, rules: '8x8', load, board: () => game.state.board, ...variants[name] });
} else {
  console.log(...Object.keys(variants));
}
