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

/**
 * How many frames the hand rests over the board: none; one, for a game that reads the pointer only
 * as it draws; and enough for a piece that glides after the pointer.
 */
export const LINGERS = [0, 1, 24];

/** @typedef {{gesture: Gesture, lingers: number}} Hand */

/** @type {(hand: Hand, action: Step['action'], at: Point, wait?: number) => Step} */
const step = ({ gesture, lingers }, action, { x, y }, wait = 0) => ({
  action,
  x: Math.round(x),
  y: Math.round(y),
  touch: gesture === 'touch',
  wait: lingers > 0 ? Math.max(wait, 20) : wait,
});

/** @type {Hand} */
const MOUSE = { gesture: 'clicks', lingers: 0 };

/** @type {(at: Point) => Step[]} */
export const click = (at) => [
  step(MOUSE, 'move', at, 20),
  step(MOUSE, 'press', at, 20),
  step(MOUSE, 'release', at, 20),
];

/** @type {(hand: Hand, from: Point) => Step[]} */
export const pickUp = (hand, from) =>
  hand.gesture === 'clicks'
    ? click(from)
    : [
        step(hand, 'move', from),
        step(hand, 'press', from, 16),
        step(hand, 'move', { x: from.x + 8, y: from.y - 12 }),
      ];

/** The first move may only enter an element. @type {(hand: Hand, to: Point) => Step[]} */
export const carry = (hand, to) => [
  step(hand, 'move', { x: to.x + 1, y: to.y }),
  ...Array(hand.lingers || 1).fill(step(hand, 'move', to, 16)),
];

/** @type {(hand: Hand, at: Point) => Step[]} */
export const letGo = (hand, at) => [
  ...(hand.gesture === 'clicks' ? [step(hand, 'press', at, 16)] : []),
  step(hand, 'release', at),
];

/** @type {(wait?: number) => Step[]} */
export const rest = (wait = 0) => [step(MOUSE, 'move', CORNER, wait)];
