#include "tenten.h"

bool tenten_fits(const tenten* game, const tenten_piece* piece, int x, int y) {
  for (int down = 0; down < piece->height; ++down) {
    for (int across = 0; across < piece->width; ++across) {
      if (!piece->cells[down][across]) continue;
      if (x < -across || x >= TENTEN_SIDE - across) return false;
      if (y < -down || y >= TENTEN_SIDE - down) return false;
      if (game->cells[y + down][x + across]) return false;
    }
  }
  return true;
}

void tenten_place(tenten* game, const tenten_piece* piece, int x, int y) {
  for (int down = 0; down < piece->height; ++down) {
    for (int across = 0; across < piece->width; ++across) {
      if (!piece->cells[down][across]) continue;
      game->cells[y + down][x + across] = true;
      ++game->score;
    }
  }
}

int tenten_clear(tenten* game) {
  int in_row[TENTEN_SIDE] = {0};
  int in_column[TENTEN_SIDE] = {0};
  for (int y = 0; y < TENTEN_SIDE; ++y) {
    for (int x = 0; x < TENTEN_SIDE; ++x) {
      in_row[y] += game->cells[y][x];
      in_column[x] += game->cells[y][x];
    }
  }
  int lines = 0;
  for (int y = 0; y < TENTEN_SIDE; ++y) {
    lines += (in_row[y] == TENTEN_SIDE) + (in_column[y] == TENTEN_SIDE);
    for (int x = 0; x < TENTEN_SIDE; ++x) {
      if (in_row[y] == TENTEN_SIDE || in_column[x] == TENTEN_SIDE) game->cells[y][x] = false;
    }
  }
  game->score += 5 * lines * (lines + 1);
  return lines;
}
