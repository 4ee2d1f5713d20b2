/**
 * Ends a request that the engine has no way to express. gridlaw counts it and moves on.
 * @returns {never}
 */
export function skip(): never;
/**
 * Builds rows of cells, for an engine that keeps its board flat or as bits.
 * @template T
 * @param {number} rows
 * @param {number} cols
 * @param {(row: number, col: number) => T} cellAt
 * @returns {T[][]}
 */
export function grid<T>(rows: number, cols: number, cellAt: (row: number, col: number) => T): T[][];
/**
 * A shape as rows of 0 and 1, anchored top left. Skips a shape that no matrix can express.
 * @param {Shape} shape
 * @param {number} [side] Pads the matrix to a square of this side.
 * @returns {number[][]}
 */
export function matrix(shape: Shape, side?: number | undefined): number[][];
/**
 * The truthy cells of a matrix, row by row. A spent slot's null has none.
 * @param {Grid | null | undefined} cells
 * @returns {Shape}
 */
export function offsets(cells: Grid | null | undefined): Shape;
/**
 * Turns [row, column] pairs into [x, y] pairs, and back.
 * @param {Pairs} pairs
 * @returns {Cell[]}
 */
export function xy(pairs: Pairs): Cell[];
/**
 * Turns cells[row][column] into cells[x][y], and back. Uneven lines stay uneven.
 * @template T
 * @param {ArrayLike<ArrayLike<T>>} cells
 * @returns {T[][]}
 */
export function transpose<T>(cells: ArrayLike<ArrayLike<T>>): T[][];
/**
 * The cell under the middle of a shape anchored at (row, col); the later of two middles.
 * @param {Shape} shape
 * @param {number} [row]
 * @param {number} [col]
 * @returns {Cell}
 */
export function centre(shape: Shape, row?: number | undefined, col?: number | undefined): Cell;
/**
 * A cell of a square board as one number, counted row by row. Skips a cell that has no number.
 * @param {number} row
 * @param {number} col
 * @param {number} side
 * @returns {number}
 */
export function flatIndex(row: number, col: number, side: number): number;
/**
 * Indexes an engine's own pieces by shape: `shapes` answers `pieces`, and `get` finds the piece.
 * @template T
 * @param {Iterable<T>} pieces
 * @param {(piece: T) => Shape} shapeOf
 * @returns {{shapes: Shape[], get: (shape: Shape) => T}}
 */
export function byShape<T>(pieces: Iterable<T>, shapeOf: (piece: T) => Shape): {
    shapes: Shape[];
    get: (shape: Shape) => T;
};
/**
 * The first slot of a tray that holds this shape. Skips a shape that none holds.
 * @param {(Pairs | null | undefined)[]} tray As `remaining` gives it, spent slots included.
 * @param {Shape} shape
 * @returns {number}
 */
export function slotOf(tray: (Pairs | null | undefined)[], shape: Shape): number;
/**
 * Answers gridlaw on standard input and output, then ends the process.
 * @param {Adapter & Record<string, any>} adapter
 * @returns {Promise<never>}
 */
export function serve(adapter: Adapter & Record<string, any>): Promise<never>;
/**
 * A row and a column.
 */
export type Cell = [number, number];
/**
 * The offsets that a move adds to its anchor.
 */
export type Shape = Cell[];
/**
 * Rows of cells. A truthy cell is occupied.
 */
export type Grid = ArrayLike<ArrayLike<unknown>>;
export type Pairs = Iterable<ArrayLike<number>>;
export type Rules = {
    rows: number;
    cols: number;
    boxes: boolean;
};
export type Played = {
    accepted?: boolean;
    lines?: number;
    points?: number;
};
export type Preview = {
    accepted: boolean;
    shows?: Grid | null;
};
export type Answer<T> = T | PromiseLike<T>;
export type Move<T> = (shape: Shape, row: number, col: number) => Answer<T>;
/**
 * An engine as gridlaw sees it. Supply `board`; `load` with `can` or `play`, or `new` with `play`
 * and `remaining`; and whichever others the engine has. Any that is no read-back may be async.
 */
export type Adapter = {
    name: string;
    /**
     * Such as '8x8', '9x9-boxes' or 'any'.
     */
    rules: string | string[];
    /**
     * The points of a move: '1010', 'woodoku' or a formula.
     */
    scoring?: string | undefined;
    /**
     * False if `play` trusts its caller to have asked `can`.
     */
    validates?: boolean | undefined;
    /**
     * True if the engine learns of game over only by moving.
     */
    overAfterPlay?: boolean | undefined;
    /**
     * True if the engine moves only pieces of its tray. gridlaw then
     * deals the piece of each request first.
     */
    needsTray?: boolean | undefined;
    /**
     * Further bad input to be sent.
     */
    accepts?: ("non-integers" | "ragged-boards")[] | undefined;
    /**
     * Milliseconds of the game's time that pass after a move. Default 2000.
     */
    wait?: number | undefined;
    /**
     * Starts a fresh game on rows of 0
     * and 1. Returning false refuses the board.
     */
    load?: ((cells: number[][], rules: Rules) => unknown) | undefined;
    /**
     * The engine's own board, as it is now.
     */
    board: () => Grid;
    /**
     * The only shapes it takes.
     */
    pieces?: ((rules: Rules) => Answer<Iterable<Pairs>>) | undefined;
    can?: Move<boolean> | undefined;
    /**
     * Places and clears.
     */
    play?: Move<boolean | void | Played> | undefined;
    place?: Move<boolean | void | Played> | undefined;
    clear?: (() => Answer<Played | void>) | undefined;
    /**
     * Every legal anchor.
     */
    moves?: ((shape: Shape) => Answer<Pairs>) | undefined;
    hover?: Move<boolean | Preview> | undefined;
    /**
     * Plays the move last hovered.
     */
    drop?: (() => Answer<boolean | Played | void>) | undefined;
    /**
     * Deals these pieces.
     */
    tray?: ((shapes: Shape[]) => unknown) | undefined;
    /**
     * The engine's own tray, as it is
     * now. A spent slot may be null, empty or left out.
     */
    remaining?: (() => Iterable<Pairs | null | undefined>) | undefined;
    over?: (() => Answer<boolean>) | undefined;
    /**
     * Whether the whole tray can be placed.
     */
    solve?: (() => Answer<boolean>) | undefined;
    /**
     * False if there is nothing to undo.
     */
    undo?: (() => Answer<boolean>) | undefined;
    perft?: ((shapes: Shape[]) => Answer<number | bigint>) | undefined;
    /**
     * What must hold after every request.
     */
    invariants?: Record<string, () => boolean> | undefined;
    /**
     * Does what the New Game button does.
     * The properties below are read only beside this one.
     */
    new?: ((seed: number, rules: Rules) => unknown) | undefined;
    /**
     * The running total.
     */
    score?: (() => number | bigint) | undefined;
    /**
     * Whether a clear may leave this cell.
     */
    ice?: ((row: number, col: number) => unknown) | undefined;
    /**
     * Saves the game, and restores it into a fresh instance.
     */
    reopen?: (() => unknown) | undefined;
    /**
     * Shape, row, column.
     */
    hint?: (() => Answer<[Pairs, number, number] | null | undefined>) | undefined;
    /**
     * A bomb, a reroll, a hold.
     */
    actions?: Record<string, (random: () => number) => unknown> | undefined;
    /**
     * Default 3.
     */
    traySize?: number | undefined;
    refill?: "when-empty" | "each-move" | undefined;
    /**
     * The promise about a fresh tray.
     */
    deals?: "each-fits" | "one-fits" | "solvable" | undefined;
    /**
     * True if a piece may be turned.
     */
    rotation?: boolean | undefined;
    /**
     * Moves without a clear that a streak survives.
     */
    misses?: number | undefined;
    /**
     * False if no seed can decide the deals. With 'by-game',
     * the seed given to `new` must do so alone, and Math.random is left as it is.
     */
    seeded?: boolean | "by-game" | undefined;
    /**
     * False if a player cannot move until the game's timers have run.
     */
    hurry?: boolean | undefined;
};
export type Waiting<T> = Generator<Promise<unknown>, T>;
/**
 * What began a chain of timers.
 */
export type Cause = {
    game: number;
    request: number;
};
/**
 * Line numbers by file.
 */
export type Lines = Map<string, Set<number>>;
/**
 * A word of code, and its place.
 */
export type Word = {
    offset: number;
    file: string;
    line: number;
};
