/* The adapter for tenten.c. From this folder:
 *   cc -shared -fPIC -I../include adapter.c tenten.c -o tenten.so
 *   gridlaw check ./tenten.so
 */
#include <stdlib.h>

#include <gridlaw/plugin.h>

#include "tenten.h"

static void* create(void) { return calloc(1, sizeof(tenten)); }

/* False for a shape that the engine has no way to be told of. */
static bool as_piece(gridlaw_shape shape, tenten_piece* piece) {
  gridlaw_board matrix;
  if (!gridlaw_matrix(shape, &matrix)) return false;
  if (matrix.rows > TENTEN_PIECE_SIDE || matrix.cols > TENTEN_PIECE_SIDE) return false;
  piece->width = matrix.cols;
  piece->height = matrix.rows;
  for (int y = 0; y < matrix.rows; ++y) memcpy(piece->cells[y], matrix.cells[y], matrix.cols);
  return true;
}

static gridlaw_answer load(void* game, gridlaw_rules rules, const gridlaw_board* board,
                           gridlaw_reply* reply) {
  (void)reply;
  tenten* const engine = game;
  engine->score = 0;
  for (int y = 0; y < rules.rows; ++y) memcpy(engine->cells[y], board->cells[y], rules.cols);
  return GRIDLAW_OK;
}

static void read_board(void* game, gridlaw_board* board) {
  const tenten* const engine = game;
  for (int y = 0; y < TENTEN_SIDE; ++y) memcpy(board->cells[y], engine->cells[y], TENTEN_SIDE);
}

static gridlaw_answer can(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply) {
  (void)reply;
  tenten_piece piece;
  return as_piece(shape, &piece) ? tenten_fits(game, &piece, at.col, at.row) : GRIDLAW_SKIP;
}

static gridlaw_answer place(void* game, gridlaw_shape shape, gridlaw_cell at,
                            gridlaw_reply* reply) {
  (void)reply;
  tenten_piece piece;
  if (!as_piece(shape, &piece)) return GRIDLAW_SKIP;
  tenten_place(game, &piece, at.col, at.row);
  return GRIDLAW_OK;
}

static gridlaw_answer clear(void* game, gridlaw_reply* reply) {
  reply->lines = tenten_clear(game);
  return GRIDLAW_OK;
}

static gridlaw_answer play(void* game, gridlaw_shape shape, gridlaw_cell at, gridlaw_reply* reply) {
  const tenten* const engine = game;
  const int before = engine->score;
  if (place(game, shape, at, reply) == GRIDLAW_SKIP) return GRIDLAW_SKIP;
  clear(game, reply);
  reply->points = engine->score - before;
  return GRIDLAW_OK;
}

const gridlaw_plugin* gridlaw_plugin_entry(void) {
  static const gridlaw_plugin plugin = {
      .version = GRIDLAW_PLUGIN_VERSION,
      .size = sizeof(gridlaw_plugin),
      .name = "tenten",
      .rules = "10x10",
      .scoring = "1010",
      .flags = GRIDLAW_TRUSTS_MOVES,
      .create = create,
      .destroy = free,
      .load = load,
      .board = read_board,
      .can = can,
      .play = play,
      .place = place,
      .clear = clear,
  };
  return &plugin;
}
