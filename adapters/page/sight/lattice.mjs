// Finds the board: the largest lattice of equal squares, or else of evenly spaced lines.
import { centreOf, connected, distinct, isSquare, median } from './paint.mjs';
/** @import { Box, Paint, Point } from './paint.mjs' */

/** @typedef {{xs: number[], ys: number[], pitch: number}} Lattice The centres of the cells. */

const LEAST_SIDE = 5;
const MOST_SIDE = 32;
const LEAST_CELL = 14;

/** @type {(lattice: Lattice) => Box} */
export function boundsOf({ xs, ys, pitch }) {
  const [x, y] = [xs[0] - pitch / 2, ys[0] - pitch / 2];
  return { x, y, w: xs[xs.length - 1] + pitch / 2 - x, h: ys[ys.length - 1] + pitch / 2 - y };
}

/** @type {(box: Box, rows: number, cols: number) => Lattice} */
export const divided = ({ x, y, w, h }, rows, cols) => ({
  xs: Array.from({ length: cols }, (_, col) => x + ((col + 0.5) * w) / cols),
  ys: Array.from({ length: rows }, (_, row) => y + ((row + 0.5) * h) / rows),
  pitch: w / cols,
});

/**
 * The index of the centre that is within `reach` of a value, or -1.
 * @type {(centres: number[], value: number, reach: number) => number}
 */
export const indexNear = (centres, value, reach) =>
  centres.findIndex((centre) => Math.abs(centre - value) <= reach);

/** @type {(lattice: Lattice, points: Point[]) => number} */
function shareCovered({ xs, ys, pitch }, points) {
  const nodes = points.map(({ x, y }) => [
    indexNear(ys, y, pitch / 10),
    indexNear(xs, x, pitch / 10),
  ]);
  const covered = new Set(nodes.filter((node) => !node.includes(-1)).map(String));
  return covered.size / (xs.length * ys.length);
}

/** @type {(points: Point[], size: number) => Lattice[]} */
function latticeThrough(points, size) {
  /**
   * Lines with few squares are those of a piece that lies against the board.
   * @param {number[]} values
   */
  const wellFilled = (values) => {
    const lines = distinct(values, size / 8);
    const counts = lines.map((line) => values.filter((v) => Math.abs(v - line) < size / 4).length);
    return lines.filter((_, i) => counts[i] >= 0.7 * Math.max(...counts));
  };
  const [xs, ys] = [wellFilled(points.map(({ x }) => x)), wellFilled(points.map(({ y }) => y))];
  const lattice = { xs, ys, pitch: (xs[xs.length - 1] - xs[0]) / (xs.length - 1) };
  return isBoardSized(lattice) && shareCovered(lattice, points) >= 0.9 ? [lattice] : [];
}

/** @param {Lattice} lattice */
const isBoardSized = ({ xs, ys }) =>
  [xs, ys].every(({ length }) => length >= LEAST_SIDE && length <= MOST_SIDE);

/** @type {(squares: Box[]) => Lattice[]} */
function latticesOfSquares(squares) {
  return [...new Set(squares.map(({ w }) => Math.round(w)))].flatMap((size) => {
    const centres = squares.filter(({ w }) => Math.abs(w - size) <= 0.15 * size).map(centreOf);
    const points = centres.filter(
      (point, i) =>
        i ===
        centres.findIndex(
          (other) => Math.abs(other.x - point.x) + Math.abs(other.y - point.y) < size / 5,
        ),
    );
    if (points.length < LEAST_SIDE ** 2) return [];
    /** @type {(a: Point, b: Point) => boolean} */
    const areNeighbours = (a, b) => {
      const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
      const along = Math.max(across, down);
      return Math.min(across, down) < size / 8 && along > 0.8 * size && along < 1.6 * size;
    };
    return connected(points, areNeighbours)
      .filter((group) => group.length >= LEAST_SIDE ** 2)
      .flatMap((group) => latticeThrough(group, size));
  });
}

/** @type {(boxes: Box[]) => Lattice[]} */
function latticesOfLines(boxes) {
  const level = boxes.filter(({ w, h }) => h <= 4 && w >= LEAST_SIDE * LEAST_CELL);
  const upright = boxes.filter(({ w, h }) => w <= 4 && h >= LEAST_SIDE * LEAST_CELL);
  const rulings = connected(level, (a, b) => Math.abs(a.x - b.x) + Math.abs(a.w - b.w) < 4);
  return rulings
    .flatMap((ruling) => {
      const ys = distinct(
        ruling.map((line) => centreOf(line).y),
        4,
      );
      const pitch = median(ys.slice(1).map((y, i) => y - ys[i]));
      const { x, w } = ruling[0];
      const crossing = upright.filter((line) => line.x > x && line.x < x + w && line.y < ys[1]);
      if (ys.length < LEAST_SIDE - 1 || crossing.length < LEAST_SIDE - 1) return [];
      const [y, h] = [
        median(crossing.map((line) => line.y)),
        median(crossing.map((line) => line.h)),
      ];
      return [divided({ x, y, w, h }, Math.round(h / pitch), Math.round(w / pitch))];
    })
    .filter(isBoardSized);
}

/**
 * @param {Paint[]} boxes
 * @param {Lattice} [last] Where the board was. Layouts shift, but its size stays.
 * @returns {Lattice | undefined}
 */
export function findLattice(boxes, last) {
  const squares = boxes.filter((box) => isSquare(box) && box.w >= LEAST_CELL);
  if (last && shareCovered(last, squares.map(centreOf)) >= 0.9) return last;
  /** @param {Lattice[]} lattices */
  const largest = (lattices) =>
    lattices
      .filter(
        ({ xs, ys }) => !last || (xs.length === last.xs.length && ys.length === last.ys.length),
      )
      .sort((a, b) => b.pitch * b.xs.length - a.pitch * a.xs.length)[0];
  // A tray of full-size cells that lies against the board is told from it by its element.
  const byGroup = () =>
    [...new Set(squares.map(({ group }) => group))].flatMap((group) =>
      latticesOfSquares(squares.filter((square) => square.group === group)),
    );
  return (
    largest(latticesOfSquares(squares)) ?? largest(byGroup()) ?? largest(latticesOfLines(boxes))
  );
}
