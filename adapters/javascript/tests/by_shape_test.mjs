import assert from 'node:assert/strict';
import { test } from 'node:test';
import { byShape, offsets } from '../gridlaw.mjs';

const [across, down, twin] = [[[1, 1]], [[1], [1]], [[1, 1]]];
const own = byShape([across, down, twin], offsets);

test('lists each shape once', () => {
  assert.deepEqual(own.shapes, [[[0, 0], [0, 1]], [[0, 0], [1, 0]]]);
});

test('finds the very object that the engine listed', () => {
  assert.equal(own.get([[0, 0], [1, 0]]), down);
});

test('skips a shape that the engine does not have', () => {
  assert.throws(() => own.get([[0, 0]]), /skip/);
});
