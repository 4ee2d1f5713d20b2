// The example game in React, with HTML drag and drop by the cell that was grabbed. The tests bundle
// and minify it.
import { createElement as h, useReducer, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Game } from '../examples/game.mjs';

function App() {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [game] = useState(() => new Game(8, false, redraw));
  const grabbed = useRef();
  const cell = (isFull, row, col) =>
    h('div', {
      key: `${row} ${col}`,
      className: isFull ? 'full' : '',
      onDragOver: (event) => event.preventDefault(),
      onDrop: () =>
        game.drop(grabbed.current.slot, row - grabbed.current.row, col - grabbed.current.col),
    });
  const piece = (shape, slot) =>
    h(
      'div',
      { key: slot, className: 'piece', draggable: true },
      shape?.map(([row, col]) =>
        h('div', {
          key: `${row} ${col}`,
          style: { gridArea: `${row + 1} / ${col + 1}` },
          onMouseDown: () => (grabbed.current = { slot, row, col }),
        }),
      ),
    );
  return h(
    'main',
    null,
    h('p', null, `Points: ${game.score}`),
    h(
      'div',
      { id: 'board' },
      game.board.map((line, row) => line.map((x, col) => cell(x, row, col))),
    ),
    h('div', { id: 'tray' }, game.tray.map(piece)),
    game.isOver && h('h2', null, 'Game over'),
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(h(App));
