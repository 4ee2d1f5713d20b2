// Ten deep faults. Each is a subclass, so that only the one that DEEP_FAULT names ever runs.
import { Game } from './game.mjs';

const JACKPOT = 777;
const TUTORIAL_ROWS = [0x00, 0x66, 0x7e, 0x7e, 0x3c, 0x18, 0x00, 0x00];
const SECRET_PIECES = ['dot', 'tee', 'hook', 'bar2', 'square'];
const DEBUG_TAPS = [[0, 0], [0, 7], [7, 7], [7, 0]];
const MOVES_IN_FIRST_LEVEL = 50;

/** @type {(line: number[]) => number} */
const bitsOf = (line) => line.reduce((bits, cell) => 2 * bits + cell, 0);
/** @type {(line: number[]) => number} */
const filledIn = (line) => line.filter(Boolean).length;

/** @type {Record<string, typeof Game>} */
const GAMES = {
  sound: Game,

  // A jackpot for a multiple clear was dropped from the rules, and is still paid.
  'exact-score': class extends Game {
    /** @type {Game['reward']} */
    reward(piece, lines) {
      super.reward(piece, lines);
      if (this.score === JACKPOT && lines >= 2) this.score *= 2;
    }
  },

  // The celebration for a multiple clear by the rarest piece in a long streak ends the streak.
  'rare-piece-in-streak': class extends Game {
    /** @type {Game['reward']} */
    reward(piece, lines) {
      if (this.streak >= 12 && piece === 'block' && lines >= 2) this.streak = 0;
      super.reward(piece, lines);
    }
  },

  // The score is kept in a signed 16-bit field.
  'score-overflow': class extends Game {
    /** @type {Game['reward']} */
    reward(piece, lines) {
      super.reward(piece, lines);
      if (this.score > 32767) this.score -= 65536;
    }
  },

  // The second level's table of rewards stops at three lines.
  'late-big-clear': class extends Game {
    /** @type {Game['reward']} */
    reward(piece, lines) {
      super.reward(piece, this.history.length > MOVES_IN_FIRST_LEVEL && lines > 3 ? 3 : lines);
    }
  },

  // The tutorial is known by its board alone, and allows only the move that it teaches.
  'exact-board': class extends Game {
    /** @type {Game['move']} */
    move(slot, row, col) {
      const teaching = this.cells.every((line, r) => bitsOf(line) === TUTORIAL_ROWS[r]);
      return (!teaching || (row === 1 && col === 3)) && super.move(slot, row, col);
    }
  },

  // The top three rows are packed into a word, one value of which also means "not yet loaded".
  'row-pattern': class extends Game {
    /** @type {Game['move']} */
    move(slot, row, col) {
      return bitsOf(this.cells.slice(0, 3).flat()) !== 0xa5a5a5 && super.move(slot, row, col);
    }
  },

  // A shortcut calls the game over by counting cells, when the tray is three pieces of a kind.
  'filled-count': class extends Game {
    isOver() {
      const triple = this.tray.length === 3 && this.tray.every((piece) => piece === this.tray[0]);
      return (triple && filledIn(this.cells.flat()) === 41) || super.isOver();
    }
  },

  // An achievement for rows that each hold more than the one above turns the board's own rows.
  staircase: class extends Game {
    clear() {
      const lines = super.clear();
      const counts = this.cells.map(filledIn);
      if (counts.every((count, row) => row === 0 || count > counts[row - 1])) this.cells.reverse();
      return lines;
    }
  },

  // A secret run of pieces pays a bonus that the rules do not have.
  'piece-sequence': class extends Game {
    /** @type {Game['reward']} */
    reward(piece, lines) {
      super.reward(piece, lines);
      const last = this.history.slice(-SECRET_PIECES.length);
      if (SECRET_PIECES.every((secret, i) => last[i]?.piece === secret)) this.score += 100;
    }
  },

  // A developer's gesture, round the corners, still wipes the board.
  'place-sequence': class extends Game {
    clear() {
      const last = this.history.slice(-DEBUG_TAPS.length);
      if (DEBUG_TAPS.every(([row, col], i) => last[i]?.row === row && last[i].col === col)) {
        for (const line of this.cells) line.fill(0);
      }
      return super.clear();
    }
  },
};

const name = process.env.DEEP_FAULT ?? 'sound';
export const GameUnderTest = GAMES[name] ?? (await import('./held-out.mjs')).GAMES[name];
