// What has been learnt of a page. A run starts the engine several times, and learns only once.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { FIRST_GUESS } from './aim.mjs';

export const knowNothing = () => ({
  /** Its size, if it had to grow so that the page does not scroll. */
  window: /** @type {{width: number, height: number} | undefined} */ (undefined),
  /** The clicks that lead from the start screen to the game. */
  start: /** @type {import('../sight/paint.mjs').Point[]} */ ([]),
  gesture: /** @type {import('../play/gestures.mjs').Gesture} */ ('drag'),
  lingers: 0,
  aim: FIRST_GUESS,
  /** For each shape that the aim does not suit, how many rows and columns it is off by. */
  slips: /** @type {Record<string, number[]>} */ ({}),
  /** A cell that differs from an empty one by no more than this is only tinted. */
  faint: 0,
  /** The looks of a new game. */
  fresh: /** @type {import('../sight/view.mjs').Fresh | undefined} */ (undefined),
  /** The keys of squares off the board that never change. */
  furniture: /** @type {string[]} */ ([]),
  /** Around the pieces that could be played. */
  trayArea: /** @type {import('../sight/paint.mjs').Box | undefined} */ (undefined),
  /** A larger square off the board is a slot or a button, and no cell of a piece. */
  largestCell: /** @type {number | undefined} */ (undefined),
  traySize: 3,
  refillsEachMove: false,
  /** Whether a spent piece stays in the tray, dimmed. */
  keepsSpent: false,
  startsEmpty: true,
  boxes: false,
  scoreLabel: '',
  stores: /** @type {import('../inside/arrays.mjs').Store[]} */ ([]),
  canArrange: false,
  snaps: false,
  canCancel: false,
  restores: false,
  /** Whether the game was seen to end; and to end although a turned piece would have fitted. */
  ends: false,
  endsWithoutTurning: false,
  /** The labels of controls that were seen to start a new game. */
  restarts: /** @type {string[]} */ ([]),
  /** The shapes that have landed just as they were read and aimed. */
  proven: /** @type {string[]} */ ([]),
  /** Whether a legal move has landed elsewhere since the aim was learnt. */
  hasMissed: false,
  hasHung: false,
  /** How long learning took. */
  seconds: 0,
  notes: /** @type {string[]} */ ([]),
});

/** @typedef {ReturnType<typeof knowNothing>} Knowledge */

/** @type {(file: string, run: string, known: Knowledge) => void} */
export function remember(file, run, known) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, JSON.stringify({ run, known }));
  renameSync(`${file}.${process.pid}`, file);
}

/** @type {(file: string, run: string) => Knowledge | undefined} */
export function recall(file, run) {
  try {
    const saved = JSON.parse(readFileSync(file, 'utf8'));
    return saved.run === run ? saved.known : undefined;
  } catch {
    return undefined; // It is learnt again.
  }
}
