/* Connects a block-puzzle engine to gridlaw as a shared library. C99 or C++. MIT licence.
 *
 * A plug-in exports one function, gridlaw_plugin_entry, and links with nothing of gridlaw's:
 *
 *     cc -shared -fPIC -I. gridlaw_adapter.c game.c -o game.so
 *     gridlaw check ./game.so
 *
 * Pass each call straight on to the engine, converting notation and nothing else. A check or a
 * copy made on the engine's behalf hides the faults that gridlaw looks for.
 *
 * Memory.   gridlaw owns whatever it passes, to be read or to be filled, and it lasts only until
 *           the call returns. The plug-in owns its table, its strings and its games.
 * Threads.  Calls never overlap, and each case starts a game afresh, so state may be global.
 * Failure.  The plug-in runs in a process of its own. It may print, and a crash, an exit or a hang
 *           is a finding. No C++ exception may leave a function.
 * Versions. Within a version, gridlaw_plugin may grow at its end, and nothing else changes. Fields
 *           past a plug-in's `size` count as zero; gridlaw ignores those that it does not know.
 */
#ifndef GRIDLAW_PLUGIN_H
#define GRIDLAW_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRIDLAW_PLUGIN_VERSION 1
#define GRIDLAW_MAX_SIDE 32
/** What `lines` and `points` hold until the plug-in sets them. */
#define GRIDLAW_UNSAID INT64_MIN

/** A cell, an offset or an anchor, counted from the top left: `row` is y and `col` is x.
 *  Any value may arrive, so anchor + offset can overflow. */
typedef struct gridlaw_cell {
  int32_t row;
  int32_t col;
} gridlaw_cell;

/** The offsets that a move adds to its anchor. One that is empty or repeats an offset is illegal.
 *  A player's pieces are listed row by row, with least row and least column 0. */
typedef struct gridlaw_shape {
  const gridlaw_cell* cells;
  size_t size;
} gridlaw_shape;

typedef struct gridlaw_rules {
  int32_t rows;
  int32_t cols;
  bool boxes; /**< Aligned 3x3 boxes clear as rows and columns do. */
} gridlaw_rules;

/** cells[row][col] is true where the cell is occupied. */
typedef struct gridlaw_board {
  int32_t rows;
  int32_t cols;
  bool cells[GRIDLAW_MAX_SIDE][GRIDLAW_MAX_SIDE];
} gridlaw_board;

/** An empty list to fill with gridlaw_add_cell. `size` counts the cells that did not fit too. */
typedef struct gridlaw_cell_list {
  gridlaw_cell* cells;
  size_t capacity;
  size_t size;
} gridlaw_cell_list;

/** An empty list to fill: add a shape's offsets to `offsets`, then call gridlaw_end_shape. */
typedef struct gridlaw_shape_list {
  gridlaw_cell_list offsets;
  size_t* ends; /**< Where each shape ends in `offsets`. */
  size_t capacity;
  size_t size;
} gridlaw_shape_list;

/** One of the constants below. A bool will do for yes and no; any other number is an error. */
typedef int32_t gridlaw_answer;
enum {
  GRIDLAW_NO = 0,
  GRIDLAW_YES = 1,
  GRIDLAW_OK = 1000, /**< Done. For a move: the engine does not say, so its board is judged. */
  GRIDLAW_SKIP,      /**< The engine has no way to express this request. The case ends here. */
  GRIDLAW_THREW      /**< The engine raised an error, which `error` in the reply may describe. */
};

/** What a call may say besides its answer. Leave alone whatever the engine does not say. */
typedef struct gridlaw_reply {
  int64_t lines;             /**< play, drop, clear: the rows, columns and boxes cleared. */
  int64_t points;            /**< play, drop: what this move scored. */
  uint64_t nodes;            /**< perft. */
  gridlaw_cell_list anchors; /**< moves, in any order. */
  bool has_shows;      /**< hover: set this, and draw in `shows` the board that is promised. */
  gridlaw_board shows; /**< For hover it arrives empty, with the size of the rules. */
  char error[256];
} gridlaw_reply;

/** For gridlaw_plugin.flags. */
enum {
  GRIDLAW_TRUSTS_MOVES = 1,    /**< Send no illegal play, place or drop. */
  GRIDLAW_OVER_AFTER_PLAY = 2, /**< Ask `over` only straight after an accepted move. */
  GRIDLAW_NEEDS_TRAY = 4       /**< Deal each piece with `tray` before asking about it. */
};

/** Everything that a plug-in offers. Required: `board`, one of `load` and `new_game`, and one of
 *  `can` and `play`. Any other may be null, and the laws that need it are then not offered. */
typedef struct gridlaw_plugin {
  uint32_t version;    /**< GRIDLAW_PLUGIN_VERSION. */
  uint32_t size;       /**< sizeof(gridlaw_plugin). */
  const char* name;    /**< For reports. May be null. */
  const char* rules;   /**< "8x8", "8x8,9x9-boxes", or "any". */
  const char* scoring; /**< The formula that `points` follows, "1010", "woodoku", or null. */
  uint32_t flags;

  /** Makes the `game` that the other functions get; null is failure. Without it, `game` is null. */
  void* (*create)(void);
  void (*destroy)(void* game);

  /** Starts afresh on this board, with no tray, hover, streak or history. Answers ok. */
  gridlaw_answer (*load)(void* game, gridlaw_rules rules, const gridlaw_board* board,
                         gridlaw_reply* reply);
  /** Draws the engine's own board, as it is now. Called after every step. `board` arrives empty,
   *  with the size of the rules; change that size only if the engine's is different. */
  void (*board)(void* game, gridlaw_board* board);

  /** Whether the move is legal: yes or no. */
  gridlaw_answer (*can)(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply);
  /** Places, then clears: yes, no or ok. */
  gridlaw_answer (*play)(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply);
  /** The two halves of play, for an engine that keeps them apart. `clear` answers ok. */
  gridlaw_answer (*place)(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply);
  gridlaw_answer (*clear)(void* game, gridlaw_reply* reply);
  /** Adds every legal anchor to the reply. Answers ok. */
  gridlaw_answer (*moves)(void* game, gridlaw_shape shape, gridlaw_reply* reply);

  /** Previews a move, and remembers it for `drop`: yes or no. */
  gridlaw_answer (*hover)(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply);
  /** As play, for the move last hovered, which it forgets. No if there is none. */
  gridlaw_answer (*drop)(void* game, gridlaw_reply* reply);

  /** Deals one to three pieces. Only those left are played until the next deal. Answers ok. */
  gridlaw_answer (*tray)(void* game, const gridlaw_shape* shapes, size_t count,
                         gridlaw_reply* reply);
  /** Lists the engine's own tray, as it is now. Called after every step that follows a deal. */
  void (*remaining)(void* game, gridlaw_shape_list* pieces);
  /** Whether no piece of the tray fits: yes or no. */
  gridlaw_answer (*over)(void* game, gridlaw_reply* reply);
  /** Whether the whole tray can be placed in some order, clears included: yes or no. */
  gridlaw_answer (*solve)(void* game, gridlaw_reply* reply);
  /** Takes back the latest accepted move: yes, or no with nothing to undo. */
  gridlaw_answer (*undo)(void* game, gridlaw_reply* reply);
  /** Counts in `nodes` the ways to play these shapes in this order. Answers ok. */
  gridlaw_answer (*perft)(void* game, const gridlaw_shape* shapes, size_t count,
                          gridlaw_reply* reply);

  /** Lists the only shapes that the engine takes under these rules. With none, it takes any. */
  void (*pieces)(void* game, gridlaw_rules rules, gridlaw_shape_list* pieces);

  /** What `gridlaw list declarations` names, as "tray-size=4 actions=bomb,swap". May be null. */
  const char* declares;

  /** Starts a game as the New Game button does, and deals from the seed, with which srand() has
   *  just been called. Needs `play` and `remaining`. Answers ok. */
  gridlaw_answer (*new_game)(void* game, gridlaw_rules rules, int32_t seed, gridlaw_reply* reply);
  /** The running total. Called after every step of such a game. */
  int64_t (*score)(void* game);
  /** Draws, as `board` does, the occupied cells of such a game that a clear may leave. */
  void (*lasting)(void* game, gridlaw_board* cells);
  /** Saves the game as the product does, and restores it into a fresh instance. Answers ok. */
  gridlaw_answer (*reopen)(void* game, gridlaw_reply* reply);
  /** Gives a legal move of a tray piece and answers yes; no only if there is none. */
  gridlaw_answer (*hint)(void* game, gridlaw_cell_list* shape, gridlaw_cell* at,
                         gridlaw_reply* reply);
  /** Does one of the declared actions, after srand(seed). Answers ok. */
  gridlaw_answer (*act)(void* game, const char* name, int32_t seed, gridlaw_reply* reply);
  /** As play, but returns before the game's timers have run. Every other function runs them. */
  gridlaw_answer (*hurry)(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply);
  /** The name of an invariant of your own that does not hold, or null. Called after every step. */
  const char* (*broken)(void* game);
} gridlaw_plugin;

/** The one symbol that a plug-in defines. The table must last as long as the library is loaded. */
#if defined(__GNUC__)
__attribute__((visibility("default")))
#endif
const gridlaw_plugin*
gridlaw_plugin_entry(void);

/** Why gridlaw refuses a plug-in, in the order in which it looks. Each has a message of its own. */
typedef enum gridlaw_load_error {
  GRIDLAW_CANNOT_OPEN = 1,  /**< No such file, not a library, or a symbol of it is undefined. */
  GRIDLAW_NO_ENTRY,         /**< It does not export gridlaw_plugin_entry. */
  GRIDLAW_NO_TABLE,         /**< That returned null. */
  GRIDLAW_WRONG_VERSION,    /**< `version` is not one that this gridlaw knows. */
  GRIDLAW_WRONG_SIZE,       /**< `size` ends before `play` does, or inside a field. */
  GRIDLAW_MISSING_FUNCTION, /**< A required function is null. */
  GRIDLAW_BAD_DECLARATION,  /**< `rules`, `scoring`, `flags` or `declares` is not understood. */
  GRIDLAW_CREATE_FAILED,    /**< `create` returned null. */
  GRIDLAW_BAD_PIECES        /**< `pieces` listed a malformed shape, or more than fit. */
} gridlaw_load_error;

/* Helpers. They convert notation, and gridlaw does not care whether they are used. */

static inline void gridlaw_add_cell(gridlaw_cell_list* list, int32_t row, int32_t col) {
  const gridlaw_cell cell = {row, col};
  if (list->size < list->capacity) list->cells[list->size] = cell;
  ++list->size;
}

static inline void gridlaw_end_shape(gridlaw_shape_list* list) {
  if (list->size < list->capacity) list->ends[list->size] = list->offsets.size;
  ++list->size;
}

/** Draws a shape as a 0/1 matrix, anchored top left. False, so answer GRIDLAW_SKIP, for a shape
 *  that no matrix can express. */
static inline bool gridlaw_matrix(gridlaw_shape shape, gridlaw_board* matrix) {
  memset(matrix, 0, sizeof *matrix);
  for (size_t i = 0; i < shape.size; ++i) {
    const int32_t row = shape.cells[i].row;
    const int32_t col = shape.cells[i].col;
    if (row < 0 || row >= GRIDLAW_MAX_SIDE || col < 0 || col >= GRIDLAW_MAX_SIDE) return false;
    if (matrix->cells[row][col]) return false;
    matrix->cells[row][col] = true;
    if (row >= matrix->rows) matrix->rows = row + 1;
    if (col >= matrix->cols) matrix->cols = col + 1;
  }
  return shape.size > 0;
}

/** Turns cells[row][col] into cells[x][y], and back. */
static inline void gridlaw_transpose(gridlaw_board* board) {
  const gridlaw_board old = *board;
  board->rows = old.cols;
  board->cols = old.rows;
  for (int row = 0; row < GRIDLAW_MAX_SIDE; ++row) {
    for (int col = 0; col < GRIDLAW_MAX_SIDE; ++col) board->cells[row][col] = old.cells[col][row];
  }
}

/** Moves an anchor to the cell under the middle of its shape; the later of two middles. False, so
 *  answer GRIDLAW_SKIP, if the shape is empty or that cell is beyond 32 bits. */
static inline bool gridlaw_centre(gridlaw_shape shape, gridlaw_cell* at) {
  if (shape.size == 0) return false;
  gridlaw_cell least = shape.cells[0];
  gridlaw_cell most = least;
  for (size_t i = 1; i < shape.size; ++i) {
    const gridlaw_cell cell = shape.cells[i];
    if (cell.row < least.row) least.row = cell.row;
    if (cell.col < least.col) least.col = cell.col;
    if (cell.row > most.row) most.row = cell.row;
    if (cell.col > most.col) most.col = cell.col;
  }
  const int64_t row = (int64_t)at->row + least.row + ((int64_t)most.row - least.row + 1) / 2;
  const int64_t col = (int64_t)at->col + least.col + ((int64_t)most.col - least.col + 1) / 2;
  if (row < INT32_MIN || row > INT32_MAX || col < INT32_MIN || col > INT32_MAX) return false;
  at->row = (int32_t)row;
  at->col = (int32_t)col;
  return true;
}

#ifdef __cplusplus
}
#endif

#endif
