// A 9x9 game with boxes, drawn on a canvas in every frame. The board is only lines. A piece is
// dragged by its corner, with a finger.
import { Game } from './game.mjs';

const [MARGIN, CELL, TRAY_TOP, TRAY_CELL, SLOT] = [40, 40, 460, 24, 125];

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const game = new Game(9, true, () => {});
let heldSlot = -1;

/** @type {(x: number, y: number, size: number) => void} */
function drawBlock(x, y, size) {
  context.beginPath();
  context.roundRect(x + 1, y + 1, size - 2, size - 2, 4);
  context.fill();
}

function draw() {
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.beginPath();
  for (let at = MARGIN; at <= MARGIN + 9 * CELL; at += CELL) {
    context.moveTo(MARGIN, at);
    context.lineTo(MARGIN + 9 * CELL, at);
    context.moveTo(at, MARGIN);
    context.lineTo(at, MARGIN + 9 * CELL);
  }
  context.stroke();
  context.fillStyle = 'steelblue';
  game.board.forEach((line, row) =>
    line.forEach((isFull, col) => {
      if (isFull) drawBlock(MARGIN + col * CELL, MARGIN + row * CELL, CELL);
    }),
  );
  game.tray.forEach((shape, slot) =>
    shape?.forEach(([row, col]) =>
      drawBlock(MARGIN + slot * SLOT + col * TRAY_CELL, TRAY_TOP + row * TRAY_CELL, TRAY_CELL),
    ),
  );
  context.font = '20px sans-serif';
  context.fillText(`Score ${game.score}`, MARGIN, 25);
  if (game.isOver) context.fillText('No more moves', 240, 25);
  requestAnimationFrame(draw);
}

/** @param {TouchEvent} event */
function pointOf({ changedTouches: [{ clientX, clientY }] }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left - MARGIN, y: clientY - top - MARGIN };
}

canvas.addEventListener('touchstart', (event) => {
  event.preventDefault();
  const { x, y } = pointOf(event);
  heldSlot = y >= TRAY_TOP - MARGIN ? Math.floor(x / SLOT) : -1;
});

canvas.addEventListener('touchend', (event) => {
  const { x, y } = pointOf(event);
  game.drop(heldSlot, Math.floor(y / CELL), Math.floor(x / CELL));
  heldSlot = -1;
});

draw();
