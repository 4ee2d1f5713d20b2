// From a scene to the state of the game: board, tray, score, and whether it has ended.
import { cellColours, contrasts, countLayers, emptyColours, occupied } from './board.mjs';
import { boundsOf, divided, findLattice } from './lattice.mjs';
import { boxAround, centreOf, contains, grown } from './paint.mjs';
import { findPieces } from './pieces.mjs';
import { GAME_OVER, labelOf, numberIn } from './words.mjs';
/** @import { Hints } from '../hints.mjs' */
/** @import { Knowledge } from '../learn/knowledge.mjs' */
/** @import { Board } from '../rules.mjs' */
/** @import { Lattice } from './lattice.mjs' */
/** @import { Box, Colour, Scene } from './paint.mjs' */
/** @import { Piece } from './pieces.mjs' */

/** @typedef {{lattice: Lattice, empties: Colour[], layers: number, labels: string[]}} Fresh */
/**
 * @typedef {object} View
 * @property {Scene} scene
 * @property {Lattice} lattice
 * @property {number[][]} contrasts How far each cell is from looking empty.
 * @property {Board} board
 * @property {Board} marked With the cells that are only tinted, as by a preview.
 * @property {Piece[]} pieces Those in the tray.
 * @property {number | undefined} score
 * @property {boolean} saysOver
 * @property {boolean} isCovered Whether a dialog, or anything like one, has come up.
 * @property {boolean} hasSpecials Whether a cell bears a sign, as bombs and gems do.
 */

/** @type {(scene: Scene, hints: Hints, name: 'board' | 'tray') => Box | undefined} */
function hintedBox(scene, hints, name) {
  const hint = hints[name];
  if (Array.isArray(hint)) return { x: hint[0], y: hint[1], w: hint[2], h: hint[3] };
  return scene.selected[name]?.length ? boxAround(scene.selected[name]) : undefined;
}

/** @type {(scene: Scene, hints: Hints, last?: Lattice) => Lattice | undefined} */
function locateBoard(scene, hints, last) {
  const area = hintedBox(scene, hints, 'board');
  if (!area) return hints.board ? undefined : findLattice(scene.paints, last);
  const found = findLattice(
    scene.paints.filter((paint) => contains(area, centreOf(paint))),
    last,
  );
  const [rows, cols] = hints.rules?.split(/\D/).map(Number) ?? [];
  const isAsHinted = !rows || (found?.ys.length === rows && found.xs.length === cols);
  return isAsHinted ? found : divided(area, rows, cols);
}

/**
 * Takes a scene for a new game, if it has a board.
 * @type {(scene: Scene, hints: Hints) => Fresh | undefined}
 */
export function takeAsFresh(scene, hints) {
  const lattice = locateBoard(scene, hints);
  return (
    lattice && {
      lattice,
      empties: emptyColours(cellColours(scene.paints, lattice)),
      layers: countLayers(scene.paints, lattice),
      labels: scene.texts.map(labelOf),
    }
  );
}

/**
 * A lone square with a letter on it is a key or an icon.
 * @type {(piece: Piece, scene: Scene) => boolean}
 */
const isKey = ({ shape, box }, { texts }) =>
  shape.length === 1 &&
  texts.some(
    (text) => /\p{L}/u.test(text.text) && text.w < 1.3 * box.w && contains(box, centreOf(text)),
  );

/** @type {(scene: Scene, hints: Hints, known: Knowledge, last?: Lattice) => View} */
export function readView(scene, hints, known, last) {
  const fresh = /** @type {Fresh} */ (known.fresh);
  const lattice = locateBoard(scene, hints, last ?? fresh.lattice) ?? last ?? fresh.lattice;
  const cells = contrasts(cellColours(scene.paints, lattice), fresh.empties);
  const found = findPieces(scene.paints, lattice, known);
  const area = hintedBox(scene, hints, 'tray') ?? known.trayArea;
  const pieces = found
    .filter(({ box }) => !area || contains(area, centreOf(box)))
    .filter((piece) => !isKey(piece, scene));
  const news = scene.texts.filter((text) => !fresh.labels.includes(labelOf(text)));
  const score =
    scene.selected.score?.[0] ?? scene.texts.find((text) => labelOf(text) === known.scoreLabel);
  const playArea = [boundsOf(lattice), ...pieces.map(({ box }) => grown(box, 2))];
  return {
    scene,
    lattice,
    contrasts: cells,
    board: occupied(cells, known.faint),
    marked: occupied(cells, 0),
    pieces,
    score: score && numberIn(score),
    saysOver: hints.over
      ? scene.selected.over.length > 0
      : [...news.map(labelOf), ...scene.dialogs].some((text) => GAME_OVER.test(text)),
    isCovered:
      countLayers(scene.paints, lattice) > fresh.layers ||
      scene.dialogs.length > 0 ||
      scene.hasLeft,
    hasSpecials: scene.texts.some(
      (text) =>
        /^[^+].?$/u.test(text.text) && // Points that float up are no sign.
        text.w < 1.3 * lattice.pitch &&
        playArea.some((box) => contains(box, centreOf(text))),
    ),
  };
}
