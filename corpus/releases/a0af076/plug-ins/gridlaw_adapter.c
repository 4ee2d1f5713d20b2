/* Tells gridlaw how to drive your engine. Run:
 *   cc -shared -fPIC -I. gridlaw_adapter.c -o gridlaw_adapter.so
 *   gridlaw check ./gridlaw_adapter.so
 */
#include <gridlaw/plugin.h>

/* REPLACE this stand-in with an #include of your own game, and add its sources to the command. */
enum { SIDE = 8 };
static int grid[SIDE][SIDE];

static bool game_fits(gridlaw_shape shape, int64_t row, int64_t col) {
  bool covered[SIDE][SIDE] = {{false}};
  for (size_t i = 0; i < shape.size; ++i) {
    const int64_t r = row + shape.cells[i].row;
    const int64_t c = col + shape.cells[i].col;
    if (r < 0 || r >= SIDE || c < 0 || c >= SIDE || grid[r][c] || covered[r][c]) return false;
    covered[r][c] = true;
  }
  return shape.size > 0;
}

static bool game_move(gridlaw_shape shape, int64_t row, int64_t col) {
  if (!game_fits(shape, row, col)) return false;
  for (size_t i = 0; i < shape.size; ++i)
    grid[row + shape.cells[i].row][col + shape.cells[i].col] = 1;
  int in_row[SIDE] = {0};
  int in_col[SIDE] = {0};
  for (int r = 0; r < SIDE; ++r) {
    for (int c = 0; c < SIDE; ++c) {
      in_row[r] += grid[r][c];
      in_col[c] += grid[r][c];
    }
  }
  for (int r = 0; r < SIDE; ++r) {
    for (int c = 0; c < SIDE; ++c) grid[r][c] &= in_row[r] < SIDE && in_col[c] < SIDE;
  }
  return true;
}

/* Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
 * gridlaw/plugin.h has helpers for 0/1 matrices, x/y order and centre anchors, and lists what else
 * you can offer, such as moves and undo. */

static gridlaw_answer load(void* game, gridlaw_rules rules, const gridlaw_board* board,
                           gridlaw_reply* reply) {
  (void)game, (void)reply;
  for (int r = 0; r < rules.rows; ++r) {
    for (int c = 0; c < rules.cols; ++c) grid[r][c] = board->cells[r][c];
  }
  return GRIDLAW_OK;
}

static void read_board(void* game, gridlaw_board* board) {
  (void)game;
  for (int r = 0; r < SIDE; ++r) {
    for (int c = 0; c < SIDE; ++c) board->cells[r][c] = grid[r][c];
  }
}

static gridlaw_answer can(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply) {
  (void)game, (void)reply;
  return game_fits(shape, at.row, at.col) ? GRIDLAW_YES : GRIDLAW_NO;
}

/* Place, then clear. */
static gridlaw_answer play(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply) {
  (void)game, (void)reply;
  return game_move(shape, at.row, at.col) ? GRIDLAW_YES : GRIDLAW_NO;
}

const gridlaw_plugin* gridlaw_plugin_entry(void) {
  static const gridlaw_plugin plugin = {
      .version = GRIDLAW_PLUGIN_VERSION,
      .size = sizeof(gridlaw_plugin),
      .name = "my-game",
      .rules = "8x8", /* or "10x10", "9x9-boxes", ... */
      .load = load,
      .board = read_board,
      .can = can,
      .play = play,
  };
  return &plugin;
}
