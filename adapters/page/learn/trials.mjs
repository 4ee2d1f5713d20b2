// Plays whole games with a purpose, to see which rules the page follows.
import { GivingUp } from '../giving-up.mjs';
import { MISSED, doubtAbout, isByTheRules, isTraySpent } from '../play/doubts.mjs';
import { FULLY } from '../play/game.mjs';
import {
  anchorsOf,
  cleared,
  gained,
  isStuck,
  placed,
  sameBoard,
  spellShape,
  turnsOf,
} from '../rules.mjs';
import { isCalledScore, labelOf, numberIn } from '../sight/words.mjs';
/** @import { Game } from '../play/game.mjs' */
/** @import { Board, Cell } from '../rules.mjs' */
/** @import { Piece } from '../sight/pieces.mjs' */
/** @import { View } from '../sight/view.mjs' */

/** @typedef {(filled: Board) => number} Goal How good a board is, before it is cleared. */

/** @type {(cells: boolean[]) => number} */
const weight = (cells) => (cells.filter(Boolean).length / cells.length) ** 4;
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** @type {(board: Board, boxes: boolean) => boolean} */
const clears = (board, boxes) => !sameBoard(board, cleared(board, boxes));

/** @type {Goal} */
const fullLines = (board) =>
  sum(board.map(weight)) + sum(board[0].map((_, col) => weight(board.map((row) => row[col]))));

/** @type {Goal} */
const fullBoxAlone = (board) =>
  clears(board, false)
    ? -1
    : sum(
        [0, 3, 6].flatMap((top) =>
          [0, 3, 6].map((left) =>
            weight(board.slice(top, top + 3).flatMap((row) => row.slice(left, left + 3))),
          ),
        ),
      );

/** As few empty cells side by side as can be. @type {Goal} */
const noRoom = (board) =>
  -100 * Number(clears(board, board.length === 9)) -
  sum(
    board.flatMap((line, row) =>
      line.map((isFull, col) =>
        isFull ? 0 : Number(line[col + 1] === false) + Number(board[row + 1]?.[col] === false),
      ),
    ),
  );

/** @type {(game: Game, goal: Goal) => {piece: Piece, at: Cell, filled: Board} | undefined} */
function bestMove({ view: { board, pieces } }, goal) {
  return pieces
    .flatMap((piece) =>
      anchorsOf(board, piece.shape).map((at) => {
        const filled = placed(board, piece.shape, at);
        return { piece, at, filled, worth: goal(filled) };
      }),
    )
    .sort((a, b) => b.worth - a.worth)[0];
}

/**
 * Returns whether the move went by the rules, and if not, any doubt about what was seen.
 * @param {Game} game
 * @param {Piece} piece
 * @param {Cell} at
 * @param {Board} [board]
 */
export async function makeMove(game, piece, at, board = game.view.board) {
  const { known } = game;
  const move = { before: { board, shapes: game.shapes }, shape: piece.shape, at };
  const position = () => ({ board: game.view.board, shapes: game.shapes });
  await game.drop(piece, game.aimAt(piece, at));
  const isRight = await game.waitFor(() => isByTheRules(move, position(), known));
  game.countMove();
  if (isRight) known.proven = [...new Set([...known.proven, spellShape(piece.shape)])];
  const doubt = isRight ? undefined : doubtAbout(move, position(), known);
  if (doubt === MISSED) game.noteMiss(move);
  return { isRight, spentOne: isTraySpent(move, game.shapes, known), doubt };
}

/**
 * Plays towards a goal, in new games if need be, and yields each move once it is made.
 * @param {Game} game
 * @param {Goal} goal
 * @param {number} moves
 */
async function* playTowards(game, goal, moves) {
  await game.begin(100);
  for (let made = 0; made < moves; made++) {
    const before = game.view;
    const move = bestMove(game, goal);
    if (move && !before.saysOver)
      yield { ...move, before, ...(await makeMove(game, move.piece, move.at)) };
    if (!move || before.saysOver || sameBoard(before.board, game.view.board))
      await game.begin(101 + made);
  }
}

/**
 * Only a box that completes alone tells, so a fault in crossing clears is not learnt as a rule.
 * @param {Game} game
 */
export async function learnBoxes(game) {
  const { known, hints, view } = game;
  known.boxes = hints.rules?.endsWith('-boxes') ?? false;
  if (hints.rules || view.board.length !== 9 || view.board[0].length !== 9) return;
  let kept = 0;
  for await (const { before, filled } of playTowards(game, fullBoxAlone, 80)) {
    if (clears(filled, false) || !clears(filled, true)) continue;
    const { board } = await game.look(FULLY);
    known.boxes = gained(board, before.board).length > 0;
    if (known.boxes || (sameBoard(board, filled) && ++kept === 2)) return;
    await game.begin(200 + kept + gained(before.board, filled).length);
  }
  throw new GivingUp('it was not seen whether boxes clear', { rules: '9x9-boxes' });
}

/**
 * The text that is called the score, starts at 0 and rises, and is up to date after each move.
 * @type {(views: [View, View][]) => string}
 */
function findScore(views) {
  /** @type {(view: View, label: string) => number} */
  const valueIn = ({ scene }, label) => {
    const matches = scene.texts.filter((text) => labelOf(text) === label);
    return new Set(matches.map(numberIn)).size === 1 ? (numberIn(matches[0]) ?? NaN) : NaN;
  };
  return (
    views[0][0].scene.texts
      .filter(isCalledScore)
      .map(labelOf)
      .find(
        (label) =>
          valueIn(views[0][0], label) === 0 &&
          views.some(([soon]) => valueIn(soon, label) > 0) &&
          views.every(([soon, late]) => valueIn(soon, label) === valueIn(late, label)),
      ) ?? ''
  );
}

/**
 * Plays for lines. Gives up on a page that is often misread, or is another kind of game.
 * @param {Game} game
 */
export async function learnClearing(game) {
  const { known } = game;
  /** @type {[View, View][]} */
  const views = [];
  /** @type {string[]} */
  const doubts = [];
  const count = { moves: 0, clears: 0, rightClears: 0 };
  for await (const { before, filled, isRight, spentOne, doubt } of playTowards(
    game,
    fullLines,
    40,
  )) {
    if (count.moves++ === 0) views.push([before, before]);
    if (doubt && !game.view.saysOver) doubts.push(doubt);
    const isClear = clears(filled, known.boxes);
    const soon = game.view;
    if (isRight && (isClear || views.length < 3)) views.push([soon, await game.look(FULLY)]);
    count.clears += Number(isClear && spentOne);
    count.rightClears += Number(isClear && isRight);
    if (count.rightClears >= 2 && count.moves >= 12) break;
  }
  known.scoreLabel = findScore(views);
  if (doubts.length > 0.4 * count.moves) {
    throw new GivingUp(
      `${doubts.length} of ${count.moves} moves could not be followed: ${doubts[0]}`,
      { tray: '#tray' },
    );
  }
  if (count.clears >= 3 && count.rightClears === 0) {
    throw new GivingUp('no line was seen to clear as in these games: it may follow other rules');
  }
}

/** Plays to lose. @param {Game} game */
export async function learnEnding(game) {
  const { known } = game;
  let endings = 0;
  for await (const { filled } of playTowards(game, noRoom, 70)) {
    const [board, { shapes }] = [cleared(filled, known.boxes), game];
    if (shapes.length === 0 || !isStuck(board, shapes)) continue;
    const { saysOver, isCovered } = await game.look(FULLY);
    known.ends = saysOver || isCovered;
    known.endsWithoutTurning = known.ends && !isStuck(board, shapes.flatMap(turnsOf));
    if (known.ends || ++endings === 2) return;
  }
}
