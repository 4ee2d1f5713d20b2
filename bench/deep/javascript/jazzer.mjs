// The Jazzer.js target. An input is a byte for how to start, eight to start from, and two a turn.
import { NAMES } from './game.mjs';
import { CELLS, EMPTY_ROWS, play } from './oracle.mjs';

/** @param {Buffer} data @returns {Iterable<import('./oracle.mjs').Turn[]>} */
function* rounds(data) {
  for (let round = 9; round + 6 <= data.length; round += 6) {
    yield [round, round + 2, round + 4].map((i) => [data[i] % NAMES.length, data[i + 1] % CELLS]);
  }
}

/** @param {Buffer} data */
export function fuzz(data) {
  const head = Buffer.concat([data], 9); // Padded with zeros.
  const starts = [head.readUInt32LE(1) >>> 1, EMPTY_ROWS, [...head.subarray(1)]];
  play(starts[head[0] % starts.length], rounds(data));
}
