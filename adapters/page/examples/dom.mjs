// An 8x8 game of elements, with a start screen, a preview and a saved game. A piece is dragged by
// its middle, one cell above the pointer.
import { Game, has } from './game.mjs';

const PITCH = 42;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(properties: object, children?: Node[]) => HTMLElement} */
function div(properties, children = []) {
  const made = Object.assign(document.createElement('div'), properties);
  made.append(...children);
  return made;
}

const game = new Game(8, false, () => {
  const { board, tray, score, isOver } = game;
  localStorage.saved = JSON.stringify({
    board,
    score,
    isOver,
    ...(!has('tray-unsaved') && { tray }),
  });
  draw();
});
const cells = game.board.map((line) => line.map(() => div({})));
/** @type {{slot: number, shape: number[][]} | undefined} */
let held;

/** @param {number[][]} [preview] */
function draw(preview = []) {
  cells.forEach((line, row) =>
    line.forEach((cell, col) => {
      cell.className = game.board[row][col] ? 'full' : '';
    }),
  );
  for (const [row, col] of preview) cells[row]?.[col]?.classList.add('preview');
  element('score').textContent = String(game.score);
  element('ending').hidden = !game.isOver;
  element('tray').replaceChildren(
    ...game.tray.map((shape, slot) =>
      div(
        { className: 'piece', onpointerdown: () => (held = shape ? { slot, shape } : undefined) },
        shape?.map(([row, col]) => div({ style: `grid-area: ${row + 1} / ${col + 1}` })),
      ),
    ),
  );
}

/** @type {(event: PointerEvent, shape: number[][]) => number[]} */
function anchorAt({ clientX, clientY }, shape) {
  const { top, left } = element('board').getBoundingClientRect();
  return [clientY - PITCH - top, clientX - left].map((distance, axis) =>
    Math.round(distance / PITCH - (Math.max(...shape.map((cell) => cell[axis])) + 1) / 2),
  );
}

addEventListener('pointermove', (event) => {
  if (!held) return;
  const [row, col] = anchorAt(event, held.shape);
  const slip = Number(has('preview-slips'));
  const marks = held.shape.map(([down, across]) => [row + down, col + across + slip]);
  draw(game.fits(held.shape, row, col) ? marks : []);
});

addEventListener('pointerup', (event) => {
  if (!held) return;
  const [row, col] = anchorAt(event, held.shape);
  game.drop(held.slot, row, col);
  held = undefined;
  draw();
});

element('restart').onclick = () => {
  game.reset();
  game.onChange();
};
element('enter').onclick = () => element('welcome').remove();
element('board').append(...cells.flat());
Object.assign(game, JSON.parse(localStorage.saved ?? '{}'));
draw();
