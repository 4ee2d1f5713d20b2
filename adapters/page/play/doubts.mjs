// Whether a move did what the rules say, and if not, whether the fault may be the engine's own.
import {
  anchorsOf,
  fits,
  gained,
  placed,
  played,
  sameBoard,
  sameShape,
  turnsOf,
  without,
} from '../rules.mjs';
/** @import { Board, Cell, Shape } from '../rules.mjs' */

/** @typedef {{board: Board, shapes: Shape[]}} Position */
/** @typedef {{before: Position, shape: Shape, at: Cell}} Move */
/** @typedef {{boxes: boolean, traySize: number, refillsEachMove: boolean}} Deals */
/** @typedef {Deals & {keepsSpent?: boolean}} Rules */

/** What was seen cannot be trusted. The request is skipped, and the game is not blamed. */
export class Doubt extends Error {}

export const MISSED = 'the piece landed elsewhere than it was aimed';

/** @type {(a: Shape[], b: Shape[]) => boolean} */
const sameShapes = (a, b) => a.length === b.length && without(a, b).length === 0;

/** @type {(a: Position, b: Position) => boolean} */
export const samePosition = (a, b) => sameBoard(a.board, b.board) && sameShapes(a.shapes, b.shapes);

/** @param {Move} move */
export const isLegal = ({ before, shape, at }) => fits(before.board, shape, at);

/** @type {(move: Move, rules: Rules) => boolean} */
export const refills = ({ before }, rules) => rules.refillsEachMove || before.shapes.length === 1;

/** @type {(move: Move, shapes: Shape[], rules: Rules) => boolean} */
export function isTraySpent(move, shapes, rules) {
  const left = without(move.before.shapes, [move.shape]);
  const size = refills(move, rules) ? rules.traySize : left.length;
  return shapes.length === size && without(left, shapes).length === 0;
}

/** @type {(move: Move, after: Position, rules: Rules) => boolean} */
export function isByTheRules(move, after, rules) {
  if (!isLegal(move)) return samePosition(move.before, after);
  return (
    sameBoard(after.board, played(move.before.board, move.shape, move.at, rules.boxes)) &&
    isTraySpent(move, after.shapes, rules)
  );
}

/** @type {(move: Move, after: Position) => string | undefined} */
function doubtAboutRejection({ before, shape }, after) {
  const [lost, found] = [
    without(before.shapes, after.shapes),
    without(after.shapes, before.shapes),
  ];
  if (found.some((other) => turnsOf(shape).some((turned) => sameShape(turned, other)))) {
    return 'the piece was turned';
  }
  if (!sameShapes(lost, [shape])) return 'a rejected move was followed by some other change';
  return sameBoard(before.board, after.board) && found.length > 0
    ? 'the piece was swapped'
    : undefined;
}

/**
 * For a move that did not go by the rules: an innocent explanation, if there is one.
 * @type {(move: Move, after: Position, rules: Rules) => string | undefined}
 */
export function doubtAbout(move, after, rules) {
  const { before, shape, at } = move;
  /** @param {Cell} anchor */
  const isResultOf = (anchor) =>
    sameBoard(after.board, played(before.board, shape, anchor, rules.boxes));
  if (isLegal(move) && isResultOf(at)) {
    const isUnspent = !refills(move, rules) && sameShapes(before.shapes, after.shapes);
    return isUnspent && !rules.keepsSpent ? undefined : 'the tray could not be read';
  }
  if (anchorsOf(before.board, shape).some(isResultOf)) return MISSED;
  if (!isLegal(move)) return doubtAboutRejection(move, after);
  if (samePosition(before, after)) return undefined;
  const appeared = gained(placed(before.board, shape, at), after.board).length;
  const [other] = without(without(before.shapes, after.shapes), [shape]);
  if (appeared > 0) {
    // Only a second piece, gone from the tray, accounts for more cells. Games add obstacles too.
    return other && appeared <= other.length
      ? undefined
      : 'cells appeared that are no part of the piece';
  }
  const isTrayPlain =
    isTraySpent(move, after.shapes, rules) || sameShapes(before.shapes, after.shapes);
  return isTrayPlain ? undefined : 'the tray could not be read';
}
