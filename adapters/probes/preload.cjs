// `gridlaw fuzz` has Node load this first. It makes the game say, with each reply, how near it came
// to the branches that it seldom takes. docs/reference.md describes the field, `near`.
const Module = require('node:module');
const { pathToFileURL } = require('node:url');
const vm = require('node:vm');
const { isMainThread } = require('node:worker_threads');
const { SITES, isAuthors, rewrite } = require('./rewrite.cjs');

const OFTEN = 32;
const FARTHEST = 2 ** 30;
const LEAST_BITBOARD = 2 ** 24;
const MOST_TURNS = 4096;

/** By goal, which is one outcome of one site: in how many requests it was reached. */
const timesReached = new Uint8Array(2 * SITES);
/** @type {Map<number, number>} By goal: its least distance in this request. */
const near = new Map();

/** @type {(a: any, b: any, ordered: boolean) => number} */
function gap(a, b, ordered) {
  if (typeof a === 'string' && typeof b === 'string') {
    let differences = 0;
    for (let i = Math.max(a.length, b.length); i-- > 0;) differences += Number(a[i] !== b[i]);
    return differences;
  }
  const isWhole = (/** @type {unknown} */ n) => typeof n === 'bigint' || Number.isInteger(n);
  if (!ordered && isWhole(a) && isWhole(b) && (a >= LEAST_BITBOARD || b >= LEAST_BITBOARD)) {
    return (BigInt(a) ^ BigInt(b)).toString(2).replaceAll('0', '').length;
  }
  return typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) || 0 : 0;
}

/** @type {(site: number, outcome: boolean, a: unknown, b: unknown, ordered: boolean) => boolean} */
function note(site, outcome, a, b, ordered) {
  const reached = 2 * site + Number(outcome);
  const missed = reached ^ 1;
  if (timesReached[reached] < OFTEN) near.set(reached, 0);
  if (timesReached[missed] < OFTEN) {
    const distance = Math.ceil(gap(a, b, ordered)) + 1;
    near.set(missed, Math.min(distance, near.get(missed) ?? FARTHEST));
  }
  return outcome;
}

/** @type {Record<string, (site: number, a: any, b: any) => boolean>} */
const comparisons = {
  '===': (site, a, b) => note(site, a === b, a, b, false),
  '!==': (site, a, b) => note(site, a !== b, a, b, false),
  '==': (site, a, b) => note(site, a == b, a, b, false),
  '!=': (site, a, b) => note(site, a != b, a, b, false),
  '<': (site, a, b) => note(site, a < b, a, b, true),
  '<=': (site, a, b) => note(site, a <= b, a, b, true),
  '>': (site, a, b) => note(site, a > b, a, b, true),
  '>=': (site, a, b) => note(site, a >= b, a, b, true),
};

const probes = {
  ...comparisons,
  turns: 0,

  /**
   * A search that gives up at the first mismatch was nearer, the more turns its loops made.
   * @type {<T>(site: number, turnsBefore: number, value: T) => T}
   */
  test(site, turnsBefore, value) {
    note(site, Boolean(value), Math.min(probes.turns - turnsBefore, MOST_TURNS), MOST_TURNS, true);
    return value;
  },

  /** The library adds this to each reply. */
  take() {
    let field = '';
    for (const [goal, distance] of near) {
      if (distance === 0) timesReached[goal]++;
      field += `${field ? ',' : ' near='}${goal}:${distance}`;
    }
    near.clear();
    probes.turns = 0;
    return field;
  },
};

/** @type {(scope: object) => object} */
const withProbes = (scope) => Object.defineProperty(scope, 'gridlawProbes', { value: probes });

function rewriteAllThatLoads() {
  Module.register('./hooks.mjs', pathToFileURL(__filename));
  const commonJs = /** @type {any} */ (Module.prototype);
  const compile = commonJs._compile;
  /** @type {(source: string, file: string, ...rest: unknown[]) => unknown} */
  commonJs._compile = function (source, file, ...rest) {
    return compile.call(this, isAuthors(file) ? rewrite(source, 'script') : source, file, ...rest);
  };
  // An adapter reaches a browser's script through one of these.
  for (const name of /** @type {const} */ (['runInContext', 'runInNewContext'])) {
    const run = vm[name];
    vm[name] = (source, context = {}, options) =>
      run(rewrite(source, 'script'), withProbes(context), options);
  }
  const { runInThisContext } = vm;
  vm.runInThisContext = (source, options) => runInThisContext(rewrite(source, 'script'), options);
  Module.syncBuiltinESMExports();
}

withProbes(globalThis);
if (isMainThread) rewriteAllThatLoads();
