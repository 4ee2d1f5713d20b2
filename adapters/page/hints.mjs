// The optional file that tells the engine what it could not work out.
import { readFile } from 'node:fs/promises';
import { GivingUp } from './giving-up.mjs';
import { GESTURES } from './play/gestures.mjs';

/** @typedef {string | number[]} Place A CSS selector, or pixels of the marked screenshot. */
/**
 * @typedef {object} Hints
 * @property {string} [setup]
 * @property {Place[]} [start]
 * @property {Place} [board]
 * @property {Place} [tray]
 * @property {string} [score]
 * @property {string} [over]
 * @property {string} [rules]
 * @property {import('./play/gestures.mjs').Gesture} [gesture]
 * @property {boolean} [arrange]
 * @property {string[]} [allow]
 * @property {string} [scoring]
 * @property {number} [misses]
 * @property {string} [deals]
 */

export const HINTS_FILE = 'gridlaw-page.json';

/** @typedef {(value: any) => boolean} Test */
/** @type {Test} */
const isText = (value) => typeof value === 'string' && value.trim() !== '';
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(length: number) => Test} */
const place = (length) => (value) =>
  isText(value) || (listOf(Number.isFinite)(value) && value.length === length);
/** @type {(pattern: RegExp) => Test} */
const matching = (pattern) => (value) => isText(value) && pattern.test(value);

/** @type {Record<keyof Hints, [Test, string]>} */
const KINDS = {
  setup: [isText, 'JavaScript, as a string'],
  start: [listOf(place(2)), 'a list of selectors or [x, y] points'],
  board: [place(4), 'a selector or [x, y, width, height]'],
  tray: [place(4), 'a selector or [x, y, width, height]'],
  score: [isText, 'a selector'],
  over: [isText, 'a selector'],
  rules: [matching(/^[1-9]\d?x[1-9]\d?(-boxes)?$/), 'rules such as "8x8" or "9x9-boxes"'],
  gesture: [(value) => GESTURES.includes(value), `one of ${GESTURES.join(', ')}`],
  arrange: [(value) => typeof value === 'boolean', 'true or false'],
  allow: [listOf(matching(/^\w[\w.-]*(:\d+)?$/)), 'a list of hosts, such as "cdn.example.com"'],
  scoring: [isText, 'a formula'],
  misses: [(value) => Number.isInteger(value) && value >= 0, 'a count'],
  deals: [matching(/^(each-fits|one-fits|solvable)$/), 'each-fits, one-fits or solvable'],
};

/** @type {(text: string) => Hints} */
export function parseHints(text) {
  const hints = JSON.parse(text);
  if (hints?.constructor !== Object) throw new Error('it must hold one object');
  for (const [name, value] of Object.entries(hints)) {
    if (!Object.hasOwn(KINDS, name)) {
      throw new Error(`${JSON.stringify(name)} is none of ${Object.keys(KINDS).join(', ')}`);
    }
    const [isValid, wanted] = KINDS[/** @type {keyof Hints} */ (name)];
    if (!isValid(value)) throw new Error(`"${name}" must be ${wanted}`);
  }
  return hints;
}

/** @type {(file: string, isOptional: boolean) => Promise<Hints>} */
export async function readHints(file, isOptional) {
  try {
    return parseHints(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file)));
  } catch (thrown) {
    const error = /** @type {NodeJS.ErrnoException} */ (thrown);
    if (isOptional && error.code === 'ENOENT') return {};
    throw new GivingUp(`${file}: ${error.message}`);
  }
}
