// Reading board, tray, score and ending from painted boxes. No browser is needed.
import assert from 'node:assert/strict';
import test from 'node:test';
import { knowNothing } from '../learn/knowledge.mjs';
import { pixelsAgree } from '../play/evidence.mjs';
import { parseBoard, spellBoard, spellShape } from '../rules.mjs';
import { findLattice } from '../sight/lattice.mjs';
import { findFurniture, findPieces, largestCellLike } from '../sight/pieces.mjs';
import { readView, takeAsFresh } from '../sight/view.mjs';
import { isCalledScore, numberIn } from '../sight/words.mjs';

const COLOURS = { '.': [60, 60, 80, 255], '#': [250, 160, 0, 255], '-': [12, 12, 12, 12] };
const BACKGROUND = { x: 0, y: 0, w: 1000, h: 1000, colour: [30, 30, 40, 255], group: 0 };
const EMPTY = Array(6).fill('......').join('/');

/** Squares for a picture, in which a blank is not painted. */
const squares = (picture, x, y, pitch, size = pitch - 2) =>
  picture
    .split('/')
    .flatMap((line, row) =>
      [...line].flatMap((mark, col) =>
        mark === ' '
          ? []
          : [
              {
                x: x + col * pitch,
                y: y + row * pitch,
                w: size,
                h: size,
                colour: COLOURS[mark],
                group: 0,
              },
            ],
      ),
    );

const text = (words, name = 'p') => ({ x: 0, y: 0, w: 200, h: 20, text: words, name });

const scene = (board, more = [], texts = []) => ({
  paints: [BACKGROUND, ...squares(board, 100, 100, 40), ...more],
  texts,
  selected: {},
  errors: [],
  dialogs: [],
  hasLeft: false,
});

const view = (seen, first = scene(EMPTY)) =>
  readView(seen, {}, { ...knowNothing(), fresh: takeAsFresh(first, {}) });

const trayOf = (...paints) =>
  view(scene(EMPTY, paints.flat())).pieces.map(({ shape }) => spellShape(shape));

test('the board is read, whatever sparks and overlays lie on it', () => {
  const board = '#...../....../..##../....../....../.....#';
  const spark = { x: 155, y: 115, w: 8, h: 8, colour: COLOURS['#'], group: 0 };
  const seen = view(scene(board, [spark, { ...BACKGROUND, colour: [0, 0, 0, 200] }]));
  assert.equal(spellBoard(seen.board), board);
  assert.ok(seen.isCovered);
  assert.ok(!view(scene(board)).isCovered);
});

test('a board that has shifted is found again', () => {
  const board = '.#..../....../....../....../....../......';
  const shifted = { ...scene(EMPTY), paints: [BACKGROUND, ...squares(board, 100, 123, 40)] };
  assert.equal(spellBoard(view(shifted).board), board);
});

test('a piece that lies against the board is no part of it', () => {
  const { xs, ys } = findLattice([...squares(EMPTY, 100, 100, 40), ...squares('##', 100, 340, 40)]);
  assert.deepEqual([ys.length, xs.length], [6, 6]);
});

test('a wide tray that lies against the board is told from it by its element', () => {
  const tray = squares('######/######/######', 103, 340, 41, 38).map((s) => ({ ...s, group: 1 }));
  const { xs, ys } = findLattice([...squares(EMPTY, 100, 100, 40), ...tray]);
  assert.deepEqual([ys.length, xs.length], [6, 6]);
});

test('a sign on a cell is special, and points that float up are not', () => {
  const hasSpecials = (sign) =>
    view(scene(EMPTY, [], [{ ...text(sign), x: 100, y: 100, w: 38, h: 38 }])).hasSpecials;
  assert.deepEqual(['💣', '3', '+5'].map(hasSpecials), [true, true, false]);
});

test('a board of lines alone is found, with or without its outer lines', () => {
  for (const offsets of [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [1, 2, 3, 4, 5, 6, 7],
  ]) {
    const { xs, ys } = findLattice(
      offsets.flatMap((i) => [
        { x: 0, y: 50 * i, w: 400, h: 0 },
        { x: 50 * i, y: 0, w: 0, h: 400 },
      ]),
    );
    assert.deepEqual([xs.length, ys.length, xs[0], ys[7]], [8, 8, 25, 375]);
  }
});

test('four by four squares are no board', () => {
  assert.equal(findLattice(squares('..../..../..../....', 0, 0, 40)), undefined);
});

test('pieces are read from left to right, each at its own scale', () => {
  assert.deepEqual(
    trayOf(
      squares('# /##', 300, 400, 30),
      squares('###', 100, 400, 16),
      squares('# / #', 500, 400, 20),
    ),
    ['0,0;0,1;0,2', '0,0;1,0;1,1', '0,0;1,1'],
  );
});

test('a faint grid, a slot and highlights are no part of a piece', () => {
  const slot = { x: 90, y: 390, w: 70, h: 70, colour: [90, 90, 90, 255], group: 0 };
  assert.deepEqual(trayOf(squares('#-/##', 100, 400, 20)), ['0,0;1,0;1,1']);
  assert.deepEqual(trayOf([slot], squares('##', 100, 400, 20)), ['0,0;0,1']);
  assert.deepEqual(trayOf(squares('##', 100, 400, 20), squares('..', 103, 403, 20, 8)), [
    '0,0;0,1',
  ]);
});

test('a piece whose rows are a little out of line is one piece', () => {
  assert.deepEqual(trayOf(squares('#/#', 184, 400, 48, 44), squares('###', 100, 496, 48, 44)), [
    '0,2;1,2;2,0;2,1;2,2',
  ]);
});

test('a piece of images is seen, whatever colour was made up for them', () => {
  const images = squares('##', 100, 400, 20).map((s) => ({ ...s, colour: [30, 30, 40, 254] }));
  assert.deepEqual(trayOf(images), ['0,0;0,1']);
});

test('a lone square with a letter on it is no piece', () => {
  const letter = { ...text('U'), x: 200, y: 400, w: 18, h: 18 };
  const { pieces } = view(scene(EMPTY, squares('#    #', 100, 400, 20), [letter]));
  assert.deepEqual(
    pieces.map(({ box }) => box.x),
    [100],
  );
});

test('a lone cell may fill a slot only in a tray that scales its pieces', () => {
  const largest = (...paints) => largestCellLike(view(scene(EMPTY, paints.flat())).pieces);
  assert.ok(largest(squares('####', 100, 400, 15), squares('###', 300, 400, 20)) >= 58);
  assert.ok(largest(squares('####', 100, 400, 20), squares('###', 300, 400, 20)) < 40);
});

test('a square that never changes is furniture, unless it is a cell of every piece', () => {
  const views = ['##', '#/#'].map((picture) =>
    view(scene(EMPTY, [...squares(picture, 100, 400, 20), ...squares('#', 300, 400, 20)])),
  );
  const played = views.map(({ pieces }) => pieces[0]);
  const furniture = findFurniture(views, played);
  const pieces = findPieces(views[0].scene.paints, views[0].lattice, { furniture });
  assert.deepEqual(
    pieces.map(({ shape }) => spellShape(shape)),
    ['0,0;0,1'],
  );
});

test('game over is said by new words, not by the instructions', () => {
  const first = scene(EMPTY, [], [text('Game over when nothing fits')]);
  const saysOver = (...texts) => view(scene(EMPTY, [], [...first.texts, ...texts]), first).saysOver;
  assert.ok(!saysOver(text('Combo!')));
  assert.ok(saysOver(text('Игра окончена')));
  assert.ok(saysOver(text('Oops', 'h2 gameOverModal')));
});

test('the score is told from the best score, and read with its separators', () => {
  assert.ok(isCalledScore(text('Punkte: 0')));
  assert.ok(!isCalledScore(text('0', 'highScore')));
  assert.deepEqual(
    ['1,250', 'Score 1.250', '1\u202f250'].map((words) => numberIn(text(words))),
    [1250, 1250, 1250],
  );
});

test('a screenshot agrees only with the board that it shows', () => {
  const empty = Array(4).fill(COLOURS['.']);
  const now = [COLOURS['#'], [63, 60, 80, 255], COLOURS['.'], COLOURS['#']];
  assert.deepEqual(
    ['#./.#', '#./..', '##/.#', '../..'].map((board) => pixelsAgree(parseBoard(board), empty, now)),
    [true, false, false, false],
  );
});
