// Finds the way into a game: the clicks past its start screens, and the gesture that moves a piece.
import { GivingUp } from '../giving-up.mjs';
import { BRIEFLY, FULLY, LONGER } from '../play/game.mjs';
import { GESTURES, LINGERS } from '../play/gestures.mjs';
import { cornerOf, gained, sameShape, shapeOf } from '../rules.mjs';
import { centreOf, contains } from '../sight/paint.mjs';
import { takeAsFresh } from '../sight/view.mjs';
import { START } from '../sight/words.mjs';
/** @import { Game } from '../play/game.mjs' */
/** @import { Cell } from '../rules.mjs' */
/** @import { Paint, Point, Text } from '../sight/paint.mjs' */
/** @import { Piece } from '../sight/pieces.mjs' */

const MOST_SCREENS = 24;
const MOST_SECONDS = 30;
const MOST_CLICKS = 5;
const MOST_PIXELS = 1800;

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
 * Makes a drop again as the first act of a new game.
 * @type {(game: Game, piece: Piece, over: Cell) => Promise<Cell | undefined>}
 */
async function repeatDrop(game, piece, over) {
  await game.open(1);
  await game.tab.call('beginPlay');
  await game.look(FULLY);
  return tryDrop(game, piece, over);
}

/**
 * Finds a drop that places a piece, and leaves its gesture in what is known.
 * @param {Game} game
 */
async function findDrop(game) {
  const { known, hints } = game;
  const { board } = game.view;
  const [row, col] = [(board.length - 1) / 2 - 0.3, (board[0].length - 1) / 2 - 0.3];
  /**
   * A lone square is often a button, and a long piece may not fit where it is dropped.
   * @param {Piece} piece
   */
  const rank = ({ shape }) => (shape.length === 1 ? 10 : shape.length);
  for (const gesture of hints.gesture ? [hints.gesture] : GESTURES) {
    Object.assign(known, { gesture, lingers: LINGERS.at(-1) });
    for (let tries = 0; tries < 8; tries++) {
      // Looked for each time, since a try may change the tray.
      const piece = [...game.view.pieces].sort((a, b) => rank(a) - rank(b))[tries >> 1];
      const over = /** @type {Cell} */ ([row + 2 * (tries % 2), col]);
      const at = piece && (await tryDrop(game, piece, over));
      if (at) return { piece, over, at };
    }
  }
  return undefined;
}

/**
 * The first drop of a game, if this screen is one.
 * @type {(game: Game) => Promise<import('./aim.mjs').Drop | undefined>}
 */
async function tryPlaying(game) {
  const found = await findDrop(game);
  if (!found) return undefined;
  const { piece, over, at } = found;
  for (const lingers of LINGERS) {
    game.known.lingers = lingers;
    if (String(await repeatDrop(game, piece, over)) === String(at)) {
      return { ...game.holdOf(piece), offset: [over[0] - at[0], over[1] - at[1]] };
    }
  }
  return undefined; // An earlier try must have closed a dialog, or chosen the piece.
}

/**
 * What might be pressed on a screen, and how likely each is to lead to the game.
 * @param {Text[]} controls
 * @param {Paint[]} paints
 * @param {{width: number, height: number}} size
 * @returns {{point: Point, promise: number}[]}
 */
export function rankPresses(controls, paints, { width, height }) {
  const named = [...controls]
    .sort((a, b) => b.w * b.h - a.w * a.h)
    .map((control, place) => ({
      point: centreOf(control),
      promise:
        4 * Number(START.test(control.text)) +
        2 * Number(START.test(control.name)) -
        3 * Number(control.text.length > 60) -
        place / 4,
    }));
  // A button on a canvas may be only a picture, and a screen may want a tap anywhere.
  const pictures = paints
    .filter(({ w, h, colour }) => colour[3] > 200 && h > 40 && h < 200 && w > 1.3 * h && w < 500)
    .filter((paint) => !named.some(({ point }) => contains(paint, point)))
    .map((paint, place) => ({ point: centreOf(paint), promise: -0.9 - place / 8 }));
  const anywhere = [0.5, 0.6, 0.7, 0.8, 0.95].map((down) => ({
    point: { x: width / 2, y: height * down },
    promise: -2 * down,
  }));
  return [...named, ...pictures, ...anywhere];
}

/** @param {Game} game */
async function followHintedStart(game) {
  await game.open(1);
  while (await growWindow(game)) await game.open(1);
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

/** Grows the window if the page scrolls. Returns whether it did. @param {Game} game */
async function growWindow({ known, hints, tab }) {
  if (known.start.length > 0 && hints.start?.some(Array.isArray)) return false; // They would move.
  const page = await tab.call('pageSize');
  const [width, height] = /** @type {const} */ (['width', 'height']).map((side) =>
    // With room to spare, since a tray grows with its pieces.
    page[side] > tab.size[side] + 60 ? Math.min(page[side] + 250, MOST_PIXELS) : tab.size[side],
  );
  if (width === tab.size.width && height === tab.size.height) return false;
  known.window = { width, height };
  return true;
}

/**
 * Searches the page's screens, the most promising first, for one on which a piece can be placed.
 * @param {Game} game
 * @returns {Promise<import('./aim.mjs').Drop>} That first drop.
 */
export async function findWayIn(game) {
  const { known, hints, tab } = game;
  known.start = [];
  if (hints.start) await followHintedStart(game);
  const deadline = Date.now() + 1000 * MOST_SECONDS;
  const routes = [{ clicks: known.start, promise: 0 }];
  const seen = new Set();
  let nearest = { start: known.start, fresh: known.fresh, pieces: 0 };
  for (let tried = 0; tried < MOST_SCREENS && routes.length > 0 && Date.now() < deadline; tried++) {
    const [{ clicks, promise }] = routes.sort((a, b) => b.promise - a.promise).splice(0, 1);
    known.start = clicks;
    await game.open(1);
    const scene = await game.scene(FULLY);
    if (await growWindow(game)) return findWayIn(game);
    const controls = await tab.call('listControls');
    known.fresh = takeAsFresh(scene, hints);
    const screen = String([known.fresh?.layers, ...controls.map(({ text }) => text)]);
    if (seen.has(screen)) continue;
    seen.add(screen);
    if (known.fresh) {
      await tab.call('beginPlay');
      const { pieces } = await game.look(BRIEFLY);
      const drop = await tryPlaying(game);
      if (drop) return drop;
      if (!nearest.fresh || pieces.length > nearest.pieces) {
        nearest = { start: clicks, fresh: known.fresh, pieces: pieces.length };
      }
    }
    if (hints.start || clicks.length === MOST_CLICKS) continue;
    for (const control of rankPresses(controls, scene.paints, tab.size)) {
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
