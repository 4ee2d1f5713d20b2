// Connects a block-puzzle engine written in JavaScript to gridlaw, by protocol 1. MIT licence.
// It converts notation and nothing else: copying or validating here would hide the engine's faults.
import { readSync, writeSync } from 'node:fs';
import { inspect } from 'node:util';

/** @typedef {[number, number]} Cell A row and a column. */
/** @typedef {Cell[]} Shape The offsets that a move adds to its anchor. */
/** @typedef {ArrayLike<ArrayLike<unknown>>} Grid Rows of cells. A truthy cell is occupied. */
/** @typedef {Iterable<ArrayLike<number>>} Pairs */
/** @typedef {{rows: number, cols: number, boxes: boolean}} Rules */
/** @typedef {{accepted?: boolean, lines?: number, points?: number}} Played */
/** @typedef {{accepted: boolean, shows?: Grid | null}} Preview */
/**
 * @template T
 * @typedef {T | Promise<T>} Answer
 */
/**
 * @template T
 * @typedef {(shape: Shape, row: number, col: number) => Answer<T>} Move
 */

/**
 * An engine as gridlaw sees it. Supply `load`, `board`, one of `can` and `play`, and whichever
 * others the engine has.
 *
 * @typedef {object} Adapter
 * @property {string} name
 * @property {string | string[]} rules Such as '8x8', '9x9-boxes' or 'any'.
 * @property {'1010' | 'woodoku'} [scoring] The profile that `points` follows.
 * @property {boolean} [validates] False if `play` trusts its caller to have asked `can`.
 * @property {boolean} [overAfterPlay] True if the engine learns of game over only by moving.
 * @property {boolean} [needsTray] True if the engine moves only pieces of its tray. Until gridlaw
 *   deals one, `tray` is called with the piece of each request first.
 * @property {('non-integers' | 'ragged-boards')[]} [accepts] Further bad input to be sent.
 * @property {(cells: number[][], rules: Rules) => unknown} load Starts a fresh game on rows of 0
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
 * @property {() => Iterable<Pairs>} [remaining] The engine's own tray, as it is now.
 * @property {() => Answer<boolean>} [over]
 * @property {() => Answer<boolean>} [solve] Whether the whole tray can be placed.
 * @property {() => Answer<boolean>} [undo] False if there is nothing to undo.
 * @property {(shapes: Shape[]) => Answer<number | bigint>} [perft]
 */

const SKIPPED = new Error('skip() was called outside a request');
const LARGEST_MATRIX = 64;
const ABOUT_A_SHAPE = ['can', 'play', 'place', 'moves', 'hover'];
const CHANGING_THE_TRAY = ['load', 'play', 'place', 'drop', 'undo'];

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
 * The truthy cells of a matrix, row by row.
 * @param {Grid} cells
 * @returns {Shape}
 */
export function offsets(cells) {
  /** @type {Shape} */
  const shape = [];
  for (let row = 0; row < cells.length; row++) {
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

/**
 * Indexes an engine's own pieces by shape: `shapes` answers `pieces`, and `get` finds the piece.
 * @template T
 * @param {Iterable<T>} pieces
 * @param {(piece: T) => Shape} shapeOf
 * @returns {{shapes: Shape[], get: (shape: Shape) => T}}
 */
export function byShape(pieces, shapeOf) {
  const index = new Map(Array.from(pieces, (piece) => [String(shapeOf(piece)), piece]));
  const get = (/** @type {Shape} */ shape) => index.get(String(shape)) ?? skip();
  return { shapes: Array.from(index.values(), (piece) => shapeOf(piece)), get };
}

/** A mistake in the adapter, which must not pass for an answer from the engine. */
class AdapterError extends Error {}

/** @type {(wanted: string, value: unknown) => never} */
const expected = (wanted, value) => {
  throw new AdapterError(`expected ${wanted}, but got ${inspect(value, { depth: 1 })}`);
};

/** @type {(text: string) => Shape} */
const readShape = (text) => (text === '-' ? [] : text.split(';')).map((pair) => {
  const comma = pair.indexOf(',');
  return [Number(pair.slice(0, comma)), Number(pair.slice(comma + 1))];
});

/** @type {(text: string) => number[][]} */
const readBoard = (text) => (text === '-' ? [] : text.split('/'))
  .map((row) => row.split('').map((mark) => (mark === '#' ? 1 : 0)));

/** @type {(text: string) => Rules} */
const readRules = (text) => {
  const [rows, cols] = text.split(/[x-]/);
  return { rows: Number(rows), cols: Number(cols), boxes: text.endsWith('-boxes') };
};

/** @type {(words: string[]) => unknown[]} */
const readMove = ([shape, row, col]) => [readShape(shape), Number(row), Number(col)];

/** @type {(cells: any) => string} */
const writeBoard = (cells) => {
  if (typeof cells !== 'object' || cells?.length === undefined) expected('rows of cells', cells);
  let text = '';
  for (let row = 0; row < cells.length; row++) {
    const line = cells[row] ?? []; // A write far below the board leaves holes.
    if (typeof line !== 'object' || line.length === undefined) expected('a row of cells', line);
    if (row > 0) text += '/';
    for (let col = 0; col < line.length; col++) text += line[col] ? '#' : '.';
  }
  return text || '-';
};

/** @type {(value: any) => string} */
const writeInteger = (value) =>
  Number.isSafeInteger(value) || typeof value === 'bigint' ? `${value}`
    : expected('an integer', value);

/** @type {(values: any) => any[]} */
const listOf = (values) =>
  values?.[Symbol.iterator] ? Array.from(values) : expected('a list', values);

/** @type {(pairs: unknown) => string} */
const writePairs = (pairs) => listOf(pairs).map((pair) =>
  pair?.length === 2 ? `${writeInteger(pair[0])},${writeInteger(pair[1])}`
    : expected('a [row, column] pair', pair)).join(';') || '-';

/** @type {(shapes: unknown) => string} */
const writeShapes = (shapes) => listOf(shapes).map(writePairs).join('|');

/** @type {(value: unknown) => string} */
const writeVerdict = (value) =>
  typeof value === 'boolean' ? (value ? 'yes' : 'no') : expected('true or false', value);

/** @type {(value: any, keys: string[]) => boolean} */
const hasOnly = (value, keys) =>
  value?.constructor === Object && Object.keys(value).every((key) => keys.includes(key));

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

/** @type {(thrown: unknown) => string} */
const writeThrown = (thrown) => {
  const message = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : inspect(thrown);
  // The trip through UTF-8 mends lone surrogates, on which encodeURIComponent throws.
  return `threw error=${encodeURIComponent(Buffer.from(message.slice(0, 500)).toString())}`;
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
]);

/** @type {(adapter: Adapter & Record<string, any>) => string} */
const writeHello = (adapter) => {
  /** @param {string} name */
  const has = (name) => typeof adapter[name] === 'function';
  if (!has('load') || !has('board') || !(has('can') || has('play')) || !adapter.rules) {
    throw new AdapterError('it needs rules, load(), board(), and can() or play()');
  }
  if (adapter.needsTray && !has('tray')) throw new AdapterError('needsTray needs tray()');
  /** @param {string | string[]} words */
  const list = (words) => String(words).replace(/\s/g, '');
  return [
    `ok protocol=1 name=${String(adapter.name ?? '').trim().replace(/\s+/g, '-') || 'unnamed'}`,
    `rules=${list(adapter.rules)}`,
    `verbs=${[...VERBS.keys()].filter((verb) => verb !== 'load' && has(verb))}`,
    adapter.validates === false && 'validates=no',
    adapter.overAfterPlay && 'over=after-play',
    adapter.scoring && `scoring=${adapter.scoring}`,
    adapter.accepts?.length && `accepts=${list(adapter.accepts)}`,
  ].filter(Boolean).join(' ');
};

/** Answers requests, and remembers which read-backs a reply has to carry. */
class Session {
  doing = 'serve';
  #adapter;
  #loaded = false;
  #refused = false;
  #dealt = false;
  #hovered = '';
  #lent = '';

  /** @param {Adapter & Record<string, any>} adapter */
  constructor(adapter) {
    this.#adapter = adapter;
  }

  /** @type {(verb: string, words: string[]) => Promise<string>} */
  async answer(verb, words) {
    if (verb === 'load') this.#dealt = false;
    let reply = this.#adapter.needsTray && !this.#dealt ? await this.#lend(verb, words[0]) : 'ok';
    if (reply === 'ok') reply = await this.#call(verb, words);
    if (verb === 'load') [this.#loaded, this.#refused] = [true, reply !== 'ok'];
    if (verb === 'tray') this.#dealt = reply === 'ok';
    return reply + this.#readBack();
  }

  /**
   * Deals the piece that a request needs, unless the tray holds it already.
   * @type {(verb: string, shape: string) => Promise<string>}
   */
  async #lend(verb, shape) {
    const wanted = ABOUT_A_SHAPE.includes(verb) ? shape : verb === 'drop' ? this.#hovered : '';
    const reply = wanted && wanted !== this.#lent ? await this.#call('tray', [wanted]) : 'ok';
    this.#lent = reply !== 'ok' || CHANGING_THE_TRAY.includes(verb) ? '' : wanted || this.#lent;
    if (['hover', 'drop', 'load'].includes(verb)) this.#hovered = verb === 'hover' ? shape : '';
    return reply;
  }

  /** @type {(verb: string, words: string[]) => Promise<string>} */
  async #call(verb, words) {
    if (verb === 'hello') return writeHello(this.#adapter);
    this.doing = verb;
    const codec = VERBS.get(verb);
    if (!codec || !this.#adapter[verb]) throw new AdapterError('it has no such function');
    const args = codec[0](words);
    let value;
    try {
      value = this.#adapter[verb](...args);
      if (value instanceof Promise) value = await value;
      if (value?.next && value[Symbol.iterator]) value = [...value]; // Generators run here.
    } catch (thrown) {
      return thrown === SKIPPED ? 'skip' : writeThrown(thrown);
    }
    return codec[1](value);
  }

  /** @returns {string} */
  #readBack() {
    this.doing = 'remaining';
    const tray = this.#dealt && this.#adapter.remaining
      ? ` tray=${writeShapes(this.#adapter.remaining())}` : '';
    this.doing = 'board';
    try {
      return this.#loaded ? `${tray} board=${writeBoard(this.#adapter.board())}` : '';
    } catch (error) {
      if (this.#refused) return ' board=-'; // A refused load may leave no game to read.
      throw error;
    }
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

/**
 * Reads without yielding to the event loop, so the engine's timers cannot fire at random steps.
 * @returns {Generator<string>}
 */
function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  let rest = '';
  for (let size; (size = whenReady(() => readSync(0, buffer, 0, buffer.length, null))) > 0;) {
    const lines = (rest + buffer.toString('latin1', 0, size)).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
  yield rest;
}

/**
 * Answers gridlaw on standard input and output, then ends the process.
 * @param {Adapter} adapter
 * @returns {Promise<never>}
 */
export async function serve(adapter) {
  // Otherwise Node queues the engine's printing in memory whenever the pipe is full.
  for (const stream of [process.stdout, process.stderr]) {
    /** @type {any} */ (stream)._handle?.setBlocking?.(true);
  }
  const session = new Session(adapter);
  let request = '';
  try {
    for (request of requests()) {
      const [id, verb, ...words] = request.trim().split(' ');
      if (id) send(1, `@gridlaw ${id} ${await session.answer(verb, words)}\n`);
    }
  } catch (error) {
    const cause = error instanceof AdapterError ? error.message : inspect(error);
    const during = request && `\nThe request was: ${request}`;
    send(2, `gridlaw: the adapter failed in ${session.doing}(): ${cause}${during}\n`);
    process.exit(3);
  }
  process.exit(0);
}
