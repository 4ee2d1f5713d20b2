// Learns where a piece lands relative to the pointer, from drops whose outcome was seen.
import { extentOf } from '../rules.mjs';
/** @import { Cell, Shape } from '../rules.mjs' */

/**
 * A piece in the hand. The scale is its size in the tray, as a share of its size on the board.
 * @typedef {{shape: Shape, handle: Cell, scale: number}} Hold
 */
/** @typedef {Hold & {offset: Cell}} Drop The offset is from anchor to pointer, in cells. */
/** @typedef {{model: number, lift: number, agreeing: number, slack: number}} AxisAim */
/** @typedef {AxisAim[]} Aim For rows, then for columns. */
/** @typedef {{size: number, held: number, scale: number, first: number, mean: number}} Measures */

/**
 * The point of a piece that games put under the pointer, along one axis, commonest first.
 * @type {((piece: Measures) => number)[]}
 */
const MODELS = [
  ({ held }) => held,
  ({ size }) => size / 2,
  () => 0,
  ({ size }) => Math.floor(size / 2),
  ({ size }) => Math.floor((size - 1) / 2),
  ({ size }) => size,
  ({ first }) => first,
  ({ mean }) => mean,
  ({ mean }) => Math.round(mean),
  // These keep the piece's size in the tray.
  ({ held, scale }) => (held + 0.5) * scale,
  ({ held, scale }) => Math.floor((held + 0.5) * scale),
  ({ size, scale }) => (size * scale) / 2,
  ({ size, held, scale }) => (held + 0.5 - size / 2) * scale,
  ({ size, held, scale }) => (held + 0.5 - size / 2) * scale + size / 2,
];

/** @type {(hold: Hold, axis: number) => Measures} */
const measure = ({ shape, handle, scale }, axis) => ({
  size: extentOf(shape)[axis],
  held: handle[axis],
  scale,
  first: shape[0][axis],
  mean: shape.reduce((sum, cell) => sum + cell[axis], 0) / shape.length,
});

/**
 * Under the right model, all offsets are within one cell of each other.
 * @type {(drops: Drop[], axis: number, model: number) => AxisAim}
 */
function fitModel(drops, axis, model) {
  const rests = drops.map((drop) => drop.offset[axis] - MODELS[model](measure(drop, axis)));
  const windows = rests.map((low) => rests.filter((rest) => rest >= low && rest < low + 1.02));
  const fullest = windows.reduce((a, b) => (b.length > a.length ? b : a));
  const [low, high] = [Math.min(...fullest), Math.max(...fullest)];
  return { model, lift: (low + high) / 2, agreeing: fullest.length, slack: 1 - (high - low) };
}

/** @type {(drops: Drop[]) => Aim} */
export const fitAim = (drops) =>
  [0, 1].map((axis) =>
    MODELS.map((_, model) => fitModel(drops, axis, model)).reduce((best, fit) =>
      fit.agreeing + fit.slack > best.agreeing + best.slack + 0.05 ? fit : best,
    ),
  );

/**
 * From the anchor to where the pointer should be, in cells.
 * @type {(aim: Aim, hold: Hold) => Cell}
 */
export const offsetFor = (aim, hold) =>
  /** @type {Cell} */ (
    aim.map(({ model, lift }, axis) => MODELS[model](measure(hold, axis)) + lift)
  );

/** Before any drop: the held cell lands under the pointer. @type {Aim} */
export const FIRST_GUESS = [0, 1].map(() => ({ model: 0, lift: 0, agreeing: 0, slack: 1 }));
