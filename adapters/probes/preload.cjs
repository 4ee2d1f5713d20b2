// `gridlaw fuzz` has Node load this first. It makes the game say, with each reply, how near it came
// to the branches that it seldom takes. docs/reference.md describes the field, `near`.
const Module = require('node:module');
const { pathToFileURL } = require('node:url');
const vm = require('node:vm');
const { isMainThread } = require('node:worker_threads');
const { SITES, isAuthors, rewrite } = require('./rewrite.cjs');

const OFTEN = 32;
const FARTHEST = 2 ** 30;
const MOST_TURNS = 4096;
const MOST_BITS = 128;
/** A smaller number is taken for a count, and not for a row of cells. */
const LEAST_MASK = 64;

/** By goal, which is one outcome of one site: in how many requests it was reached. */
const timesReached = new Uint8Array(2 * SITES);
/** @type {Map<number, number>} By goal: its least distance in this request. */
const near = new Map();
/** @type {{a: any, b: any, gap: Gap}} The latest comparison. */
const last = { a: 0, b: 0, gap: () => 0 };

/** @typedef {(a: any, b: any) => number} Gap */

/** @type {Gap} */
function difference(a, b) {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) || 0;
  if (typeof a !== 'string' || typeof b !== 'string') return MOST_BITS;
  let places = 0;
  for (let i = Math.max(a.length, b.length); i-- > 0;) places += Number(a[i] !== b[i]);
  return places;
}

/** @type {(n: unknown) => boolean} */
const isWhole = (n) => typeof n === 'bigint' || Number.isInteger(n);

/** @type {Gap} */
function differingBits(a, b) {
  if (!isWhole(a) || !isWhole(b)) return difference(a, b);
  if (typeof a === 'bigint' || typeof b === 'bigint' || a >>> 0 !== a || b >>> 0 !== b) {
    return (BigInt(a) ^ BigInt(b)).toString(2).replaceAll('0', '').length;
  }
  let count = 0;
  for (let bits = a ^ b; bits !== 0; bits &= bits - 1) count++;
  return count;
}

/**
 * A search that gives up at the first mismatch was nearer, the more turns its loops made and the
 * slighter that mismatch was.
 * @type {Gap}
 */
const unsearched = (turns) => (MOST_TURNS - Math.min(turns, MOST_TURNS)) * MOST_BITS
  + (turns > 0 ? Math.min(last.gap(last.a, last.b), MOST_BITS) : 0);

/** @type {(site: number, outcome: boolean, gap: Gap, a: unknown, b?: unknown) => void} */
function note(site, outcome, gap, a, b) {
  const reached = 2 * site + Number(outcome);
  const missed = reached ^ 1;
  if (timesReached[reached] < OFTEN) near.set(reached, 0);
  if (timesReached[missed] < OFTEN) {
    near.set(missed, Math.min(Math.ceil(gap(a, b)) + 1, near.get(missed) ?? FARTHEST));
  }
}

/** @type {(site: number, outcome: boolean, a: any, b: any) => boolean} */
function ordered(site, outcome, a, b) {
  note(site, outcome, last.gap = difference, last.a = a, last.b = b);
  return outcome;
}

/** @type {typeof ordered} */
function equal(site, outcome, a, b) {
  ordered(site, outcome, a, b);
  last.gap = differingBits;
  if (isWhole(a) && isWhole(b) && (a >= LEAST_MASK || b >= LEAST_MASK)) {
    note(site + 1, outcome, differingBits, a, b);
  }
  return outcome;
}

/** @type {Record<string, (site: number, a: any, b: any) => boolean>} */
const comparisons = {
  '===': (site, a, b) => equal(site, a === b, a, b),
  '!==': (site, a, b) => equal(site, a !== b, a, b),
  '==': (site, a, b) => equal(site, a == b, a, b), // eslint-disable-line eqeqeq
  '!=': (site, a, b) => equal(site, a != b, a, b), // eslint-disable-line eqeqeq
  '<': (site, a, b) => ordered(site, a < b, a, b),
  '<=': (site, a, b) => ordered(site, a <= b, a, b),
  '>': (site, a, b) => ordered(site, a > b, a, b),
  '>=': (site, a, b) => ordered(site, a >= b, a, b),
};

/** @type {(condition: () => boolean) => boolean} It may read what only its guard makes safe. */
function holds(condition) {
  try {
    return condition();
  } catch {
    return false;
  }
}

const probes = {
  ...comparisons,
  turns: 0,

  /** @type {<T>(site: number, turnsBefore: number, value: T) => T} */
  test(site, turnsBefore, value) {
    note(site, Boolean(value), unsearched, probes.turns - turnsBefore);
    return value;
  },

  /**
   * For `a && b`: a search that always mends `a` first keeps losing it on the way to `b`.
   * @type {<T>(site: number, turnsBefore: number, a: T, b: () => boolean) => T}
   */
  given(site, turnsBefore, a, b) {
    timesReached[2 * site] = OFTEN; // Only both together are a goal.
    if (timesReached[2 * site + 1] < OFTEN && holds(b)) {
      last.gap = difference;
      note(site, Boolean(a), unsearched, probes.turns - turnsBefore + 1);
    }
    return a;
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
