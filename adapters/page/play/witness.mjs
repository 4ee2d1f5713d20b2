// Second looks at what seems a fault. Each throws unless the game alone is to blame.
import { GivingUp } from '../giving-up.mjs';
import { isEmpty, sameBoard, spellShape } from '../rules.mjs';
import { Doubt } from './doubts.mjs';
import { cellPixels, pixelsAgree } from './evidence.mjs';
/** @import { Board, Shape } from '../rules.mjs' */
/** @import { Colour } from '../sight/paint.mjs' */
/** @import { Game } from './game.mjs' */

export class Witness {
  /** @type {Colour[]} */
  #emptyPixels = [];
  #hasSeenSpecials = false;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** Takes in how a new game looks. */
  async begin() {
    const { game } = this;
    this.#hasSeenSpecials = false;
    this.#emptyPixels = game.tab.careful && isEmpty(game.view.board) ? await cellPixels(game) : [];
  }

  watch() {
    const { hasSpecials, saysOver, isCovered } = this.game.view;
    this.#hasSeenSpecials ||= hasSpecials && !saysOver && !isCovered; // Dialogs have signs too.
  }

  requirePlainCells() {
    if (this.#hasSeenSpecials) throw new Doubt('special cells have been in play');
  }

  requireClearView() {
    const { saysOver, isCovered } = this.game.view;
    if (saysOver || isCovered) throw new Doubt('the board is behind a dialog');
  }

  /** A careful run repeats moves that have passed this test. @param {Shape[]} shapes */
  requireProven(shapes) {
    const { tab, known } = this.game;
    if (!tab.careful && !shapes.every((shape) => known.proven.includes(spellShape(shape)))) {
      throw new Doubt('no piece of this shape has yet landed as it was read');
    }
  }

  /** Compares a board with the page's own, and with a screenshot. @param {Board} board */
  async requireBoard(board) {
    const { game } = this;
    const { tab, known, view } = game;
    if (known.stores.length > 0 && !(await tab.callWithArrays('holdsBoard', known.stores, board))) {
      throw new Doubt("the page's own board is not the one that was read");
    }
    const isInSight = !view.saysOver && sameBoard(board, view.board);
    if (this.#emptyPixels.length === 0 || !isInSight) return;
    if (!pixelsAgree(board, this.#emptyPixels, await cellPixels(game))) {
      throw new GivingUp('a move seemed to break the rules, but a screenshot shows another board', {
        board: '#board',
      });
    }
  }
}
