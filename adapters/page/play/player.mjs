// Carries out the harness's requests in the page. It reports what it sees, unless it has a doubt.
import {
  cornerOf,
  fits,
  gained,
  isEmpty,
  isStuck,
  placed,
  played,
  sameBoard,
  sameShape,
  shapeOf,
  spellShape,
  turnsOf,
  withCells,
  without,
} from '../rules.mjs';
import { boundsOf } from '../sight/lattice.mjs';
import { contains, grown } from '../sight/paint.mjs';
import {
  Doubt,
  MISSED,
  doubtAbout,
  hasRoomToSpare,
  isByTheRules,
  isLegal,
  refills,
  samePosition,
} from './doubts.mjs';
import { BRIEFLY, FULLY } from './game.mjs';
import { History } from './history.mjs';
import { Witness } from './witness.mjs';
/** @import { Board, Cell, Shape } from '../rules.mjs' */
/** @import { Piece } from '../sight/pieces.mjs' */
/** @import { Move, Position } from './doubts.mjs' */
/** @import { Game } from './game.mjs' */

/** @typedef {{answer: 'ok' | 'yes' | 'no', shows?: Board}} Answer */

/** The pause after a hurried move, in milliseconds: about the least that a hand needs. */
const HASTE = 120;
/** Before a refusal is believed, the pointer tries these other spots in the cell. @type {Cell[]} */
const NUDGES = [
  [0, 0],
  [-0.3, -0.3],
  [0.3, 0.3],
  [-0.3, 0.3],
  [0.3, -0.3],
];
/** @type {Cell} */
const OFF_THE_BOARD = [-99, -99];

export class Player {
  /** @type {Position} */
  position = { board: [], shapes: [] };
  /**
   * What the page still shows, if it has not drawn the arranged board.
   * @type {Board | undefined}
   */
  #undrawn;
  /** @type {Board[]} */
  #arranged = [];
  /** @type {Move | undefined} */
  #hurried;
  /** @type {{piece: Piece, move: Move} | undefined} */
  #held;
  /** @type {{piece: Piece, move: Move} | undefined} */
  #dropped;
  /** The board of the last move, before its clear. @type {Board} */
  #uncleared = [];
  #history = new History();
  #witness;
  /** After a doubt or an error, only a reload is to be trusted. */
  isAbandoned = true;

  /** @param {Game} game @param {() => void} onLearning Called when more is known. */
  constructor(game, onLearning) {
    this.game = game;
    this.known = game.known;
    this.onLearning = onLearning;
    this.#witness = new Witness(game);
  }

  /** @returns {Position} */
  #seen() {
    const {
      view: { board },
      shapes,
    } = this.game;
    return { board, shapes };
  }

  /** As `#seen`, but a page that has not drawn since it was arranged still has that board. */
  #seenOrArranged() {
    const seen = this.#seen();
    const isUndrawn =
      this.#undrawn && samePosition(seen, { ...this.position, board: this.#undrawn });
    return isUndrawn ? this.position : seen;
  }

  /** @type {(shape: Shape, at: Cell) => {piece: Piece, move: Move}} */
  #prepare(shape, at) {
    const { game } = this;
    const piece = game.pieceOf(shape);
    if (!piece) throw new Doubt('that piece is not in sight');
    const { x, y, w, h } = grown(piece.box, piece.pitch / 2);
    if (x < 0 || y < 0 || x + w > game.tab.size.width || y + h > game.tab.size.height) {
      throw new Doubt('the window may cut off some of the piece');
    }
    if (
      this.known.gesture === 'clicks' &&
      !contains(boundsOf(game.view.lattice), game.aimAt(piece, at))
    ) {
      throw new Doubt('a click off the board is no move');
    }
    this.#witness.watch();
    this.#dropped = undefined;
    return { piece, move: { before: this.position, shape, at } };
  }

  /** @param {Move} move */
  #waitForResult(move) {
    return this.game.waitFor(
      () =>
        isByTheRules(move, this.#seen(), this.known) ||
        (!isLegal(move) && samePosition(move.before, this.#seenOrArranged())),
    );
  }

  /**
   * Throws unless the game alone is to blame for how a move went.
   * @type {(piece: Piece, move: Move, after: Position) => Promise<void>}
   */
  async #requireBlame(piece, move, after) {
    const { game, known } = this;
    this.#witness.requireClearView();
    this.#witness.requirePlainCells();
    if (known.gesture === 'clicks' && !isLegal(move) && sameBoard(move.before.board, after.board)) {
      throw new Doubt('the piece may still be in the hand');
    }
    const isAimedOff = !contains(boundsOf(game.view.lattice), game.aimAt(piece, move.at));
    const doubt = doubtAbout(move, after, known, { isHurried: Boolean(this.#hurried), isAimedOff });
    if (doubt === MISSED && !this.#hurried) {
      game.noteMiss(move);
      this.onLearning();
    }
    if (doubt) throw new Doubt(doubt);
    this.#witness.requireProven([move.shape, ...(this.#hurried ? [this.#hurried.shape] : [])]);
    if (samePosition(move.before, after)) {
      // A page may lock the pieces that did not fit when it last looked.
      const wasLocked = this.#undrawn && isStuck(this.#undrawn, [move.shape]);
      if (known.hasMissed || wasLocked) throw new Doubt('a refusal may be a miss');
    }
    await this.#witness.requireBoard(after.board);
  }

  /** @type {(move: Move, outcome?: unknown) => void} */
  #count({ before, shape, at }, outcome) {
    this.game.countMove();
    const { board } = before;
    this.#uncleared = fits(board, shape, at) ? placed(board, shape, at) : board;
    this.#history.add([shape, at], outcome);
  }

  /** Looks at what a release did. @type {(piece: Piece, move: Move) => Promise<Answer>} */
  async #conclude(piece, move) {
    const { game, known } = this;
    let isRight = await this.#waitForResult(move);
    const isRefused = () => samePosition(move.before, this.#seenOrArranged());
    for (const [down, across] of isLegal(move) && !this.#hurried ? NUDGES : []) {
      if (isRight || !isRefused() || game.view.saysOver) break;
      await game.drop(piece, game.aimAt(piece, [move.at[0] + down, move.at[1] + across]));
      isRight = await this.#waitForResult(move);
    }
    if (!isRight && !isLegal(move)) {
      await game.putBack(piece); // A page that did not hear the release still holds the piece.
      isRight = await this.#waitForResult(move);
    }
    const after = isRight && isLegal(move) ? this.#seen() : this.#seenOrArranged();
    if (!isRight && !(this.#hurried && isRefused())) await this.#requireBlame(piece, move, after);
    this.position = after;
    this.#hurried = undefined;
    if (isRight ? !isLegal(move) : samePosition(move.before, after)) return { answer: 'no' };
    this.#undrawn = undefined;
    this.#count(move, isRight ? [after.shapes, game.view.score] : undefined);
    if (isRight && !known.proven.includes(spellShape(move.shape))) {
      known.proven.push(spellShape(move.shape));
      this.onLearning();
    }
    return { answer: isRight ? 'yes' : 'ok' };
  }

  /** Puts back the piece in the hand, if there is one. */
  async cancel() {
    if (!this.#held) return;
    const { piece, move } = this.#held;
    this.#held = undefined;
    await this.game.putBack(piece);
    const cancelled = { ...move, at: OFF_THE_BOARD };
    if (await this.#waitForResult(cancelled)) return;
    // Only a page that snaps has an excuse for playing it where it had hovered.
    const wasPlayed =
      isLegal(move) && isByTheRules(move, this.#seen(), this.known) && !this.known.snaps;
    if (wasPlayed) this.position = this.#seen();
    else await this.#conclude(piece, cancelled);
  }

  /** Presses the game's own restart. Returns whether that left something of the old game. */
  async #restartLeavesTraces() {
    const { game, known } = this;
    if (this.isAbandoned || this.#held || game.moves === 0 || !known.restarts.length) return false;
    if (!(await game.pressControl((label) => known.restarts.includes(label)))) return false;
    const { board, pieces, score, saysOver, isCovered } = game.view;
    const isOurs = this.#arranged.some((other) => sameBoard(other, board));
    if (saysOver || isCovered || isOurs || pieces.length !== known.traySize) return false;
    // Cells that the old game did not have are new colours, or a new game's obstacles.
    if ((isEmpty(board) && !score) || gained(this.#uncleared, board).length > 0) return false;
    return this.#witness.requireBoard(board).then(
      () => true,
      () => false,
    );
  }

  /**
   * Reloads, so that games are independent, unless the restart control has a fault to show.
   * @param {number} seed
   * @returns {Promise<Answer>}
   */
  async begin(seed) {
    const { game, known } = this;
    const hasTraces = await this.#restartLeavesTraces();
    if (!hasTraces) {
      await game.begin(seed);
      await this.#witness.begin();
    }
    this.#undrawn = this.#hurried = this.#held = this.#dropped = undefined;
    this.position = this.#seen();
    [this.#arranged, this.#uncleared, this.isAbandoned] = [[], this.position.board, false];
    if (this.position.shapes.length !== known.traySize)
      throw new Doubt('the tray could not be read');
    this.#history.rewind();
    this.#history.add(seed, hasTraces ? undefined : this.position);
    return { answer: 'ok' };
  }

  /** @param {Board} board @returns {Promise<Answer>} */
  async arrange(board) {
    const { game, known } = this;
    const change = /** @type {const} */ ([known.stores, this.position.board, board]);
    const isWritten =
      (await game.tab.call('rewriteBoard', ...change)) ||
      (await game.tab.callWithArrays('writeBoard', ...change));
    if (!isWritten) throw new Doubt("the page's own board was not found");
    this.#undrawn = game.view.board;
    this.#arranged.push(board);
    this.#history.add(board);
    this.position = { ...this.position, board };
    return { answer: 'ok' };
  }

  /** @type {(shape: Shape, at: Cell) => Promise<Answer>} */
  async play(shape, at) {
    const { piece, move } = this.#prepare(shape, at);
    await this.game.drop(piece, this.game.aimAt(piece, at));
    return this.#conclude(piece, move);
  }

  /** @type {(shape: Shape, at: Cell) => Promise<Answer>} */
  async hurry(shape, at) {
    const { game, known } = this;
    const { piece, move } = this.#prepare(shape, at);
    await game.drop(piece, game.aimAt(piece, at), HASTE);
    await game.look(0);
    if (samePosition(move.before, this.#seenOrArranged()))
      throw new Doubt('the move has not begun');
    this.#count(move);
    const shapes = refills(move, known) ? game.shapes : without(move.before.shapes, [shape]);
    if (refills(move, known) && shapes.length !== known.traySize) throw new Doubt('no tray yet');
    this.position = { board: played(move.before.board, shape, at, known.boxes), shapes };
    [this.#hurried, this.#undrawn] = [move, undefined];
    return { answer: 'ok' };
  }

  /** The anchor that the page marks, if it marks the piece's shape. @param {Move} move */
  async #previewed({ before, shape }) {
    const { marked } = await this.game.look(BRIEFLY);
    const old = withCells(before.board, gained(before.board, this.#undrawn ?? before.board), true);
    const marks = gained(old, marked);
    return marks.length > 0 && sameShape(shapeOf(marks), shape) ? cornerOf(marks) : undefined;
  }

  /** @type {(shape: Shape, at: Cell) => Promise<Answer>} */
  async hover(shape, at) {
    const { game, known } = this;
    const { piece, move } = (this.#held = this.#prepare(shape, at));
    // Off the centre of the cell, the piece in the hand is not mistaken for its preview.
    await game.hold(piece, game.aimAt(piece, [at[0] + 0.25, at[1] + 0.25]));
    const marked = isLegal(move) ? await this.#previewed(move) : undefined;
    if (!marked) return { answer: 'ok' };
    if (String(marked) !== String(at)) {
      this.#witness.requireProven([shape]);
      await game.carry(game.aimAt(piece, [at[0] - 0.25, at[1] - 0.25]));
      if (known.hasMissed || String(await this.#previewed(move)) !== String(marked))
        return { answer: 'ok' };
    }
    return { answer: 'yes', shows: played(move.before.board, shape, marked, known.boxes) };
  }

  /** @returns {Promise<Answer>} */
  async drop() {
    const { game } = this;
    const [held, last] = [this.#held, this.#held ?? this.#dropped];
    if (!last) return { answer: 'no' };
    [this.#held, this.#dropped] = [undefined, last];
    await game.release(game.aimAt(last.piece, last.move.at));
    if (held) return this.#conclude(held.piece, held.move);
    if (await game.waitFor(() => samePosition(this.position, this.#seenOrArranged()))) {
      return { answer: 'no' };
    }
    this.#witness.requireClearView();
    if (sameBoard(this.position.board, game.view.board))
      throw new Doubt('the tray could not be read');
    await this.#witness.requireBoard(game.view.board);
    this.position = this.#seen();
    return { answer: 'ok' };
  }

  /** @returns {Promise<Answer>} */
  async over() {
    const {
      game,
      known,
      position: { board, shapes },
    } = this;
    const stuck = isStuck(board, shapes);
    if (stuck && !game.view.saysOver) await game.look(FULLY);
    const { saysOver, isCovered } = game.view;
    if (stuck ? saysOver || isCovered : !saysOver) return { answer: stuck ? 'yes' : 'no' };
    this.#witness.watch();
    this.#witness.requirePlainCells();
    // A game that judges the empty tray ends with its first.
    if (!stuck && game.moves !== known.traySize && hasRoomToSpare(this.#uncleared, shapes)) {
      throw new Doubt('the game may have run out of time or moves');
    }
    const mayTurn = !known.endsWithoutTurning && !isStuck(board, shapes.flatMap(turnsOf));
    if (stuck && (!known.ends || mayTurn)) throw new Doubt('the game may offer some way out');
    this.#witness.requireProven(
      stuck ? shapes : shapes.filter((shape) => !isStuck(board, [shape])).slice(0, 1),
    );
    await this.#witness.requireBoard(board);
    return { answer: saysOver ? 'yes' : 'no' };
  }

  /** @returns {Promise<Answer>} */
  async reopen() {
    const { game } = this;
    if (this.#undrawn || game.view.saysOver || game.moves === 0)
      throw new Doubt('the page has no reason to have saved');
    await game.look(FULLY);
    await game.reopen();
    if (game.view.isCovered) throw new Doubt('the board is behind a dialog');
    const { board } = game.view;
    if (!sameBoard(this.position.board, board)) await this.#witness.requireBoard(board);
    this.position = this.#seen();
    return { answer: 'ok' };
  }
}
