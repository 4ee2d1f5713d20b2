// Short experiments on what a page can do beside moves: be arranged, snap, restore and restart.
import { GivingUp } from '../giving-up.mjs';
import { samePosition } from '../play/doubts.mjs';
import { FULLY, LONGER } from '../play/game.mjs';
import {
  anchorsOf,
  boardLike,
  cleared,
  extentOf,
  gained,
  isEmpty,
  placed,
  sameBoard,
  shifted,
  withCells,
} from '../rules.mjs';
import { RESTART } from '../sight/words.mjs';
import { makeMove } from './trials.mjs';
/** @import { Game } from '../play/game.mjs' */
/** @import { Cell } from '../rules.mjs' */

/** @param {Game} game */
const positionOf = ({ view, shapes }) => ({ board: view.board, shapes });

/**
 * Begins a game and places one piece, off the diagonal.
 * @type {(game: Game, seed: number) => Promise<void>}
 */
async function makeFirstMove(game, seed) {
  const {
    board,
    pieces: [piece],
  } = await game.begin(seed);
  const anchors = piece ? anchorsOf(board, piece.shape) : [];
  if (anchors.length > 2) await makeMove(game, piece, anchors[2]);
}

/**
 * Writes a board on which the first piece completes a row, or a column, and plays it.
 * @type {(game: Game, axis: number) => Promise<boolean>}
 */
async function clearsWhenArranged(game, axis) {
  const {
    board,
    pieces: [piece],
  } = await game.begin(300 + axis);
  if (!piece) return false;
  const lineAndCorner = boardLike(
    board,
    (row, col) =>
      [row, col][axis] === 0 || (row === board.length - 1 && col === board[0].length - 1),
  );
  const wanted = withCells(lineAndCorner, shifted(piece.shape, [0, 0]), false);
  return (
    (await game.tab.callWithArrays('writeBoard', game.known.stores, board, wanted)) &&
    (await makeMove(game, piece, [0, 0], wanted)).isRight &&
    game.view.scene.errors.length === 0
  );
}

/** @param {Game} game */
export async function learnArranging(game) {
  const { known, hints, tab } = game;
  await makeFirstMove(game, 300);
  /** @type {typeof known.stores} */
  const stores = isEmpty(game.view.board)
    ? []
    : await tab.callWithArrays('findStores', game.view.board);
  // Two stores that are alike when empty cannot be told apart then, so they are written alike.
  known.stores = [
    ...new Map(
      stores.map((store) => [`${store.layout} ${store.field} ${store.empty}`, store]),
    ).values(),
  ];
  known.canArrange =
    hints.arrange !== false &&
    known.stores.length > 0 &&
    ((await clearsWhenArranged(game, 0)) || (await clearsWhenArranged(game, 1)));
}

/**
 * Whether a piece that hangs over an edge or another piece is moved to where it fits.
 * @param {Game} game
 */
export async function learnSnapping(game) {
  await makeFirstMove(game, 400);
  const {
    board,
    pieces: [piece],
  } = game.view;
  if (!piece) return;
  const [rows, cols] = extentOf(piece.shape);
  const free = anchorsOf(board, piece.shape);
  const overlapping = free
    .map(([row, col]) => /** @type {Cell} */ ([row - 1, col]))
    .find((at) => at[0] >= 0 && !free.some((other) => String(other) === String(at)));
  /** @type {Cell[]} */
  const overEdges = [
    [board.length - rows, board[0].length - cols + 1],
    [board.length - rows, -1],
  ];
  for (const at of [...(overlapping ? [overlapping] : []), ...overEdges]) {
    await game.drop(piece, game.aimAt(piece, at));
    const after = (await game.look(LONGER)).board;
    game.known.snaps = free.some((other) =>
      sameBoard(after, cleared(placed(board, piece.shape, other), game.known.boxes)),
    );
    if (!sameBoard(after, board)) return;
  }
}

/**
 * A game that places a piece wherever it is let go has no way to cancel a drag.
 * @param {Game} game
 */
export async function learnCancelling(game) {
  const {
    board,
    pieces: [piece],
  } = await game.begin(500);
  if (game.known.gesture === 'clicks' || !piece) return;
  await game.hold(piece, game.aimAt(piece, [1, 1]));
  await game.putBack(piece);
  const after = (await game.look(LONGER)).board;
  game.known.canCancel = gained(placed(board, piece.shape, [1, 1]), after).length === 0;
}

/** @param {Game} game */
export async function learnSaving(game) {
  await makeFirstMove(game, 600);
  const first = positionOf(game);
  const { board } = await game.reopen();
  game.known.restores = !isEmpty(board) && sameBoard(board, first.board);
  await makeFirstMove(game, 600);
  if (!samePosition(first, positionOf(game))) {
    throw new GivingUp('one seed gave two different games, so no finding could be confirmed');
  }
}

/** Tries the control that looks like a restart, on the screen as it is. @param {Game} game */
export async function learnRestart(game) {
  const { known } = game;
  if (isEmpty((await game.look(FULLY)).board) || !known.startsEmpty) return;
  const label = await game.pressControl((text) => text.length < 120 && RESTART.test(text));
  const { board, pieces, scene } = game.view;
  if (label && isEmpty(board) && pieces.length > 0 && !scene.hasLeft) known.restarts.push(label);
}
