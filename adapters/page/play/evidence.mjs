// Screenshots: as a second way of looking at the board, and to show what the engine saw.
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { boardLike, spellBoard } from '../rules.mjs';
import { boundsOf } from '../sight/lattice.mjs';
import { difference, grown } from '../sight/paint.mjs';
import { FULLY } from './game.mjs';
/** @import { Board } from '../rules.mjs' */
/** @import { Colour } from '../sight/paint.mjs' */
/** @import { Game } from './game.mjs' */

/** The colour on screen of the middle of each cell, row by row. @param {Game} game */
export async function cellPixels({
  tab,
  view: {
    lattice: { xs, ys, pitch },
  },
}) {
  const middles = ys.flatMap((y) => xs.map((x) => grown({ x, y, w: 0, h: 0 }, pitch / 5)));
  return tab.call('meanColours', await tab.screenshot(), middles);
}

/**
 * Whether every occupied cell has changed more since the board was empty than any other has.
 * @type {(board: Board, empty: Colour[], now: Colour[]) => boolean}
 */
export function pixelsAgree(board, empty, now) {
  const isFull = board.flat();
  const changes = now.map((colour, i) => difference(colour, empty[i]));
  const mostOfEmpty = Math.max(0, ...changes.filter((_, i) => !isFull[i]));
  const leastOfFull = Math.min(80, ...changes.filter((_, i) => isFull[i]));
  return leastOfFull > mostOfEmpty + 5;
}

/**
 * Saves a screenshot, marked with what was taken for board and tray. It spoils the game.
 * @type {(game: Game, file: string) => Promise<void>}
 */
export async function saveMarkedPicture(game, file) {
  const { tab, known } = game;
  if (!tab.careful) {
    tab.careful = true;
    await game.open(1).finally(() => (tab.careful = false));
  }
  if (known.fresh) {
    const { lattice, board, pieces } = await game.look(FULLY);
    const rows = spellBoard(board).replaceAll('/', '\n');
    const label = `board ${board.length}x${board[0].length}\n${rows}`;
    await tab.call('outline', [
      { ...boundsOf(lattice), label },
      ...pieces.map(({ box, shape }) => {
        const drawn = spellBoard(
          boardLike(board, (row, col) => shape.some((cell) => cell[0] === row && cell[1] === col)),
        );
        return { ...grown(box, 3), label: drawn.replaceAll('.', ' ').replaceAll('/', '\n') };
      }),
    ]);
  }
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, await tab.screenshot(), 'base64');
}
