// Whether a move did what the rules say, and if not, whether the fault may be the engine's own.
import {
  anchorsOf,
  cleared,
  fits,
  gained,
  isEmpty,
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
/** @typedef {Deals & {keepsSpent?: boolean, startsEmpty?: boolean}} Rules */
/** @typedef {{isHurried?: boolean, isAimedOff?: boolean}} Manner How a move was made. */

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

/**
 * Whether every piece fits in so many places that no slip in the rules would end the game.
 * @type {(board: Board, shapes: Shape[]) => boolean}
 */
export const hasRoomToSpare = (board, shapes) =>
  shapes.every((shape) => anchorsOf(board, shape).length > board.length);

/**
 * The anchors at which the piece would have given this board.
 * @type {(move: Move, board: Board, rules: Rules) => Cell[]}
 */
export const landingsOf = ({ before, shape }, board, { boxes }) =>
  anchorsOf(before.board, shape).filter((at) =>
    sameBoard(board, played(before.board, shape, at, boxes)),
  );

/** @type {(move: Move, after: Position, manner: Manner) => string | undefined} */
function doubtAboutRejection({ before, shape }, after, { isAimedOff }) {
  const [lost, found] = [
    without(before.shapes, after.shapes),
    without(after.shapes, before.shapes),
  ];
  if (found.some((other) => turnsOf(shape).some((turned) => sameShape(turned, other)))) {
    return 'the piece was turned';
  }
  if (!sameShapes(lost, [shape])) return 'a rejected move was followed by some other change';
  if (!sameBoard(before.board, after.board)) return undefined;
  if (found.length > 0) return 'the piece was swapped';
  return isAimedOff ? 'the piece may have been put aside' : undefined;
}

/**
 * Bombs, new levels and cells that take two hits all look like a clear gone wrong.
 * @type {(move: Move, after: Position, rules: Rules) => string | undefined}
 */
function doubtAboutClear({ before, shape, at }, { board }, rules) {
  const filled = placed(before.board, shape, at);
  const due = cleared(filled, rules.boxes);
  if (gained(due, board).length > 0) {
    return rules.startsEmpty === false ? 'the cells that a game starts with may last' : undefined;
  }
  return isEmpty(board) || !sameBoard(filled, due) ? 'a bonus may have cleared more' : undefined;
}

/**
 * For a move that did not go by the rules: an innocent explanation, if there is one.
 * @type {(move: Move, after: Position, rules: Rules, manner?: Manner) => string | undefined}
 */
export function doubtAbout(move, after, rules, manner = {}) {
  const { before, shape, at } = move;
  const landings = landingsOf(move, after.board, rules);
  if (landings.map(String).includes(String(at))) {
    const isUnspent = !refills(move, rules) && sameShapes(before.shapes, after.shapes);
    return isUnspent && !rules.keepsSpent ? undefined : 'the tray could not be read';
  }
  if (landings.length > 0) return MISSED;
  if (!isLegal(move)) return doubtAboutRejection(move, after, manner);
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
  if (!isTrayPlain) return 'the tray could not be read';
  return manner.isHurried ? undefined : doubtAboutClear(move, after, rules);
}
