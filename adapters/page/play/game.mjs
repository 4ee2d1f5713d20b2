// One game in the page: opens it, looks at it, and moves its pieces.
import { GivingUp } from '../giving-up.mjs';
import { offsetFor } from '../learn/aim.mjs';
import { isEmpty, sameShape, spellShape } from '../rules.mjs';
import { boundsOf } from '../sight/lattice.mjs';
import { centreOf } from '../sight/paint.mjs';
import { isDimmed } from '../sight/pieces.mjs';
import { readView, takeAsFresh } from '../sight/view.mjs';
import { isLegal, landingsOf } from './doubts.mjs';
import { carry, click, letGo, pickUp, rest } from './gestures.mjs';
/** @import { Tab } from '../browser/tab.mjs' */
/** @import { Hints } from '../hints.mjs' */
/** @import { Knowledge } from '../learn/knowledge.mjs' */
/** @import { Cell, Shape } from '../rules.mjs' */
/** @import { Point } from '../sight/paint.mjs' */
/** @import { Piece } from '../sight/pieces.mjs' */
/** @import { View } from '../sight/view.mjs' */

/** How many frames to wait for the page to come to rest. */
export const [BRIEFLY, LONGER, FULLY] = [6, 24, 120];

/**
 * Whether a call was answered. A click may open another page, and the answer is then lost.
 * @param {Promise<unknown>} call
 */
const unlessLeft = (call) =>
  call.then(
    () => true,
    (error) => {
      if (error instanceof GivingUp) throw error;
      return false;
    },
  );

export class Game {
  view = /** @type {View} */ (/** @type {unknown} */ (undefined));
  /** @type {import('../sight/lattice.mjs').Lattice | undefined} */
  #lattice;
  #seed = 0;
  #turn = 0;
  /** The pieces that have been picked up, as they looked then. @type {Piece[]} */
  #handled = [];
  #isHolding = false;

  /** @param {Tab} tab @param {Hints} hints @param {Knowledge} known */
  constructor(tab, hints, known) {
    this.tab = tab;
    this.hints = hints;
    this.known = known;
  }

  get shapes() {
    return this.view.pieces.map(({ shape }) => shape);
  }

  get moves() {
    return this.#turn;
  }

  /** @param {Shape} shape */
  pieceOf(shape) {
    return this.view.pieces.find((piece) => sameShape(piece.shape, shape));
  }

  /** @param {number} frames */
  scene(frames) {
    const { board, tray, score, over } = this.hints;
    const selectors = Object.entries({ board, tray, score, over }).filter(
      ([, hint]) => typeof hint === 'string',
    );
    return this.tab.call('look', frames, /** @type {any} */ (Object.fromEntries(selectors)));
  }

  /** @param {number} frames */
  async look(frames) {
    const view = readView(await this.scene(frames), this.hints, this.known, this.#lattice);
    this.#lattice = view.lattice;
    if (this.known.keepsSpent && frames > 0 && !this.#isHolding) {
      this.#handled = this.#handled.filter((old) => view.pieces.some((now) => isDimmed(old, now)));
      view.pieces = view.pieces.filter((now) => !this.#handled.some((old) => isDimmed(old, now)));
    }
    return (this.view = view);
  }

  /**
   * Waits ever longer, until the view is as expected. Returns whether it came to be.
   * @param {(view: View) => boolean} isExpected
   */
  async waitFor(isExpected) {
    for (const frames of this.tab.careful ? [FULLY] : [BRIEFLY, LONGER, FULLY]) {
      if (isExpected(await this.look(frames))) return true;
    }
    return false;
  }

  /** Lets the page load what it wants and run its timers. */
  async #comeToRest() {
    for (let round = 0; round < 8; round++) {
      await this.tab.finishLoading();
      await this.tab.makeFrame();
      const hasSettled = await unlessLeft(this.tab.call('settle', LONGER));
      if (hasSettled && !(await this.tab.finishLoading())) return;
    }
  }

  /** @param {Point} point */
  async press(point) {
    await this.tab.call('fillInNames');
    await unlessLeft(this.tab.perform([...click(point), ...rest()], 0));
    await unlessLeft(this.tab.call('yieldToPage')); // The click must precede the frame.
    await this.#comeToRest();
  }

  /**
   * Loads the page and makes the clicks that start a game.
   * @type {(seed: number, keepsStorage?: boolean) => Promise<void>}
   */
  async open(seed, keepsStorage = false) {
    if (!keepsStorage) [this.#seed, this.#turn, this.#handled] = [seed, 0, []];
    [this.#lattice, this.#isHolding] = [undefined, false];
    if (this.known.window) this.tab.size = this.known.window;
    await this.tab.open(seed, keepsStorage);
    await this.#comeToRest();
    if (this.hints.setup) {
      await this.tab.evaluate(this.hints.setup).catch((error) => {
        throw new GivingUp(`the hint "setup" failed: ${error.message.split('\n')[0]}`);
      });
      await this.#comeToRest();
    }
    for (const point of this.known.start) await this.press(point);
  }

  /**
   * Opens a game whose looks are known, and waits for its tray.
   * @type {(seed: number, keepsStorage?: boolean) => Promise<View>}
   */
  async begin(seed, keepsStorage = false) {
    const { known } = this;
    await this.open(seed, keepsStorage);
    await this.tab.call('beginPlay');
    await this.look(0);
    // Cells may be an opening flourish, or else this game has other colours than the last.
    if (this.view.pieces.length < known.traySize || !isEmpty(this.view.board)) {
      const { scene } = await this.look(FULLY);
      if (!keepsStorage) known.fresh = takeAsFresh(scene, this.hints) ?? known.fresh;
      await this.look(0);
    }
    return this.view;
  }

  reopen() {
    // Another seed, or a tray dealt anew would look restored.
    return this.begin(this.#seed + 1, true);
  }

  /** Presses one of the controls, if it is there. @param {(label: string) => boolean} isWanted */
  async pressControl(isWanted) {
    const control = (await this.tab.call('listControls')).find(({ name, text }) =>
      isWanted(`${name}: ${text}`),
    );
    if (!control) return undefined;
    await this.tab.call('forget');
    await this.#act([...click(centreOf(control)), ...rest()]);
    await this.look(FULLY);
    return `${control.name}: ${control.text}`;
  }

  /** @param {Piece} piece */
  holdOf({ shape, handle, pitch }) {
    return { shape, handle, scale: pitch / this.view.lattice.pitch };
  }

  /** The pixel at a row and column, which may be fractions or off the board. @param {Cell} cell */
  pointAt([row, col]) {
    const { xs, ys } = this.view.lattice;
    const { width, height } = this.tab.size;
    /** @type {(centres: number[], index: number, limit: number) => number} */
    const along = (centres, index, limit) => {
      const nearest = Math.max(0, Math.min(centres.length - 1, Math.round(index)));
      const step = (centres[centres.length - 1] - centres[0]) / (centres.length - 1);
      return Math.max(1, Math.min(limit - 3, centres[nearest] + (index - nearest) * step));
    };
    return { x: along(xs, col, width), y: along(ys, row, height) };
  }

  /**
   * Where the pointer goes for a piece to land at an anchor.
   * @type {(piece: Piece, at: Cell) => Point}
   */
  aimAt(piece, [row, col]) {
    const [down, across] = offsetFor(this.known.aim, this.holdOf(piece));
    const [slipDown, slipAcross] = this.known.slips[spellShape(piece.shape)] ?? [0, 0];
    return this.pointAt([row + down - slipDown, col + across - slipAcross]);
  }

  /**
   * Corrects the aim for a shape that has landed elsewhere.
   * @param {import('./doubts.mjs').Move} move
   */
  noteMiss(move) {
    if (!isLegal(move)) return;
    const { known } = this;
    const [landing] = landingsOf(move, this.view.board, known);
    const name = spellShape(move.shape);
    known.hasMissed = true;
    // Half a cell at a time, since an aim that is only just off would overshoot by a whole one.
    known.slips[name] = landing.map(
      (at, axis) => (known.slips[name]?.[axis] ?? 0) + Math.sign(at - move.at[axis]) / 2,
    );
  }

  /** @param {import('./gestures.mjs').Step[]} steps */
  #act(steps) {
    return this.tab.perform(steps, this.#turn + 1);
  }

  /** @type {(piece: Piece, to: Point) => Promise<void>} */
  hold(piece, to) {
    this.#handled.push(piece);
    this.#isHolding = true;
    return this.#act([...pickUp(this.known, piece.grip), ...carry(this.known, to)]);
  }

  /** @param {Point} to */
  carry(to) {
    return this.#act(carry(this.known, to));
  }

  /** @param {Point} at */
  release(at) {
    this.#isHolding = false;
    return this.#act([...carry(this.known, at), ...letGo(this.known, at), ...rest()]);
  }

  /**
   * Lets a piece go near where it was picked up: not quite there, or it would be a tap. A piece
   * that was chosen by a click is put back by another.
   * @param {Piece} piece
   */
  putBack({ grip }) {
    if (this.known.gesture === 'clicks') return this.#act([...click(grip), ...rest()]);
    const { x, y } = centreOf(boundsOf(this.view.lattice));
    const outwards = 20 / Math.hypot(grip.x - x, grip.y - y);
    return this.release({
      x: grip.x + (grip.x - x) * outwards,
      y: grip.y + (grip.y - y) * outwards,
    });
  }

  /** @type {(piece: Piece, to: Point, wait?: number) => Promise<void>} */
  drop(piece, to, wait = 0) {
    this.#handled.push(piece);
    return this.#act([
      ...pickUp(this.known, piece.grip),
      ...carry(this.known, to),
      ...letGo(this.known, to),
      ...rest(wait),
    ]);
  }

  /** What is dealt depends on the seed and on how many moves were accepted, and on nothing else. */
  countMove() {
    this.#turn++;
  }
}
