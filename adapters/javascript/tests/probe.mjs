// Shows the library to ../../tests/probe_test.py, whose scripts say what it must do.
import {
  centre, flatIndex, grid, matrix, offsets, serve, skip, transpose, xy,
} from '../gridlaw.mjs';

const [mode, seeding] = process.argv.slice(2);
let cells;
let tray;
let score;
let games = 0;

const loader = {
  name: ' the\tprobe\n',
  rules: '2x3, 9x9-boxes',
  validates: false,
  overAfterPlay: true,
  needsTray: mode === 'needs-tray',
  scoring: '1010',
  accepts: ['ragged-boards'],
  load(rows, rules) {
    cells = null;
    if (rules.boxes) throw new Error('no boxes');
    if (rows.length > 0) cells = rows;
    return rows.length > 0;
  },
  board() {
    if (!cells) throw new Error('the board is gone');
    return cells;
  },
  pieces: ({ rows, cols, boxes }) =>
    [offsets(grid(2, 3, (row, col) => col > row)), [[rows, boxes ? -cols : cols]]],
  can(shape, row, col) {
    if (row === 6) return flatIndex(...shape[0], 9) === col;
    if (row === 7) cells = matrix(shape, col);
    if (row === 2) {
      cells[0][0] = 'red';
      throw new Error('50% + é\n=');
    }
    if (row === 3) skip();
    if (row === 4) process.stdout.write('chatter');
    if (row === 5) cells = null;
    return row !== 1;
  },
  play(shape, lines, points) {
    cells = matrix(shape);
    return { accepted: true, lines, points };
  },
  place(shape, row, col) {
    const [lines, points] = centre(shape, row, col);
    return { lines, points };
  },
  clear() {},
  moves: xy,
  hover: (shape, row) => row === 0 && { accepted: true, shows: transpose(cells) },
  drop: () => false,
  tray(shapes) { tray = shapes; },
  remaining: () => tray,
  over: () => false,
  solve: () => true,
  undo: () => tray.shift() !== undefined,
  perft: (shapes) => BigInt(shapes.length) << 40n,
};

const draw = (random) => Math.floor(random() * 1e9);

const dealer = {
  name: 'dealer',
  rules: '2x3',
  traySize: 2,
  refill: 'each-move',
  deals: 'one-fits',
  rotation: true,
  misses: 1,
  scoring: 'cells + 10*lines',
  seeded: { unseeded: false, 'by-game': 'by-game' }[seeding],
  new(seed, { rows, cols, boxes }) {
    if (boxes) throw new Error('no boxes');
    [cells, tray, score] = [grid(rows, cols, () => 0), [[[0, 0]], null, [[seed, ++games]]], 0];
  },
  board: () => cells,
  ice: (row, col) => col === 2,
  remaining: () => tray,
  score() {
    if (score === null) throw new Error('the score is gone');
    return score;
  },
  play(shape, row, col) {
    if (row === 0) {
      cells[row][col] = 1;
      tray[tray.findIndex(Boolean)] = null;
    }
    const drawn = draw(Math.random);
    score = [score + 10, score, drawn, col, -1, null][row];
    if (row === 4) throw new Error('dropped');
    return row !== 1;
  },
  reopen() { score++; },
  hint: () => (tray.some(Boolean) ? [tray.find(Boolean), 1, 2] : null),
  actions: {
    bomb: () => cells.forEach((line) => line.fill(0)),
    'lucky dip': (random) => { score = draw(random); },
  },
  invariants: {
    'never negative': () => {
      if (score < -1) throw new Error('far below');
      return score >= 0;
    },
  },
};

serve(mode === 'dealt' ? dealer : loader);
