/* A 1010! engine that knows nothing of gridlaw. It takes pieces as matrices and x before y, and
 * trusts its caller to ask before placing. */
#ifndef TENTEN_H
#define TENTEN_H

#include <stdbool.h>

enum { TENTEN_SIDE = 10, TENTEN_PIECE_SIDE = 5 };

typedef struct tenten_piece {
  int width;
  int height;
  bool cells[TENTEN_PIECE_SIDE][TENTEN_PIECE_SIDE];
} tenten_piece;

typedef struct tenten {
  bool cells[TENTEN_SIDE][TENTEN_SIDE];
  int score;
} tenten;

bool tenten_fits(const tenten* game, const tenten_piece* piece, int x, int y);
void tenten_place(tenten* game, const tenten_piece* piece, int x, int y);
/** Returns how many lines it cleared. */
int tenten_clear(tenten* game);

#endif
