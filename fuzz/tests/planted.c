/* The starter engine, with the faults that $PLANTED names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gridlaw/plugin.h>

#define gridlaw_plugin_entry sound_entry
#include "gridlaw_adapter.c"  // NOLINT(bugprone-suspicious-include)
#undef gridlaw_plugin_entry

static struct {
  bool overflow, freed, word, cells, odd, corner, worn, hang, fluke;
} planted;

static const char needle[SIDE][SIDE + 1] = {"#..#.##.", ".##...#.", "#.#.#..#", "..##.#..",
                                            "#...##.#", ".#.#..##", "##..#...", "..#.##.#"};

static bool is_needle_by_word(void) {
  uint64_t word = 0;
  for (int cell = 0; cell < SIDE * SIDE; ++cell)
    word = word << 1 | (uint64_t)grid[cell / SIDE][cell % SIDE];
  return word == 0x9662a9348d53c82d;
}

static bool is_needle_by_cells(void) {
  for (int r = 0; r < SIDE; ++r) {
    for (int c = 0; c < SIDE; ++c) {
      if (grid[r][c] != (needle[r][c] == '#')) return false;
    }
  }
  return true;
}

/* The answers stay right, so only a sanitizer sees these two. */
static void note_column(int col) {
  volatile char* const seen = malloc(SIDE - 1 + (planted.overflow ? 0 : 1));
  seen[col] = 1;
  free((void*)seen);
}

static void note_row(int row) {
  volatile char* const seen = malloc(SIDE);
  free((void*)seen);
  if (planted.freed && row == 2) seen[row] = 1;
}

static gridlaw_answer faulty_play(void* game, gridlaw_shape shape, gridlaw_cell at,
                                  gridlaw_reply* reply) {
  static int moves = 0;
  if (++moves == 2000 && planted.worn) abort();
  /* Goes wrong once, and never again: it uses up the file that lets it. */
  if (planted.fluke && moves >= 2000 && remove("fluke") == 0) grid[0][0] ^= 1;
  if (planted.odd && (shape.size == 0 || at.row < -5 || at.row > 12)) abort();
  if (planted.corner && at.row == SIDE - 1 && at.col == SIDE - 1) return GRIDLAW_NO;
  if ((planted.word && is_needle_by_word()) || (planted.cells && is_needle_by_cells()))
    grid[0][0] = 0;
  const gridlaw_answer answer = play(game, shape, at, reply);
  if (answer != GRIDLAW_YES) return answer;
  for (volatile bool stuck = planted.hang && grid[3][3]; stuck;) {
  }
  note_column(at.col + shape.cells[0].col);
  note_row(at.row + shape.cells[0].row);
  return answer;
}

static bool is_planted(const char* fault) {
  const char* const faults = getenv("PLANTED");
  return faults != NULL && strstr(faults, fault) != NULL;
}

const gridlaw_plugin* gridlaw_plugin_entry(void) {
  planted.overflow = is_planted("overflow");
  planted.freed = is_planted("freed");
  planted.word = is_planted("word");
  planted.cells = is_planted("cells");
  planted.odd = is_planted("odd");
  planted.corner = is_planted("corner");
  planted.worn = is_planted("worn");
  planted.hang = is_planted("hang");
  planted.fluke = is_planted("fluke");
  static gridlaw_plugin plugin;
  plugin = *sound_entry();
  plugin.play = faulty_play;
  return &plugin;
}
