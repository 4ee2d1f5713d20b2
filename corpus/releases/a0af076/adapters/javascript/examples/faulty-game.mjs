// A small block puzzle with two faults that real games have. `gridlaw check faulty.mjs` finds both.
const SIZE = 8;

export class Game {
  /** @type {number[][]} */
  grid = Array.from({ length: SIZE }, () => Array(SIZE).fill(0));
  score = 0;

  /** @type {(x: number, y: number) => boolean} */
  isFree(x, y) {
    return x >= 0 && x < SIZE && y >= 0 && y < SIZE && this.grid[y][x] === 0;
  }

  /** @type {(block: number[][], x: number, y: number) => boolean} */
  canPlace(block, x, y) {
    for (let i = 0; i < block.length; i++) {
      for (let j = 0; j < block[i].length; j++) {
        if (block[i][j] && !this.isFree(x + j, y + i)) return false;
      }
    }
    return true;
  }

  /** @type {(block: number[][], x: number, y: number) => boolean} */
  placeBlock(block, x, y) {
    for (let i = 0; i < block.length; i++) {
      for (let j = 0; j < block[i].length; j++) {
        if (!block[i][j]) continue;
        if (!this.isFree(x + j, y + i)) return false; // Fault: the cells so far stay written.
        this.grid[y + i][x + j] = 1;
      }
    }
    this.clearLines();
    return true;
  }

  clearLines() {
    for (const row of this.grid) {
      if (row.every((cell) => cell)) {
        row.fill(0); // Fault: a full column that crosses this row is now no longer full.
        this.score += 10;
      }
    }
    for (let x = 0; x < SIZE; x++) {
      if (this.grid.every((row) => row[x])) {
        for (const row of this.grid) row[x] = 0;
        this.score += 10;
      }
    }
  }
}
