// Aiming, doubting, hints and errors. No browser is needed.
import assert from 'node:assert/strict';
import test from 'node:test';
import { parseHints } from '../hints.mjs';
import { fitAim, offsetFor } from '../learn/aim.mjs';
import { knowNothing } from '../learn/knowledge.mjs';
import { MISSED, doubtAbout, isByTheRules } from '../play/doubts.mjs';
import { Witness } from '../play/witness.mjs';
import { describeError, spellHello } from '../protocol.mjs';
import { cleared, extentOf, parseBoard, parseShape, spellBoard } from '../rules.mjs';

const [DOT, BAR, POST, CORNER] = ['0,0', '0,0;0,1', '0,0;1,0', '0,0;1,0;1,1'].map(parseShape);
const RULES = { boxes: false, traySize: 3, refillsEachMove: false };

test('crossing lines and boxes clear together', () => {
  const board = parseBoard('######/###.../###.../#...../#....#/#.....');
  assert.equal(spellBoard(cleared(board, false)), '....../.##.../.##.../....../.....#/......');
  assert.equal(spellBoard(cleared(board, true)), '....../....../....../....../.....#/......');
});

/** From pointer to anchor, along an axis, as games work it out. */
const GAMES = {
  'the grabbed cell': (pointer, { handle }, axis) => Math.round(pointer) - handle[axis],
  'a corner': (pointer) => Math.round(pointer),
  'the middle, lifted': (pointer, { shape }, axis) =>
    Math.round(pointer - extentOf(shape)[axis] / 2 - (axis === 0 ? 2.3 : 0)),
  'the bottom edge': (pointer, { shape }, axis) =>
    Math.floor(pointer - extentOf(shape)[axis] / (axis === 0 ? 1 : 2)),
};

for (const [name, anchorFor] of Object.entries(GAMES)) {
  test(`the aim is learnt of a game that holds a piece by ${name}`, () => {
    const hold = (shape) => ({ shape, handle: shape[shape.length >> 1], scale: 0.5 });
    const seen = [DOT, BAR, POST, CORNER, parseShape('0,0;0,1;0,2;0,3'), parseShape('0,0;1,0;2,0')];
    const aim = fitAim(
      Array.from({ length: 20 }, (_, i) => {
        const held = hold(seen[i % seen.length]);
        const pointer = [4 + ((i * 0.377) % 1), 4 + ((i * 0.618) % 1)];
        return { ...held, offset: pointer.map((at, axis) => at - anchorFor(at, held, axis)) };
      }),
    );
    const unseen = hold(parseShape('0,0;1,0;2,0;3,0;4,0;4,1;4,2;4,3;4,4'));
    const landed = offsetFor(aim, unseen).map((offset, axis) =>
      anchorFor(3 + offset, unseen, axis),
    );
    assert.deepEqual(landed, [3, 3]);
  });
}

/** A bar is dropped on a board whose first row it could complete. */
function outcome(at, board, shapes) {
  const before = { board: parseBoard('##../..../..../...#'), shapes: [BAR, DOT, CORNER] };
  const [move, after] = [
    { before, shape: BAR, at },
    { board: parseBoard(board), shapes },
  ];
  return isByTheRules(move, after, RULES) ? 'right' : (doubtAbout(move, after, RULES) ?? 'fault');
}

test('faults are passed on to be judged', () => {
  assert.equal(outcome([0, 2], '..../..../..../...#', [DOT, CORNER]), 'right');
  assert.equal(outcome([0, 2], '####/..../..../...#', [DOT, CORNER]), 'fault', 'a line stays');
  assert.equal(outcome([1, 0], '##../##../..../....', [DOT, CORNER]), 'fault', 'a cell is lost');
  assert.equal(outcome([0, 2], '..../#.../..../...#', [CORNER]), 'fault', 'two pieces are played');
  assert.equal(outcome([0, 1], '###./..../..../...#', [DOT, CORNER]), 'fault', 'an overlap');
  assert.equal(outcome([0, 1], '##../..../..../...#', [DOT, CORNER]), 'fault', 'the piece is lost');
});

test('what a misreading or a variant could explain is doubted', () => {
  assert.equal(outcome([1, 0], '##../.##./..../...#', [DOT, CORNER]), MISSED);
  assert.equal(outcome([0, 1], '..../..../..../...#', [DOT, CORNER]), MISSED, 'a snap');
  assert.match(outcome([1, 0], '##../###./..../...#', [DOT, CORNER]), /cells appeared/);
  assert.match(outcome([0, 2], '..../..../..../...#', [DOT]), /tray could not be read/);
  assert.match(outcome([0, 1], '##../..../..../...#', [POST, DOT, CORNER]), /turned/);
  assert.match(outcome([0, 2], '..../..../..../....', [DOT, CORNER]), /bonus/);
});

test('a sign on the board casts doubt on what follows, unless it is in a dialog', () => {
  const game = { view: { hasSpecials: true, saysOver: true } };
  const witness = new Witness(game);
  witness.watch();
  assert.doesNotThrow(() => witness.requirePlainCells());
  game.view.saysOver = false;
  witness.watch();
  assert.throws(() => witness.requirePlainCells(), /special cells/);
});

test('the search has what learning left of its time, and no less than learning took', () => {
  assert.match(spellHello({ ...knowNothing(), seconds: 5 }, {}), / time=30s/);
  assert.match(spellHello({ ...knowNothing(), seconds: 40 }, {}), / time=40s/);
});

test('a bad hint is refused by name', () => {
  assert.deepEqual(parseHints('{"start": ["#go", [5, 9]]}'), { start: ['#go', [5, 9]] });
  assert.throws(() => parseHints('{"bord": "#b"}'), /"bord" is none of .*board/);
  assert.throws(() => parseHints('{"rules": "big"}'), /"rules" must be/);
  assert.throws(() => parseHints('{"allow": ["*"]}'), /"allow" must be a list of hosts/);
  assert.throws(() => parseHints('[]'), /one object/);
});

test("an error is placed in the page's own code", () => {
  const origin = 'http://127.0.0.1:4000';
  const stack = `TypeError: no\n at fill (<anonymous>)\n at f (${origin}/node_modules/x.js:1:1)
    at clear (${origin}/src/my%20game.js?v=2:31:7)\n at ${origin}/index.html:5:1`;
  assert.deepEqual(describeError(stack, origin), {
    error: 'TypeError%3A%20no',
    where: 'src%2Fmy%20game.js%3A31',
  });
});
