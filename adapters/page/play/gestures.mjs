// The ways in which a piece is moved, as steps of a pointer.
/** @import { Point } from '../sight/paint.mjs' */

/** @typedef {'drag' | 'clicks' | 'touch'} Gesture A drag serves for HTML drag and drop too. */
/**
 * @typedef {object} Step
 * @property {'move' | 'press' | 'release'} action
 * @property {number} x
 * @property {number} y
 * @property {boolean} touch
 * @property {number} wait Virtual milliseconds after it.
 */

/** @type {Gesture[]} */
export const GESTURES = ['drag', 'clicks', 'touch'];

/** Where the pointer rests, so that nothing is highlighted. */
const CORNER = { x: 1, y: 1 };

/** @type {(gesture: Gesture, action: Step['action'], at: Point, wait?: number) => Step} */
const step = (gesture, action, { x, y }, wait = 0) => ({
  action,
  x: Math.round(x),
  y: Math.round(y),
  touch: gesture === 'touch',
  wait,
});

/** @type {(at: Point) => Step[]} */
export const click = (at) => [
  step('clicks', 'move', at),
  step('clicks', 'press', at, 16),
  step('clicks', 'release', at, 16),
];

/** @type {(gesture: Gesture, from: Point) => Step[]} */
export const pickUp = (gesture, from) =>
  gesture === 'clicks'
    ? click(from)
    : [
        step(gesture, 'move', from),
        step(gesture, 'press', from, 16),
        step(gesture, 'move', { x: from.x + 8, y: from.y - 12 }),
      ];

/** The first move may only enter an element. @type {(gesture: Gesture, to: Point) => Step[]} */
export const carry = (gesture, to) => [
  step(gesture, 'move', { x: to.x + 1, y: to.y }),
  step(gesture, 'move', to, 16),
];

/** @type {(gesture: Gesture, at: Point) => Step[]} */
export const letGo = (gesture, at) => [
  ...(gesture === 'clicks' ? [step(gesture, 'press', at, 16)] : []),
  step(gesture, 'release', at),
];

/** @type {(wait?: number) => Step[]} */
export const rest = (wait = 0) => [step('drag', 'move', CORNER, wait)];
