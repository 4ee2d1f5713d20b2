// The adapter for sound-game.mjs. It has no pieces(), because the game takes any shape.
import { serve } from '../gridlaw.mjs';
import { Game, anchors, fits, isBoard, perft, solvable } from './sound-game.mjs';

let game = new Game();

/** @param {{lines: number, points: number} | null} reward */
const answer = (reward) => ({ accepted: reward !== null, ...reward });

serve({
  name: 'sound-javascript',
  rules: '8x8',
  scoring: '1010',
  accepts: ['non-integers', 'ragged-boards'],
  load(cells) {
    if (isBoard(cells)) game = new Game(cells);
    return isBoard(cells);
  },
  board: () => game.state.board,
  can: (shape, row, col) => fits(game.state.board, shape, row, col),
  play: (shape, row, col) => answer(game.play(shape, row, col)),
  place: (shape, row, col) => game.place(shape, row, col),
  clear: () => ({ lines: game.clear() }),
  moves: (shape) => anchors(game.state.board, shape),
  hover(shape, row, col) {
    const shows = game.hover(shape, row, col);
    return { accepted: shows !== null, shows };
  },
  drop: () => answer(game.drop()),
  tray: (shapes) => game.deal(shapes),
  remaining: () => game.state.tray ?? [],
  over: () => game.over(),
  solve: () => solvable(game.state.board, game.state.tray ?? []),
  undo: () => game.undo(),
  perft: (shapes) => perft(game.state.board, shapes),
});
