// Drops the first pieces of several games, to learn the aim, and which squares are the tray.
import { GivingUp } from '../giving-up.mjs';
import { anchorsOf, fits, gained, isEmpty, sameShape, without } from '../rules.mjs';
import { occupied } from '../sight/board.mjs';
import { boxAround, contains, grown, median } from '../sight/paint.mjs';
import { findFurniture, isDimmed, largestCellLike } from '../sight/pieces.mjs';
import { readView } from '../sight/view.mjs';
import { fitAim, offsetFor } from './aim.mjs';
import { tryDrop } from './start.mjs';
/** @import { Game } from '../play/game.mjs' */
/** @import { Board, Cell, Shape } from '../rules.mjs' */
/** @import { Piece } from '../sight/pieces.mjs' */
/** @import { View } from '../sight/view.mjs' */
/** @import { Drop } from './aim.mjs' */

/** @typedef {{before: View, piece: Piece, after: View, isFirst: boolean}} Landing */

const ENOUGH_DROPS = 20;
const MOST_GAMES = 24;

/**
 * An anchor from which a slip of one cell is still legal, so that no game snaps the piece.
 * @type {(board: Board, shape: Shape) => Cell | undefined}
 */
const roomyAnchor = (board, shape) =>
  anchorsOf(board, shape).find(([row, col]) =>
    [-1, 1].every((down) =>
      [-1, 1].every((across) => fits(board, shape, [row + down, col + across])),
    ),
  );

/** Evenly spread over a cell, however many are taken. @type {(n: number) => Cell} */
const scatter = (n) => [((n * 0.7549) % 1) - 0.5, ((n * 0.5698) % 1) - 0.5];

/** @type {(game: Game, firstDrop: Drop) => Promise<{drops: Drop[], landings: Landing[]}>} */
async function dropMany(game, firstDrop) {
  const drops = [firstDrop];
  /** @type {Landing[]} */
  const landings = [];
  /** @type {Piece[]} */
  const inert = [];
  /** @param {Piece} piece */
  const isInert = (piece) =>
    inert.filter((other) => contains(other.box, piece.grip) && sameShape(other.shape, piece.shape))
      .length >= 2;
  for (let seed = 0, tries = 0; drops.length < ENOUGH_DROPS && seed < MOST_GAMES; seed++) {
    const fresh = await game.begin(seed);
    for (let move = 0; move < 4; move++) {
      const before = game.view;
      const pieces = before.pieces.filter((piece) => !isInert(piece));
      const piece = pieces[(seed + move) % pieces.length];
      const target = piece && roomyAnchor(before.board, piece.shape);
      if (!target) continue;
      const offset = offsetFor(fitAim(drops), game.holdOf(piece));
      const over = /** @type {Cell} */ (
        scatter(++tries).map((part, i) => part + target[i] + offset[i])
      );
      const at = await tryDrop(game, piece, over);
      if (!at) inert.push(piece);
      else {
        drops.push({ ...game.holdOf(piece), offset: [over[0] - at[0], over[1] - at[1]] });
        landings.push({ before, piece, after: game.view, isFirst: before.board === fresh.board });
      }
    }
  }
  return { drops, landings };
}

/** @type {(flags: boolean[]) => boolean} */
const mostly = (flags) => flags.filter(Boolean).length > flags.length / 2;

/** @param {Piece[]} pieces */
const shapesOf = (pieces) => pieces.map(({ shape }) => shape);

/** @type {(game: Game, landings: Landing[]) => void} */
function learnTray({ known, hints }, landings) {
  const views = landings.flatMap(({ before, after }) => [before, after]);
  const landed = landings.map(({ piece }) => piece);
  known.furniture = findFurniture(views, landed);
  // With two pieces alike in sight, the one that landed may not be the one that was picked up.
  const playable = landings.filter(
    ({ before, piece }) =>
      before.pieces.filter(({ shape }) => sameShape(shape, piece.shape)).length === 1,
  );
  known.trayArea = grown(
    boxAround(playable.map(({ piece }) => piece.box)),
    views[0].lattice.pitch / 2,
  );
  known.largestCell = Math.max(1.1 * views[0].lattice.pitch, largestCellLike(landed));
  /** @param {View} view */
  const piecesIn = ({ scene, lattice }) => readView(scene, hints, known, lattice).pieces;
  const firsts = landings
    .filter(({ isFirst }) => isFirst)
    .map(({ before, piece, after }) => ({
      before: piecesIn(before),
      piece,
      after: piecesIn(after),
    }));
  known.traySize = median(firsts.map(({ before }) => before.length));
  known.keepsSpent = mostly(
    firsts.map(({ piece, after }) => after.some((now) => isDimmed(piece, now))),
  );
  known.refillsEachMove =
    !known.keepsSpent && mostly(firsts.map(({ after }) => after.length === known.traySize));
  const gone = firsts.map(({ before, after }) => without(shapesOf(before), shapesOf(after)).length);
  const hint = { tray: '#tray' };
  if (!(known.traySize >= 1 && known.traySize <= 8)) {
    throw new GivingUp("the tray's pieces could not be told apart", hint);
  }
  if (!known.keepsSpent && mostly(gone.map((count) => count === 0))) {
    throw new GivingUp('pieces that were played seemed to stay in the tray', hint);
  }
  if (known.refillsEachMove && mostly(gone.map((count) => count > 1))) {
    throw new GivingUp('each move seemed to deal a whole new tray, which no variant allows', hint);
  }
}

/** @type {(game: Game, firstDrop: Drop) => Promise<void>} */
export async function learnAimAndTray(game, firstDrop) {
  const { drops, landings } = await dropMany(game, firstDrop);
  if (drops.length < ENOUGH_DROPS / 2) {
    throw new GivingUp('few pieces landed in the shape in which they were seen', { tray: '#tray' });
  }
  game.known.aim = fitAim(drops);
  if (game.known.aim.some(({ agreeing }) => agreeing < 0.6 * drops.length)) {
    throw new GivingUp('no rule was found for where a piece lands', { gesture: 'clicks' });
  }
  learnTray(game, landings);
  const blocks = landings.flatMap(({ before, after }) =>
    gained(before.board, after.board).map(([row, col]) => after.contrasts[row][col]),
  );
  game.known.faint = Math.min(...blocks) / 3;
  game.known.startsEmpty = landings.every(
    ({ before, isFirst }) => !isFirst || isEmpty(occupied(before.contrasts, game.known.faint)),
  );
}
