// Learns a page by playing it, and says what it could not learn.
import {
  learnArranging,
  learnCancelling,
  learnRestart,
  learnSaving,
  learnSnapping,
} from './habits.mjs';
import { findWayIn } from './start.mjs';
import { learnAimAndTray } from './tray.mjs';
import { learnBoxes, learnClearing, learnEnding } from './trials.mjs';
/** @import { Game } from '../play/game.mjs' */

/** In order: each needs those before it. A restart is tried at game over, and then in play. */
const LESSONS = [
  learnBoxes,
  learnClearing,
  learnEnding,
  learnRestart,
  learnArranging,
  learnSnapping,
  learnCancelling,
  learnSaving,
  learnRestart,
];

/** @param {Game} game */
export async function learn(game) {
  const { known, hints } = game;
  const began = Date.now();
  await learnAimAndTray(game, await findWayIn(game));
  for (const lesson of LESSONS) await lesson(game);
  known.seconds = Math.round((Date.now() - began) / 1000);
  known.notes = Object.entries({
    'The game was never seen to end, so a missing game over is not checked (hint: "over").':
      !known.ends,
    'No steady score was found, so it is not checked (hint: "score").':
      !known.scoreLabel && !hints.score,
    "The page's own board could not be written, so rare positions are reached only by play.":
      !known.canArrange,
  })
    .filter(([, applies]) => applies)
    .map(([note]) => note);
}
