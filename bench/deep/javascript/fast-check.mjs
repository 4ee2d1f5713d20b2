// The fast-check property. Usage: node fast-check.mjs SEED RUNS
import { createRequire } from 'node:module';
import { NAMES } from './game.mjs';
import { CELLS, EMPTY_ROWS, play } from './oracle.mjs';

const fc = createRequire(new URL('../../../build/deep/npm/', import.meta.url))('fast-check');
const [seed, numRuns] = process.argv.slice(2).map(Number);

const rows = fc.array(fc.nat(255), { minLength: 8, maxLength: 8 });
const start = fc.oneof(fc.nat(), fc.constant(EMPTY_ROWS), rows);
const turn = fc.tuple(fc.nat(NAMES.length - 1), fc.nat(CELLS - 1));
// A stream lets every game run to its end, where an array would cut most of them short.
const rounds = fc.infiniteStream(fc.tuple(turn, turn, turn));

fc.assert(fc.property(start, rounds, play), { seed, numRuns, endOnFailure: true });
