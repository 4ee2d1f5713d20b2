// Reads which cells are occupied: those that do not look like the empty cells of a new game.
import { boundsOf, indexNear } from './lattice.mjs';
import { blend, centreOf, connected, contains, difference } from './paint.mjs';
/** @import { Board } from '../rules.mjs' */
/** @import { Lattice } from './lattice.mjs' */
/** @import { Colour, Paint } from './paint.mjs' */

const SAME_COLOUR = 14;

/**
 * The colour of each cell, from paints of about its size alone: not sparks, nor overlays.
 * @type {(paints: Paint[], lattice: Lattice) => Colour[][]}
 */
export function cellColours(paints, { xs, ys, pitch }) {
  const stacks = ys.map(() => xs.map(() => /** @type {Paint[]} */ ([])));
  for (const paint of paints) {
    const { x, y } = centreOf(paint);
    if (Math.min(paint.w, paint.h) < 0.55 * pitch || Math.max(paint.w, paint.h) > 1.3 * pitch)
      continue;
    stacks[indexNear(ys, y, pitch / 5)]?.[indexNear(xs, x, pitch / 5)]?.push(paint);
  }
  return stacks.map((row) => row.map(blend));
}

/**
 * The common colours of a new game's cells. There are two where boxes are shaded.
 * @type {(colours: Colour[][]) => Colour[]}
 */
export function emptyColours(colours) {
  const all = colours.flat();
  return connected(all, (a, b) => difference(a, b) <= SAME_COLOUR / 2)
    .filter((alike) => alike.length >= 0.3 * all.length)
    .flatMap((alike) => [...new Map(alike.map((colour) => [String(colour), colour])).values()]);
}

/**
 * How far each cell is from looking empty.
 * @type {(colours: Colour[][], empties: Colour[]) => number[][]}
 */
export const contrasts = (colours, empties) =>
  colours.map((row) =>
    row.map((colour) => Math.min(255, ...empties.map((empty) => difference(colour, empty)))),
  );

/** @type {(cells: number[][], faint: number) => Board} */
export const occupied = (cells, faint) =>
  cells.map((row) => row.map((contrast) => contrast > Math.max(SAME_COLOUR, faint)));

/**
 * How many large paints lie under or over the board's middle. A dialog adds to them.
 * @type {(paints: Paint[], lattice: Lattice) => number}
 */
export function countLayers(paints, lattice) {
  const middle = centreOf(boundsOf(lattice));
  return paints.filter(
    (paint) =>
      paint.colour[3] > 60 &&
      Math.min(paint.w, paint.h) > 1.5 * lattice.pitch &&
      contains(paint, middle),
  ).length;
}
