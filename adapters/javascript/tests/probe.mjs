// Shows the library's workings to ../../tests/probe.txt, which says what each verb must do.
import {
  centre, flatIndex, grid, matrix, offsets, serve, skip, transpose, xy,
} from '../gridlaw.mjs';

const needsTray = process.argv.length > 2;
let cells;
let tray;

serve({
  name: ' the\tprobe\n',
  rules: '2x3, 9x9-boxes',
  validates: false,
  overAfterPlay: true,
  needsTray,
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
  tray(shapes) {
    if (needsTray) process.stderr.write(`${shapes[0].length || skip()}`);
    tray = shapes;
  },
  remaining: () => tray,
  over: () => false,
  solve: () => true,
  undo: () => tray.shift() !== undefined,
  perft: (shapes) => BigInt(shapes.length) << 40n,
});
