// Finds the way into a game: the clicks past its start screens, and the gesture that moves a piece.
import { GivingUp } from '../giving-up.mjs';
import { BRIEFLY, FULLY, LONGER } from '../play/game.mjs';
import { GESTURES } from '../play/gestures.mjs';
import { cornerOf, gained, sameShape, shapeOf } from '../rules.mjs';
import { centreOf } from '../sight/paint.mjs';
import { takeAsFresh } from '../sight/view.mjs';
import { START } from '../sight/words.mjs';
/** @import { Game } from '../play/game.mjs' */
/** @import { Cell } from '../rules.mjs' */
/** @import { Point, Text } from '../sight/paint.mjs' */
/** @import { Piece } from '../sight/pieces.mjs' */

const MOST_SCREENS = 14;
const MOST_CLICKS = 4;
const MOST_HEIGHT = 1800;

/**
 * Drops a piece with the pointer over a row and column. Returns the anchor at which it landed.
 * @type {(game: Game, piece: Piece, over: Cell) => Promise<Cell | undefined>}
 */
export async function tryDrop(game, piece, over) {
  const before = game.view.board;
  await game.drop(piece, game.pointAt(over));
  const cells = gained(before, (await game.look(LONGER)).board);
  if (cells.length === 0) return undefined;
  game.countMove();
  return sameShape(shapeOf(cells), piece.shape) ? cornerOf(cells) : undefined;
}

/**
 * Whether some piece can be placed. Leaves the gesture and a first aim in what is known.
 * @param {Game} game
 */
async function tryGestures(game) {
  const { known, hints } = game;
  const { board, pieces } = game.view;
  const [row, col] = [(board.length - 1) / 2 - 0.3, (board[0].length - 1) / 2 - 0.3];
  /**
   * A lone square is often a button, and a long piece may not fit where it is dropped.
   * @param {Piece} piece
   */
  const rank = ({ shape }) => (shape.length === 1 ? 10 : shape.length);
  for (const gesture of hints.gesture ? [hints.gesture] : GESTURES) {
    known.gesture = gesture;
    for (const piece of [...pieces].sort((a, b) => rank(a) - rank(b)).slice(0, 4)) {
      for (const over of /** @type {Cell[]} */ ([
        [row, col],
        [row + 2, col],
      ])) {
        const at = await tryDrop(game, piece, over);
        if (at)
          return {
            ...game.holdOf(piece),
            offset: /** @type {Cell} */ ([over[0] - at[0], over[1] - at[1]]),
          };
      }
    }
  }
  return undefined;
}

/** @type {(controls: Text[]) => {point: Point, promise: number}[]} */
const rankControls = (controls) =>
  controls
    .sort((a, b) => b.w * b.h - a.w * a.h)
    .map((control, place) => ({
      point: centreOf(control),
      promise:
        4 * Number(START.test(control.text)) +
        2 * Number(START.test(control.name)) -
        Number(control.text.length > 60) * 3 -
        place / 4,
    }));

/** @param {Game} game */
async function followHintedStart(game) {
  await game.open(1);
  for (const place of game.hints.start ?? []) {
    const [target] =
      typeof place === 'string'
        ? await game.tab.call('select', place)
        : [{ x: place[0], y: place[1], w: 0, h: 0 }];
    if (!target) throw new GivingUp(`nothing visible matches ${JSON.stringify(place)} of "start"`);
    game.known.start.push(centreOf(target));
    await game.press(centreOf(target));
  }
}

/** Opens the page with a window tall enough for all of it. @param {Game} game */
async function openWhole(game) {
  await game.open(1);
  const height = await game.tab.call('pageHeight');
  if (height <= game.tab.size.height + 60 || game.known.height || game.known.start.length) return;
  game.known.height = Math.min(height + 250, MOST_HEIGHT); // A tray grows with its pieces.
  await game.open(1);
}

/**
 * Searches the page's screens, the most promising first, for one on which a piece can be placed.
 * @param {Game} game
 * @returns {Promise<import('./aim.mjs').Drop>} That first drop.
 */
export async function findWayIn(game) {
  const { known, hints, tab } = game;
  if (hints.start) {
    await openWhole(game);
    await followHintedStart(game);
  }
  const routes = [{ clicks: known.start, promise: 0 }];
  const seen = new Set();
  let nearest = { start: known.start, fresh: known.fresh, pieces: 0 };
  for (let tried = 0; tried < MOST_SCREENS && routes.length > 0; tried++) {
    const [{ clicks, promise }] = routes.sort((a, b) => b.promise - a.promise).splice(0, 1);
    known.start = clicks;
    await openWhole(game);
    const scene = await game.scene(FULLY);
    const controls = await tab.call('listControls');
    known.fresh = takeAsFresh(scene, hints);
    const screen = String([known.fresh?.layers, ...controls.map(({ text }) => text)]);
    if (seen.has(screen)) continue;
    seen.add(screen);
    if (known.fresh) {
      await tab.call('beginPlay');
      const { pieces } = await game.look(BRIEFLY);
      const drop = await tryGestures(game);
      if (drop) return drop;
      if (!nearest.fresh || pieces.length > nearest.pieces) {
        nearest = { start: clicks, fresh: known.fresh, pieces: pieces.length };
      }
    }
    if (hints.start || clicks.length === MOST_CLICKS) continue;
    // A canvas has no controls to list, but its buttons are nearly always down the middle.
    const middle = [0.5, 0.6, 0.7, 0.8].map((down) => ({
      point: { x: tab.size.width / 2, y: tab.size.height * down },
      promise: -2 * down,
    }));
    for (const control of [...rankControls(controls), ...middle]) {
      const worth = Math.min(promise, 0) + control.promise - clicks.length / 2;
      routes.push({ clicks: [...clicks, control.point], promise: worth });
    }
  }
  Object.assign(known, { start: nearest.start, fresh: nearest.fresh });
  if (!nearest.fresh) {
    throw new GivingUp('no board was found', { start: ['#play'], board: '#board', rules: '8x8' });
  }
  throw nearest.pieces === 0
    ? new GivingUp('a board was found, but no pieces beside it', { start: ['#play'] })
    : new GivingUp('no piece could be moved to the board', { start: ['#play'], tray: '#tray' });
}
