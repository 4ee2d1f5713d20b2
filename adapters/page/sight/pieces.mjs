// Finds the tray's pieces: clusters of equal squares, off the board, that stand out.
import { sameShape, shapeOf } from '../rules.mjs';
import { boundsOf } from './lattice.mjs';
import {
  blend,
  boxAround,
  centreOf,
  connected,
  contains,
  difference,
  grown,
  isSquare,
} from './paint.mjs';
/** @import { Cell, Shape } from '../rules.mjs' */
/** @import { Lattice } from './lattice.mjs' */
/** @import { Box, Paint, Point, Scene } from './paint.mjs' */

/**
 * @typedef {object} Piece
 * @property {Shape} shape
 * @property {Box} box
 * @property {Cell} handle The cell by which it is picked up: the one nearest its middle.
 * @property {Point} grip That cell's centre.
 * @property {number} pitch From one of its cells to the next, in pixels.
 * @property {number} contrast How far it stands out from what is behind it.
 */

const LEAST_CONTRAST = 12;
/** An image has a made-up colour, known by its alpha, which may chance to match the background. */
const [IMAGE_ALPHA, IMAGE_CONTRAST] = [254, 128];
const WHITE_PAGE = { x: 0, y: 0, w: 0, h: 0, colour: [255, 255, 255, 255], group: 0 };

/**
 * Squares off the board that could be cells.
 * @type {(paints: Paint[], lattice: Lattice) => Paint[]}
 */
function looseSquares(paints, lattice) {
  const board = boundsOf(lattice);
  return paints.filter(
    (paint) =>
      paint.colour[3] > 10 &&
      isSquare(paint) &&
      paint.w >= Math.max(6, 0.14 * lattice.pitch) &&
      paint.w <= 2 * lattice.pitch &&
      !contains(board, centreOf(paint)),
  );
}

/** Equal for a square that has neither moved nor changed. @param {Paint} paint */
const keyOf = ({ x, y, w, colour }) => [x, y, w, ...colour].map(Math.round).join(' ');

/**
 * The keys of the squares that are in every view, but for a cell that all pieces have in common.
 * @type {(views: {scene: Scene, lattice: Lattice}[], played: Piece[]) => string[]}
 */
export function findFurniture(views, played) {
  /** @param {Paint} square */
  const isCell = (square) =>
    played.some(({ box, pitch }) => square.w < 1.1 * pitch && contains(box, centreOf(square)));
  return views
    .map(({ scene, lattice }) => looseSquares(scene.paints, lattice))
    .map((squares) => squares.filter((square) => !isCell(square)).map(keyOf))
    .reduce((kept, keys) => kept.filter((key) => keys.includes(key)));
}

/**
 * Side by side, corner to corner, or one over the other. Rows may be a little out of line.
 * @type {(a: Paint, b: Paint, reach?: number) => boolean}
 */
function areJoined(a, b, reach = 1.5) {
  if (a.group !== b.group || Math.abs(a.w - b.w) + Math.abs(a.h - b.h) > 0.08 * a.w + 1)
    return false;
  return [Math.abs(a.x - b.x) / a.w, Math.abs(a.y - b.y) / a.h].every(
    (step) => step < 0.3 || (step > 0.85 && step < reach),
  );
}

/** Pieces may lie close together, but not as close as their own cells. @param {Paint[]} squares */
function reachWithin(squares) {
  const steps = squares
    .flatMap((a) => squares.map((b) => [(a.x - b.x) / a.w, (a.y - b.y) / a.h].map(Math.abs)))
    .filter((pair) => Math.min(...pair) < 0.05 && Math.max(...pair) > 0.85);
  return Math.min(1.5, ...steps.map((pair) => Math.max(...pair) + 0.15));
}

/** @type {(square: Paint, paints: Paint[]) => number} */
function contrastOf(square, paints) {
  const middle = centreOf(square);
  const here = paints.filter((paint) => contains(paint, middle));
  const behind = here.filter(({ w, h }) => Math.max(w, h) > 1.4 * square.w);
  const own = here.filter((paint) => !behind.includes(paint) && paint.h > 0.55 * square.h);
  if (square.colour[3] === IMAGE_ALPHA) return IMAGE_CONTRAST;
  return difference(blend([WHITE_PAGE, ...behind, ...own]), blend([WHITE_PAGE, ...behind]));
}

/** @type {(squares: Paint[], paints: Paint[]) => Piece} */
function pieceOf(squares, paints) {
  const box = boxAround(squares);
  const { w, h } = squares[0];
  /** @type {(offsets: number[], size: number) => number} */
  const stepOf = (offsets, size) => Math.min(1.5 * size, ...offsets.filter((d) => d > size / 2));
  const across = stepOf(
    squares.map(({ x }) => x - box.x),
    w,
  );
  const down = stepOf(
    squares.map(({ y }) => y - box.y),
    h,
  );
  /** @type {(square: Box) => Cell} */
  const cellAt = ({ x, y }) => [Math.round((y - box.y) / down), Math.round((x - box.x) / across)];
  const cells = [
    ...new Map(squares.map((square) => [String(cellAt(square)), cellAt(square)])).values(),
  ];
  const middle = centreOf(box);
  /** @param {Box} square */
  const offCentre = (square) =>
    Math.round((4 * Math.hypot(centreOf(square).x - middle.x, centreOf(square).y - middle.y)) / w);
  const held = squares.reduce((best, square) =>
    offCentre(square) < offCentre(best) ? square : best,
  );
  const pitch = cells.length > 1 ? Math.min(across, down) : w;
  const contrast = contrastOf(held, paints);
  return {
    shape: shapeOf(cells),
    box,
    handle: cellAt(held),
    grip: centreOf(held),
    pitch,
    contrast,
  };
}

/**
 * @param {Paint[]} paints
 * @param {Lattice} lattice
 * @param {{furniture: string[], largestCell?: number}} known
 * @returns {Piece[]} From left to right.
 */
export function findPieces(paints, lattice, { furniture, largestCell = Infinity }) {
  const squares = looseSquares(paints, lattice).filter(
    (paint) => paint.w <= largestCell && !furniture.includes(keyOf(paint)),
  );
  const pieces = connected(squares, areJoined).flatMap((cluster) => {
    // A piece is often drawn on a faint grid of its own.
    const contrasts = cluster.map((square) => contrastOf(square, paints));
    const least = Math.max(LEAST_CONTRAST, 0.4 * Math.max(...contrasts));
    const solid = cluster.filter((_, i) => contrasts[i] >= least);
    const reach = reachWithin(solid);
    const groups = connected(solid, (a, b) => areJoined(a, b, reach));
    return groups.map((cells) => pieceOf(cells, paints));
  });
  /** @type {(outer: Piece, inner: Piece) => boolean} */
  const holds = (outer, inner) =>
    outer !== inner && contains(grown(outer.box, 1), centreOf(inner.box));
  /** @param {Piece} outer */
  const isSlot = (outer) =>
    pieces.some(
      (inner) =>
        holds(outer, inner) &&
        inner.shape.length > 1 &&
        Math.max(inner.box.w, inner.box.h) <= outer.pitch &&
        inner.pitch < 0.5 * outer.pitch,
    );
  const unslotted = pieces.filter((piece) => !isSlot(piece));
  /** Highlights and shadows are pieces within a piece. @type {(a: Piece, b: Piece) => boolean} */
  const outranks = (a, b) =>
    (a.shape.length - b.shape.length ||
      a.box.w - b.box.w ||
      unslotted.indexOf(a) - unslotted.indexOf(b)) > 0;
  return unslotted
    .filter((inner) => !unslotted.some((outer) => holds(outer, inner) && outranks(outer, inner)))
    .sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y);
}

/**
 * How large a cell of a piece not yet seen may be. A tray that scales each piece to its slot gives
 * a lone cell the whole of it.
 * @param {Piece[]} pieces
 */
export function largestCellLike(pieces) {
  const pitches = pieces.map(({ pitch }) => pitch);
  const isScaled = Math.max(...pitches) > 1.3 * Math.min(...pitches);
  const sides = isScaled ? pieces.map(({ box }) => 1.05 * Math.max(box.w, box.h)) : [];
  return Math.max(1.5 * Math.max(...pitches), ...sides);
}

/**
 * Whether `now` is the piece `old`, in its place but fainter.
 * @type {(old: Piece, now: Piece) => boolean}
 */
export const isDimmed = (old, now) =>
  sameShape(old.shape, now.shape) &&
  contains(now.box, centreOf(old.box)) &&
  now.contrast < 0.8 * old.contrast;
