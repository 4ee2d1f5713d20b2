// What has been learnt of a page. A run starts the engine several times, and learns only once.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { FIRST_GUESS } from './aim.mjs';

export const knowNothing = () => ({
  /** Of the window, grown until the page does not scroll. */
  height: 0,
  /** The clicks that lead from the start screen to the game. */
  start: /** @type {import('../sight/paint.mjs').Point[]} */ ([]),
  gesture: /** @type {import('../play/gestures.mjs').Gesture} */ ('drag'),
  aim: FIRST_GUESS,
  /** The looks of a new game. */
  fresh: /** @type {import('../sight/view.mjs').Fresh | undefined} */ (undefined),
  /** The keys of squares off the board that never change. */
  furniture: /** @type {string[]} */ ([]),
  /** Around the pieces that could be played. */
  trayArea: /** @type {import('../sight/paint.mjs').Box | undefined} */ (undefined),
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
