// Connects a block-puzzle engine written in JavaScript to gridlaw, by protocol 1. MIT licence.
// It converts notation and nothing else: copying or validating here would hide the engine's faults.
// Import it before the game, so that the game finds the virtual clock and the seeded Math.random.
import { createHook } from 'node:async_hooks';
import { existsSync, readSync, writeSync } from 'node:fs';
import { createRequire, findSourceMap, syncBuiltinESMExports } from 'node:module';
import { basename, relative } from 'node:path';
import nodeTimers from 'node:timers';
import nodeTimerPromises from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { inspect, promisify, types } from 'node:util';

/** @typedef {[number, number]} Cell A row and a column. */
/** @typedef {Cell[]} Shape The offsets that a move adds to its anchor. */
/** @typedef {ArrayLike<ArrayLike<unknown>>} Grid Rows of cells. A truthy cell is occupied. */
/** @typedef {Iterable<ArrayLike<number>>} Pairs */
/** @typedef {{rows: number, cols: number, boxes: boolean}} Rules */
/** @typedef {{accepted?: boolean, lines?: number, points?: number}} Played */
/** @typedef {{accepted: boolean, shows?: Grid | null}} Preview */
/**
 * @template T
 * @typedef {T | PromiseLike<T>} Answer
 */
/**
 * @template T
 * @typedef {(shape: Shape, row: number, col: number) => Answer<T>} Move
 */

/**
 * An engine as gridlaw sees it. Supply `board`; `load` with `can` or `play`, or `new` with `play`
 * and `remaining`; and whichever others the engine has. Any that is no read-back may be async.
 *
 * @typedef {object} Adapter
 * @property {string} name
 * @property {string | string[]} rules Such as '8x8', '9x9-boxes' or 'any'.
 * @property {string} [scoring] The points of a move: '1010', 'woodoku' or a formula.
 * @property {boolean} [validates] False if `play` trusts its caller to have asked `can`.
 * @property {boolean} [overAfterPlay] True if the engine learns of game over only by moving.
 * @property {boolean} [needsTray] True if the engine moves only pieces of its tray. gridlaw then
 *   deals the piece of each request first.
 * @property {('non-integers' | 'ragged-boards')[]} [accepts] Further bad input to be sent.
 * @property {number} [wait] Milliseconds of the game's time that pass after a move. Default 2000.
 * @property {(cells: number[][], rules: Rules) => unknown} [load] Starts a fresh game on rows of 0
 *   and 1. Returning false refuses the board.
 * @property {() => Grid} board The engine's own board, as it is now.
 * @property {(rules: Rules) => Answer<Iterable<Pairs>>} [pieces] The only shapes it takes.
 * @property {Move<boolean>} [can]
 * @property {Move<boolean | Played | void>} [play] Places and clears.
 * @property {Move<boolean | Played | void>} [place]
 * @property {() => Answer<Played | void>} [clear]
 * @property {(shape: Shape) => Answer<Pairs>} [moves] Every legal anchor.
 * @property {Move<boolean | Preview>} [hover]
 * @property {() => Answer<boolean | Played | void>} [drop] Plays the move last hovered.
 * @property {(shapes: Shape[]) => unknown} [tray] Deals these pieces.
 * @property {() => Iterable<Pairs | null | undefined>} [remaining] The engine's own tray, as it is
 *   now. A spent slot may be null, empty or left out.
 * @property {() => Answer<boolean>} [over]
 * @property {() => Answer<boolean>} [solve] Whether the whole tray can be placed.
 * @property {() => Answer<boolean>} [undo] False if there is nothing to undo.
 * @property {(shapes: Shape[]) => Answer<number | bigint>} [perft]
 * @property {Record<string, () => boolean>} [invariants] What must hold after every request.
 * @property {(seed: number, rules: Rules) => unknown} [new] Does what the New Game button does.
 *   The properties below are read only beside this one.
 * @property {() => number | bigint} [score] The running total.
 * @property {(row: number, col: number) => unknown} [ice] Whether a clear may leave this cell.
 * @property {() => unknown} [reopen] Saves the game, and restores it into a fresh instance.
 * @property {() => Answer<[Pairs, number, number] | null | undefined>} [hint] Shape, row, column.
 * @property {Record<string, (random: () => number) => unknown>} [actions] A bomb, a reroll, a hold.
 * @property {number} [traySize] Default 3.
 * @property {'when-empty' | 'each-move'} [refill]
 * @property {'each-fits' | 'one-fits' | 'solvable'} [deals] The promise about a fresh tray.
 * @property {boolean} [rotation] True if a piece may be turned.
 * @property {number} [misses] Moves without a clear that a streak survives.
 * @property {boolean | 'by-game'} [seeded] False if no seed can decide the deals. With 'by-game',
 *   the seed given to `new` must do so alone, and Math.random is left as it is.
 * @property {boolean} [hurry] False if a player cannot move until the game's timers have run.
 */

const SKIPPED = new Error('skip() was called outside a request');
const LARGEST_MATRIX = 64;
const LONGEST_REPLY = 2 ** 20;
const MOST_REMEMBERED = 4096;
const LONGEST_HOLD = 10; // Milliseconds that a reply may wait for those of further requests.

/**
 * Ends a request that the engine has no way to express. gridlaw counts it and moves on.
 * @returns {never}
 */
export function skip() {
  throw SKIPPED;
}

/**
 * Builds rows of cells, for an engine that keeps its board flat or as bits.
 * @template T
 * @param {number} rows
 * @param {number} cols
 * @param {(row: number, col: number) => T} cellAt
 * @returns {T[][]}
 */
export function grid(rows, cols, cellAt) {
  const cells = [];
  for (let row = 0; row < rows; row++) {
    const line = [];
    for (let col = 0; col < cols; col++) line.push(cellAt(row, col));
    cells.push(line);
  }
  return cells;
}

/**
 * A shape as rows of 0 and 1, anchored top left. Skips a shape that no matrix can express.
 * @param {Shape} shape
 * @param {number} [side] Pads the matrix to a square of this side.
 * @returns {number[][]}
 */
export function matrix(shape, side) {
  /** @param {number} n */
  const drawable = (n) => Number.isInteger(n) && n >= 0 && n < (side ?? LARGEST_MATRIX);
  if (shape.length === 0 || !shape.every((cell) => cell.every(drawable))) skip();
  const [rows, cols] = [0, 1].map((axis) => Math.max(...shape.map((cell) => cell[axis])) + 1);
  const cells = grid(side ?? rows, side ?? cols, () => 0);
  for (const [row, col] of shape) {
    if (cells[row][col]) skip();
    cells[row][col] = 1;
  }
  return cells;
}

/**
 * The truthy cells of a matrix, row by row. A spent slot's null has none.
 * @param {Grid | null | undefined} cells
 * @returns {Shape}
 */
export function offsets(cells) {
  /** @type {Shape} */
  const shape = [];
  for (let row = 0; cells && row < cells.length; row++) {
    for (let col = 0; col < cells[row].length; col++) if (cells[row][col]) shape.push([row, col]);
  }
  return shape;
}

/**
 * Turns [row, column] pairs into [x, y] pairs, and back.
 * @param {Pairs} pairs
 * @returns {Cell[]}
 */
export function xy(pairs) {
  return Array.from(pairs, (pair) => [pair[1], pair[0]]);
}

/**
 * Turns cells[row][column] into cells[x][y], and back. Uneven lines stay uneven.
 * @template T
 * @param {ArrayLike<ArrayLike<T>>} cells
 * @returns {T[][]}
 */
export function transpose(cells) {
  /** @type {T[][]} */
  const turned = [];
  for (const line of Array.from(cells)) {
    for (let i = 0; i < (line?.length ?? 0); i++) (turned[i] ??= []).push(line[i]);
  }
  return turned;
}

/**
 * The cell under the middle of a shape anchored at (row, col); the later of two middles.
 * @param {Shape} shape
 * @param {number} [row]
 * @param {number} [col]
 * @returns {Cell}
 */
export function centre(shape, row = 0, col = 0) {
  if (shape.length === 0) skip();
  const [down, across] = [0, 1].map((axis) => {
    const along = shape.map((cell) => cell[axis]);
    return Math.ceil((Math.min(...along) + Math.max(...along)) / 2);
  });
  return [row + down, col + across];
}

/**
 * A cell of a square board as one number, counted row by row. Skips a cell that has no number.
 * @param {number} row
 * @param {number} col
 * @param {number} side
 * @returns {number}
 */
export function flatIndex(row, col, side) {
  const onBoard = [row, col].every((n) => Number.isInteger(n) && n >= 0 && n < side);
  return onBoard ? row * side + col : skip();
}

/** @type {(pairs: Pairs) => string} Several times as quick as String(). */
const textOf = (pairs) => {
  let text = '';
  for (const pair of pairs) text += `${pair[0]},${pair[1]};`;
  return text;
};

/**
 * Indexes an engine's own pieces by shape: `shapes` answers `pieces`, and `get` finds the piece.
 * @template T
 * @param {Iterable<T>} pieces
 * @param {(piece: T) => Shape} shapeOf
 * @returns {{shapes: Shape[], get: (shape: Shape) => T}}
 */
export function byShape(pieces, shapeOf) {
  const index = new Map(Array.from(pieces, (piece) => [textOf(shapeOf(piece)), piece]));
  const get = (/** @type {Shape} */ shape) => index.get(textOf(shape)) ?? skip();
  return { shapes: Array.from(index.values(), (piece) => shapeOf(piece)), get };
}

/**
 * The first slot of a tray that holds this shape. Skips a shape that none holds.
 * @param {(Pairs | null | undefined)[]} tray As `remaining` gives it, spent slots included.
 * @param {Shape} shape
 * @returns {number}
 */
export function slotOf(tray, shape) {
  const wanted = textOf(shape);
  const slot = tray.findIndex((piece) => piece && textOf(piece) === wanted);
  return slot < 0 ? skip() : slot;
}

// ---- Time and chance ----------------------------------------------------------------------------

const real = { setTimeout, clearTimeout, setImmediate, now: performance.now.bind(performance) };
const FRAME = 16;
const USUAL_WAIT = 2000;
const WAITS_FOR_A_TIMEOUT = 5;
const TIME_TO_READ_THE_CLOCK = 0.01; // So that a loop which waits for it to move will end.

/**
 * @template T
 * @typedef {Generator<Promise<unknown>, T>} Waiting
 */

// A turn of Node's loop takes longer than most moves, so none is given until the game starts or
// settles something asynchronous. To that end the library itself waits by yielding, not awaiting.
let asynchronous = true;
const becomeAsynchronous = () => {
  asynchronous = true;
  watcher.disable();
};
const watcher = createHook({ init: becomeAsynchronous, promiseResolve: becomeAsynchronous });

/** @type {<T>(work: Waiting<T>) => Promise<T>} */
async function finish(work) {
  let step;
  while (!(step = work.next()).done) await step.value;
  return step.value;
}

/** Resolves once every promise that can go on has done so. */
const promisesRun = () => new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));

/** A turn of Node's own loop, in which input arrives and unhandled rejections are told. */
const realTurn = () => new Promise((resolve) => real.setImmediate(resolve));

/** @type {() => string[]} The kinds of what keeps Node's loop alive, but for standard streams. */
// @ts-expect-error Node 18 has it, but not its types.
const underWay = () => process.getActiveResourcesInfo().filter((kind) => !/^(Pipe|TTY)/.test(kind));

/** @typedef {{game: number, request: number}} Cause What began a chain of timers. */

/** What setTimeout returns: a number to code for browsers, and a Timeout to code for Node. */
class Timer {
  static #count = 0;
  id = ++Timer.#count;
  due = 0;
  /** @type {NodeJS.Timeout | undefined} */
  real;
  #run;

  /**
   * @param {'timeout' | 'interval' | 'frame'} kind
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   */
  constructor(kind, callback, delay, args) {
    this.kind = kind;
    this.delay = Math.max(1, Number(delay) || 0);
    this.cause = clock.cause;
    this.#run = { callback, args };
    clock.schedule(this);
  }

  get code() { return String(this.#run.callback); }
  run() { this.#run.callback(...(this.kind === 'frame' ? [clock.read()] : this.#run.args)); }
  refresh() { clock.schedule(this); return this; }
  ref() { this.real?.ref(); return this; }
  unref() { this.real?.unref(); return this; }
  [Symbol.toPrimitive]() { return this.id; }
}

/**
 * Keeps real time until serve() stops it, and from then on moves only when told to. Node's own mock
 * timers need Node 20 and have no frames, and a package would not fit in one copied file.
 */
class Clock {
  /** @type {Cause} */
  cause = { game: 0, request: 0 };
  /** @type {unknown[]} What timers and unwatched promises have thrown since the last reply. */
  thrown = [];
  /** @type {Map<number, Timer>} */
  #pending = new Map();
  #stopped = false;
  #now = 0;

  read() {
    return this.#stopped ? (this.#now += TIME_TO_READ_THE_CLOCK) : real.now();
  }

  stop() {
    this.#now = real.now();
    this.#stopped = true;
    for (const timer of this.#pending.values()) real.clearTimeout(timer.real);
  }

  /** @param {Timer} timer */
  schedule(timer) {
    this.cancel(timer);
    timer.due = (this.#stopped ? this.#now : real.now()) + timer.delay;
    if (!this.#stopped) timer.real = real.setTimeout(() => this.#fire(timer), timer.delay);
    this.#pending.set(timer.id, timer);
  }

  /** @param {any} timer A Timer, its id, or one of Node's own from before this file was loaded. */
  cancel(timer) {
    if (timer?._onTimeout) return real.clearTimeout(timer);
    real.clearTimeout(this.#pending.get(Number(timer))?.real);
    this.#pending.delete(Number(timer));
  }

  /**
   * Forgets a timer once a later game has one with the same code. If each game starts a loop, they
   * would pile up by thousands. The last game's timers always stay, to show whether they leak.
   */
  forgetSuperseded() {
    if (this.#pending.size < 2) return;
    const timers = [...this.#pending.values()].sort((a, b) => a.cause.game - b.cause.game);
    const latest = new Map(timers.map((timer) => [timer.code, timer.cause.game]));
    for (const timer of timers) if (timer.cause.game !== latest.get(timer.code)) this.cancel(timer);
  }

  /** Jumps to the next timer and runs it, if it is due by then. */
  step(until = Infinity) {
    /** @type {Timer | undefined} */
    let next;
    for (const timer of this.#pending.values()) if (!next || timer.due < next.due) next = timer;
    if (!next || next.due > until) return false;
    this.#now = Math.max(this.#now, next.due);
    try {
      this.#fire(next);
    } catch (thrown) {
      this.thrown.push(thrown);
    }
    return true;
  }

  /**
   * Lets time pass: `least` for every timer, and up to `most` for the timeouts that this request
   * began. Those limits are what an endless loop, or a game's time limit, runs into.
   * @type {(request: number, least: number, most: number) => Waiting<void>}
   */
  *pass(request, least, most) {
    const start = this.#now;
    /** @param {Timer} timer */
    const awaited = ({ kind, cause, due }) =>
      kind === 'timeout' && cause.request === request && due <= start + most;
    const awaitsOne = () => this.#pending.size > 0 && [...this.#pending.values()].some(awaited);
    let anyRan = false;
    while (this.step(start + least) || (awaitsOne() && this.step())) {
      anyRan = true;
      if (asynchronous) yield promisesRun();
    }
    this.#now = Math.max(this.#now, start + least);
    if (anyRan && asynchronous) yield realTurn();
  }

  /** @param {Timer} timer */
  #fire(timer) {
    this.cause = timer.cause;
    if (timer.kind === 'interval') this.schedule(timer);
    else this.cancel(timer);
    timer.run();
  }
}

const clock = new Clock();

/** Puts the clock behind every usual way to wait or to tell the time. */
function installClock() {
  /** @type {(kind: 'timeout' | 'interval') => (run: Function, ...rest: unknown[]) => Timer} */
  const starter = (kind) => (run, delay, ...args) => new Timer(kind, run, delay, args);
  /** @type {(timer: unknown) => void} */
  const cancel = (timer) => clock.cancel(timer);
  /** @type {(delay: number, value: unknown) => Promise<unknown>} */
  const sleep = (delay, value) => new Promise((wake) => new Timer('timeout', wake, delay, [value]));
  const timers = {
    setTimeout: Object.assign(starter('timeout'), { [promisify.custom]: sleep }),
    setInterval: starter('interval'),
    clearTimeout: cancel,
    clearInterval: cancel,
  };
  Object.assign(globalThis, timers);
  Object.assign(nodeTimers, timers);
  Object.assign(nodeTimerPromises, { setTimeout: sleep });
  syncBuiltinESMExports();
  globalThis.requestAnimationFrame ??= (run) => new Timer('frame', run, FRAME, []).id;
  globalThis.cancelAnimationFrame ??= cancel;

  const origin = performance.timeOrigin;
  Object.defineProperty(performance, 'now', { value: () => clock.read(), writable: true });
  Date.now = () => Math.floor(origin + clock.read());
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (RealDate, args, target) =>
      Reflect.construct(RealDate, args.length > 0 ? args : [Date.now()], target),
  });
}

/** @type {(n: number) => number} MurmurHash3's finaliser: near numbers give unrelated ones. */
const scramble = (n) => {
  n = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
  n = Math.imul(n ^ (n >>> 13), 0xc2b2ae35);
  return (n ^ (n >>> 16)) >>> 0;
};

/** @type {(seed: number, turn?: number) => () => number} */
const randomFrom = (seed, turn = 0) => {
  let state = scramble(scramble(seed + 1) + turn);
  return () => scramble(state = (state + 0x9e3779b9) | 0) / 2 ** 32;
};

/** @type {(() => number) | null} */
let seededRandom = null;
const unseededRandom = Math.random;
Math.random = () => (seededRandom ?? unseededRandom)();
installClock();

// ---- The author's own code ----------------------------------------------------------------------

/** @type {Map<string, string>} */
const ownFiles = new Map();

/** @type {(script: string) => string} Its path from here, or '' if the author did not write it. */
const ownFile = (script) => {
  if (!ownFiles.has(script)) {
    const path = script.startsWith('file:') ? fileURLToPath(script) : script;
    const own = existsSync(path) && basename(path) !== 'gridlaw.mjs' && !/node_modules/.test(path);
    ownFiles.set(script, own ? relative('.', path) : '');
  }
  return ownFiles.get(script) ?? '';
};

/** @type {(stack: unknown) => string} The field for its innermost frame that is the author's. */
const writeWhere = (stack) => {
  const frames = /^ +at (?:.*? \((.+):(\d+):\d+\)|(?:async )?(.+):(\d+):\d+)$/gm;
  for (const [, ...parts] of String(stack).matchAll(frames)) {
    const [script, line] = parts.filter(Boolean);
    if (ownFile(script)) return ` where=${encode(ownFile(script))}:${line}`;
  }
  return '';
};

/** @typedef {Map<string, Set<number>>} Lines Line numbers by file. */
/** @typedef {{offset: number, file: string, line: number}} Word A word of code, and its place. */

/** Answers `covered` from V8's block counts. */
class Coverage {
  /** @type {Map<string, Word[]>} */
  #words = new Map();
  /** @type {Lines} */
  #everRan = new Map();
  /** @type {Lines} */
  #passedOver = new Map();
  #inspector;

  constructor() {
    // Not imported, since Node can be built without it.
    this.#inspector = new (createRequire(process.execPath)('node:inspector').Session)();
    this.#inspector.connect();
    this.#ask('Debugger.enable');
    this.#ask('Debugger.setSkipAllPauses', { skip: true });
    this.#ask('Profiler.enable');
    this.#ask('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  }

  /** @returns {string} */
  take() {
    /** @type {Lines} */
    const ran = new Map();
    for (const { scriptId, url, functions } of this.#ask('Profiler.takePreciseCoverage').result) {
      const words = this.#words.get(scriptId) ?? this.#read(scriptId, url);
      // Outer ranges come first, so each offset ends up with its innermost range's count.
      const counts = new Int8Array((words.at(-1)?.offset ?? 0) + 1).fill(-1);
      for (const { ranges } of functions) {
        for (const at of ranges) counts.fill(Math.sign(at.count), at.startOffset, at.endOffset);
      }
      for (const { offset, file, line } of words) {
        const sets = counts[offset] > 0 ? [ran, this.#everRan] : [this.#passedOver];
        if (counts[offset] < 0) continue;
        for (const lines of sets) lines.set(file, (lines.get(file) ?? new Set()).add(line));
      }
    }
    for (const [file, lines] of this.#everRan) {
      for (const line of lines) this.#passedOver.get(file)?.delete(line);
    }
    return `ok ran=${writeLines(ran)} idle=${writeLines(this.#passedOver)}`;
  }

  /** @type {(scriptId: string, url: string) => Word[]} */
  #read(scriptId, url) {
    const map = url.startsWith('file:') ? findSourceMap(url) : undefined;
    /** @type {string} */
    const source = map || ownFile(url)
      ? this.#ask('Debugger.getScriptSource', { scriptId }).scriptSource : '';
    /** @type {Word[]} */
    const words = [];
    let start = 0;
    source.split('\n').forEach((text, row) => {
      const code = text.replace(/^\s*(\/?\*).*|(^|\s)\/\/.*/, '');
      for (const { index } of code.matchAll(/\w+/g)) {
        /** @type {{originalSource?: string, originalLine?: number}} */
        const origin = map?.findEntry(row, index) ?? { originalSource: url, originalLine: row };
        const { originalSource = '', originalLine = 0 } = origin;
        const file = ownFile(originalSource);
        if (file) words.push({ offset: start + index, file, line: originalLine + 1 });
      }
      start += text.length + 1;
    });
    this.#words.set(scriptId, words);
    return words;
  }

  /** @type {(method: string, parameters?: object) => any} Within a thread it answers at once. */
  #ask(method, parameters = {}) {
    let answer;
    this.#inspector.post(method, parameters, (/** @type {unknown[]} */ ...given) => {
      answer = given[1];
    });
    return answer;
  }
}

const coverage = process.env.GRIDLAW_TRACE === '1' ? new Coverage() : null;

// ---- The protocol -------------------------------------------------------------------------------

/** A mistake in the adapter, which must not pass for an answer from the engine. */
class AdapterError extends Error {}

/** @type {(wanted: string, value: unknown) => never} */
const expected = (wanted, value) => {
  throw new AdapterError(`expected ${wanted}, but got ${inspect(value, { depth: 1 })}`);
};

/** @type {<T>(read: (text: string) => T) => (text: string) => T} The same texts keep coming. */
const remembering = (read) => {
  const known = new Map();
  return (text) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    return known.get(text) ?? known.set(text, read(text)).get(text);
  };
};

const pairsIn = remembering((text) =>
  (text === '-' ? [] : text.split(';')).map((pair) => pair.split(',').map(Number)));

/** @type {(text: string) => Shape} A copy, which the engine may change. */
const readShape = (text) => pairsIn(text).map((pair) => [pair[0], pair[1]]);

const cellsIn = remembering((row) => row.split('').map((mark) => (mark === '#' ? 1 : 0)));

/** @type {(text: string) => number[][]} */
const readBoard = (text) =>
  (text === '-' ? [] : text.split('/')).map((row) => cellsIn(row).slice());

const rulesIn = remembering((text) => {
  const [rows, cols] = text.split(/[x-]/);
  return { rows: Number(rows), cols: Number(cols), boxes: text.endsWith('-boxes') };
});

/** @type {(text: string) => Rules} */
const readRules = (text) => ({ ...rulesIn(text) });

/** @type {(words: string[]) => unknown[]} */
const readMove = (words) => [readShape(words[0]), Number(words[1]), Number(words[2])];

/** @type {(text: string) => string} The trip through UTF-8 mends lone surrogates, which throw. */
const encode = (text) => encodeURIComponent(Buffer.from(text).toString());

const [EMPTY, FILLED, ICE, ROW_END] = Buffer.from('.#*/');
/** A string that grows by one mark at a time would take longer than most moves. */
const marks = Buffer.alloc(LONGEST_REPLY);

/** @type {(cells: any, ice?: Adapter['ice']) => string} */
const writeBoard = (cells, ice) => {
  if (typeof cells !== 'object' || cells?.length === undefined) expected('rows of cells', cells);
  let size = 0;
  for (let row = 0; row < cells.length; row++) {
    const line = cells[row] ?? []; // A write far below the board leaves holes.
    if (typeof line !== 'object' || line.length === undefined) expected('a row of cells', line);
    if (row > 0) marks[size++] = ROW_END;
    for (let col = 0; col < line.length; col++) {
      marks[size++] = !line[col] ? EMPTY : ice?.(row, col) ? ICE : FILLED;
    }
  }
  return marks.toString('latin1', 0, size) || '-';
};

/** @type {(value: any) => string} */
const writeInteger = (value) =>
  Number.isSafeInteger(value) || typeof value === 'bigint' ? `${value}`
    : expected('an integer', value);

/** @type {(values: any) => Iterable<any>} */
const listOf = (values) => (values?.[Symbol.iterator] ? values : expected('a list', values));

/** @type {(pairs: unknown) => string} */
const writePairs = (pairs) => {
  let text = '';
  for (const pair of listOf(pairs)) {
    if (pair?.length !== 2) expected('a [row, column] pair', pair);
    text += `${text && ';'}${writeInteger(pair[0])},${writeInteger(pair[1])}`;
  }
  return text || '-';
};

/** @type {(shapes: unknown) => string} */
const writeShapes = (shapes) => [...listOf(shapes)].map(writePairs).join('|');

/** @type {(slots: unknown) => string} */
const writeTray = (slots) => [...listOf(slots)].map((slot) => writePairs(slot ?? []))
  .filter((shape) => shape !== '-').join('|');

/** @type {(files: Lines) => string} */
const writeLines = (files) => [...files].filter(([, lines]) => lines.size).map(([file, lines]) => {
  const ends = [...lines].sort((a, b) => a - b).map((line) => {
    if (!lines.has(line - 1)) return `,${line}`;
    return lines.has(line + 1) ? '' : `-${line}`;
  });
  return `${encode(file)}:${ends.join('').slice(1)}`;
}).join('|') || '-';

/** @type {(value: unknown) => string} */
const writeVerdict = (value) =>
  typeof value === 'boolean' ? (value ? 'yes' : 'no') : expected('true or false', value);

/** @type {(value: any, keys: string[]) => boolean} By name, as a vm context has its own Object. */
const hasOnly = (value, keys) =>
  value?.constructor?.name === 'Object' && Object.keys(value).every((key) => keys.includes(key));

/** @type {(value: any) => string} */
const writePlayed = (value) => {
  if (value === undefined) return 'ok';
  if (typeof value === 'boolean') return writeVerdict(value);
  if (!hasOnly(value, ['accepted', 'lines', 'points'])) {
    expected('true, false, nothing or {accepted, lines, points}', value);
  }
  return (value.accepted === undefined ? 'ok' : writeVerdict(value.accepted))
    + (value.lines === undefined ? '' : ` lines=${writeInteger(value.lines)}`)
    + (value.points === undefined ? '' : ` points=${writeInteger(value.points)}`);
};

/** @type {(value: any) => string} */
const writeCleared = (value) =>
  value === undefined || hasOnly(value, ['lines', 'points']) ? writePlayed(value)
    : expected('nothing or {lines, points}', value);

/** @type {(value: any) => string} */
const writePreview = (value) => hasOnly(value, ['accepted', 'shows'])
  ? writeVerdict(value.accepted) + (value.shows ? ` shows=${writeBoard(value.shows)}` : '')
  : writeVerdict(value);

/** @type {(move: any) => string} */
const writeHint = (move) => {
  if (move === null || move === undefined) return 'no';
  if (move.length !== 3) expected('[shape, row, column] or null', move);
  return `yes shape=${writePairs(move[0])} at=${writePairs([[move[1], move[2]]])}`;
};

/** @type {(thrown: any) => string} */
const writeError = (thrown) => {
  const isError = thrown instanceof Error || types.isNativeError(thrown);
  const message = isError ? `${thrown.name}: ${thrown.message}` : inspect(thrown);
  return ` error=${encode(message.slice(0, 500))}${writeWhere(thrown?.stack)}`;
};

/**
 * For each verb: how to read its arguments, and how to write what the adapter returns.
 * @type {Map<string, [(words: string[]) => unknown[], (value: unknown) => string]>}
 */
const VERBS = new Map([
  ['load', [([rules, board]) => [readBoard(board), readRules(rules)],
    (value) => (value === false ? 'no' : 'ok')]],
  ['pieces', [([rules]) => [readRules(rules)], (value) => `ok pieces=${writeShapes(value)}`]],
  ['can', [readMove, writeVerdict]],
  ['play', [readMove, writePlayed]],
  ['place', [readMove, writePlayed]],
  ['clear', [() => [], writeCleared]],
  ['moves', [(words) => words.map(readShape), (value) => `ok anchors=${writePairs(value)}`]],
  ['hover', [readMove, writePreview]],
  ['drop', [() => [], writePlayed]],
  ['tray', [(words) => [words.map(readShape)], () => 'ok']],
  ['over', [() => [], writeVerdict]],
  ['solve', [() => [], writeVerdict]],
  ['undo', [() => [], writeVerdict]],
  ['perft', [(words) => [words.map(readShape)], (value) => `ok nodes=${writeInteger(value)}`]],
  ['new', [([rules, seed]) => [Number(seed), readRules(rules)], () => 'ok']],
  ['reopen', [() => [], () => 'ok']],
  ['hint', [() => [], writeHint]],
  ['act', [([name, seed]) => [decodeURIComponent(name), randomFrom(Number(seed))], () => 'ok']],
  ['hurry', [readMove, writePlayed]],
]);

const QUESTIONS = ['pieces', 'can', 'moves', 'hover', 'over', 'solve', 'perft', 'hint'];
const KEYS = ['name', 'rules', 'scoring', 'validates', 'overAfterPlay', 'needsTray', 'accepts',
  'wait', 'load', 'board', 'pieces', 'can', 'play', 'place', 'clear', 'moves', 'hover', 'drop',
  'tray', 'remaining', 'over', 'solve', 'undo', 'perft', 'invariants', 'new'];
const KEYS_BESIDE_NEW = ['score', 'ice', 'reopen', 'hint', 'actions', 'traySize', 'refill', 'deals',
  'rotation', 'misses', 'seeded', 'hurry'];

/** @type {(object: object | null) => string[]} Its own names, and those of its classes. */
const keysOf = (object) => !object || object === Object.prototype ? []
  : [...Object.getOwnPropertyNames(object), ...keysOf(Object.getPrototypeOf(object))];

/** @type {(adapter: Record<string, any>) => string[]} Any other name is the adapter's to use. */
const knownKeys = (adapter) =>
  typeof adapter.new === 'function' ? [...KEYS, ...KEYS_BESIDE_NEW] : KEYS;

/** @type {(value: any) => boolean} */
const namesFunctions = (value) => value?.constructor?.name === 'Object'
  && Object.values(value).every((member) => typeof member === 'function');

/**
 * What the library reads of an adapter, with the verbs that it makes from the others.
 * @type {(adapter: Record<string, any>) => Record<string, any>}
 */
const offerOf = (adapter) => {
  const offer = Object.fromEntries(knownKeys(adapter).map((key) =>
    [key, typeof adapter[key] === 'function' ? adapter[key].bind(adapter) : adapter[key]]));
  if (typeof offer.new !== 'function') delete offer.new;
  if (!offer.new && !namesFunctions(offer.invariants)) delete offer.invariants; // A helper, then.
  if (offer.new && offer.hurry !== false) offer.hurry = offer.play;
  if (Object.keys(offer.actions ?? {}).length > 0) {
    offer.act = (/** @type {string} */ name, /** @type {unknown} */ random) =>
      offer.actions[name](random);
  }
  return offer;
};

/** @type {(adapter: object, offer: Record<string, any>) => string} */
const writeHello = (adapter, offer) => {
  /** @type {(words: string | string[] | undefined) => string} */
  const list = (words) => String(words ?? '').replace(/\s/g, '');
  const verbs = [...VERBS.keys()].filter((verb) => typeof offer[verb] === 'function');
  const optional = Object.entries({
    validates: offer.validates === false && 'no',
    over: offer.overAfterPlay && 'after-play',
    scoring: offer.scoring && encode(String(offer.scoring)),
    accepts: list(offer.accepts),
    'needs-tray': offer.needsTray && 'yes',
    loads: verbs.includes('new') && !verbs.includes('load') && 'no',
    seeded: offer.seeded === 'by-game' ? 'yes' : offer.seeded === false && 'no',
    'tray-size': list(offer.traySize),
    refill: list(offer.refill),
    deals: list(offer.deals),
    rotation: offer.rotation && 'yes',
    misses: list(offer.misses),
    actions: Object.keys(offer.actions ?? {}).map(encode).join(),
  });
  return [
    `ok protocol=1 name=${String(offer.name ?? '').trim().replace(/\s+/g, '-') || 'unnamed'}`,
    `rules=${list(offer.rules)}`,
    `verbs=${verbs.filter((verb) => verb !== 'load')} traces=yes`,
    ...optional.filter(([, value]) => value).map(([key, value]) => `${key}=${value}`),
    `keys=${keysOf(adapter).filter((key) => key !== 'constructor').map(encode)}`,
    `known=${knownKeys(adapter)}`,
  ].join(' ');
};

/** @type {(offer: Record<string, any>) => void} */
const requireComplete = (offer) => {
  /** @param {string[]} names */
  const has = (...names) => names.every((name) => typeof offer[name] === 'function');
  if (has('new') && !has('board', 'play', 'remaining')) {
    throw new AdapterError('new() needs board(), play() and remaining()');
  }
  if (!has('new') && !has('load', 'board', 'can') && !has('load', 'board', 'play')) {
    throw new AdapterError('it needs new(), or else load(), board(), and can() or play()');
  }
  if (offer.needsTray && !has('tray')) throw new AdapterError('needsTray needs tray()');
  for (const key of has('new') ? ['invariants', 'actions'] : []) {
    if (!namesFunctions(offer[key] ?? {})) expected(`${key} to be {name: function}`, offer[key]);
  }
};

/**
 * Calls a function of the adapter. What it throws, now or later, is put with the clock's.
 * @type {(call: Function, args: unknown[]) => {done: boolean, value?: unknown}}
 */
const outcomeOf = (call, args) => {
  /** @type {(value: any) => unknown} Generators run here. */
  const drained = (value) => (value?.next && value[Symbol.iterator] ? [...value] : value);
  try {
    const value = call(...args);
    if (typeof value?.then !== 'function') return { done: true, value: drained(value) };
    const outcome = { done: false };
    Promise.resolve(value).then(drained).catch((thrown) => void clock.thrown.push(thrown))
      .then((given) => Object.assign(outcome, { done: true, value: given }));
    return outcome;
  } catch (thrown) {
    clock.thrown.push(thrown);
    return { done: true };
  }
};

/** Answers requests, and remembers which read-backs a reply has to carry. */
class Session {
  doing = 'serve';
  #adapter;
  #offer;
  /** @type {'' | 'load' | 'new'} How the game began. */
  #begun = '';
  #refused = false;
  #hasTray = false;
  /** @type {Cause} */
  #cause = { game: 0, request: 0 };
  #hurried = false;
  #seed = 0;
  #turn = 0;
  #lastSeen = '';

  /** @param {Adapter} adapter */
  constructor(adapter) {
    this.#adapter = adapter;
    this.#offer = offerOf(adapter);
  }

  /** @type {(verb: string, words: string[]) => Waiting<string>} */
  *answer(verb, words) {
    if (verb === 'hello') return writeHello(this.#adapter, this.#offer);
    if (verb === 'covered' && coverage) return coverage.take();
    // Not before hello, from which gridlaw can name a misspelt key.
    if (!this.#begun) requireComplete(this.#offer);
    const begins = verb === 'load' || verb === 'new';
    if (begins) {
      [this.#begun, this.#hasTray] = [verb, false];
      [this.#seed, this.#turn, this.#lastSeen] = [Number(words[1]), 0, ''];
      clock.forgetSuperseded();
    }
    // The timers that a hurried move left are the next request's to wait for.
    clock.cause = this.#cause = {
      game: this.#cause.game + Number(begins),
      request: this.#cause.request + Number(!this.#hurried),
    };
    this.#hurried = verb === 'hurry';
    // Seeded afresh each time, so that the sparks of a refused move do not change the next deal.
    const seeds = this.#begun === 'new' && this.#offer.seeded !== 'by-game';
    seededRandom = seeds ? randomFrom(this.#seed, this.#turn) : null;

    const reply = yield* this.#call(verb, words);
    if (begins) this.#refused = reply !== 'ok';
    if (verb === 'tray') this.#hasTray = reply === 'ok';
    if (!this.#begun) return reply;
    const seen = this.#readBack();
    if (seeds && seen !== this.#lastSeen) this.#turn++;
    this.#lastSeen = seen;
    const atRest = !this.#refused && !this.#hurried && !reply.startsWith('threw');
    return reply + (atRest ? this.#brokenInvariant() : '') + seen;
  }

  /** @type {(verb: string, words: string[]) => Waiting<string>} */
  *#call(verb, words) {
    this.doing = verb;
    const codec = VERBS.get(verb);
    if (!codec || !this.#offer[verb]) throw new AdapterError('it has no such function');
    const outcome = outcomeOf(this.#offer[verb], codec[0](words));
    if (asynchronous) yield realTurn();
    if (!this.#hurried) {
      for (; !outcome.done; yield realTurn()) clock.step();
      const wait = typeof this.#offer.wait === 'number' ? this.#offer.wait : USUAL_WAIT;
      const least = QUESTIONS.includes(verb) ? 0 : wait;
      yield* clock.pass(this.#cause.request, least, WAITS_FOR_A_TIMEOUT * wait);
      // A test runner has timers of its own.
      if (asynchronous && this.#offer.new && !('gridlawTest' in globalThis)
          && underWay().includes('Timeout')) {
        throw new AdapterError('the game has a timer on the real clock: import gridlaw before it');
      }
    }
    if (clock.thrown.length === 0) return codec[1](outcome.value);
    const [thrown] = clock.thrown.splice(0);
    return thrown === SKIPPED ? 'skip' : `threw${writeError(thrown)}`;
  }

  /** @returns {string} */
  #readBack() {
    const { board, remaining, score, ice } = this.#offer;
    const dealt = this.#begun === 'new';
    try {
      let text = '';
      this.doing = 'remaining';
      if (dealt) text += ` tray=${writeTray(remaining()) || '-'}`;
      else if (this.#hasTray && remaining) text += ` tray=${writeTray(remaining())}`;
      this.doing = 'score';
      if (dealt && score) text += ` score=${writeInteger(score())}`;
      this.doing = 'board';
      return `${text} board=${writeBoard(board(), dealt ? ice : undefined)}`;
    } catch (error) {
      if (!this.#refused) throw error;
      return dealt ? ' tray=- board=-' : ' board=-'; // A failed start may leave no game to read.
    }
  }

  /** @returns {string} */
  #brokenInvariant() {
    // A loaded position need not be one that the game could reach, so dealt games are preferred.
    if (this.#offer.new && this.#begun !== 'new') return '';
    for (const [name, holds] of Object.entries(this.#offer.invariants ?? {})) {
      this.doing = `invariants.${name}`;
      let verdict;
      try {
        verdict = holds();
      } catch (thrown) {
        return ` broken=${encode(name)}${writeError(thrown)}`;
      }
      if (writeVerdict(verdict) === 'no') return ` broken=${encode(name)}`;
    }
    return '';
  }
}

/**
 * Repeats a read or a write until its pipe is ready, since Node may have made that non-blocking.
 * @param {() => number} transfer
 * @returns {number}
 */
function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === 'EPIPE' || code === 'EOF') process.exit(0);
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** @type {(descriptor: number, text: string) => void} */
const send = (descriptor, text) => {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length;) {
    sent += whenReady(() => writeSync(descriptor, bytes, sent));
  }
};

/** Replies are written together, since each write costs as much as a move. */
const outbox = {
  text: '',
  due: 0,
  /** @param {string} reply */
  add(reply) {
    this.text += reply;
    if (real.now() > this.due) this.flush();
  },
  flush() {
    const { text } = this;
    [this.text, this.due] = ['', real.now() + LONGEST_HOLD];
    send(1, text);
  },
};

/** @returns {Generator<string>} */
function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  let rest = '';
  for (let size; (size = whenReady(() => readSync(0, buffer, 0, buffer.length, null))) > 0;) {
    const lines = (rest + buffer.toString('latin1', 0, size)).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
    outbox.flush();
  }
  yield rest;
}

/**
 * For a test that `gridlaw unit-test` wrote: from a request to the fields of its reply.
 * @type {(adapter: Adapter) => (request: string) => Promise<Record<string, string>>}
 */
const askerOf = (adapter) => {
  clock.stop();
  const session = new Session(adapter);
  return async (request) => {
    const [verb, ...words] = request.split(' ');
    const reply = `answer=${await finish(session.answer(verb, words))}`;
    const fields = reply.split(' ').map((field) => field.split('=').map(decodeURIComponent));
    return Object.fromEntries(fields);
  };
};

/** @type {(session: Session) => Waiting<never>} */
function* answerAll(session) {
  const { gridlawProbes } = /** @type {Record<string, any>} */ (globalThis);
  // What the game began as it loaded, or that was begun above, must have ended.
  yield realTurn().then(realTurn);
  asynchronous = underWay().length > 0;
  if (!asynchronous) watcher.enable();
  let request = '';
  try {
    for (request of requests()) {
      const words = request.trim().split(' ');
      const [id, verb] = words;
      if (!id) continue;
      const reply = yield* session.answer(verb, words.slice(2));
      const near = gridlawProbes?.take() ?? ''; // No case can get nearer to what runs at loading.
      outbox.add(`@gridlaw ${id} ${reply}${VERBS.has(verb) ? near : ''}\n`);
    }
  } catch (error) {
    const cause = error instanceof AdapterError ? error.message : inspect(error);
    const during = request && `\nThe request was: ${request}`;
    send(2, `gridlaw: the adapter failed in ${session.doing}(): ${cause}${during}\n`);
    process.exit(3);
  }
  return process.exit(0);
}

/**
 * Answers gridlaw on standard input and output, then ends the process.
 * @param {Adapter & Record<string, any>} adapter
 * @returns {Promise<never>}
 */
export async function serve(adapter) {
  const { gridlawTest } = /** @type {Record<string, any>} */ (globalThis);
  if (gridlawTest) return /** @type {never} */ (gridlawTest(askerOf(adapter)));
  // Otherwise Node queues the engine's printing in memory whenever the pipe is full.
  for (const stream of [process.stdin, process.stdout, process.stderr]) {
    /** @type {any} */ (stream)._handle?.setBlocking?.(true);
  }
  process.stdin.destroy(); // The descriptor stays open, and the game's prompts get no request.
  process.on('unhandledRejection', (thrown) => clock.thrown.push(thrown));
  process.on('exit', () => outbox.flush());
  clock.stop();
  return finish(answerAll(new Session(adapter)));
}
