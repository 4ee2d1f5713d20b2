// The engine owns a page's randomness and its clock. So if the same moves from the same seed bring
// another tray or score, that is the engine's doing, or the work of a bonus for speed.
import { Doubt } from './doubts.mjs';

/** @typedef {{outcome?: string, next: Map<string, Turn>}} Turn */

export class History {
  /** @type {Turn} */
  #start = { next: new Map() };
  #now = this.#start;

  rewind() {
    this.#now = this.#start;
  }

  /** @param {unknown} event @param {unknown} [outcome] Throws if it had another outcome before. */
  add(event, outcome) {
    const key = JSON.stringify(event);
    /** @type {Turn} */
    const turn = this.#now.next.get(key) ?? { next: new Map() };
    this.#now.next.set(key, turn);
    this.#now = turn;
    if (outcome === undefined) return;
    turn.outcome ??= JSON.stringify(outcome);
    if (turn.outcome !== JSON.stringify(outcome)) throw new Doubt('the game did not repeat itself');
  }
}
