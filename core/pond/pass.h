/* A pass takes several steps in one sweep down the pond. Each block takes them all while it is in the
 * cache, every step one row higher and one column further left, where its neighbours are ready. */
#ifndef TARN_POND_PASS_H
#define TARN_POND_PASS_H

#include "pond/state.h"

typedef struct pond_pass {
  const tarn_pond *pond;
  int steps;
  int block_rows, block_columns;
  bool in_cache; /* whether blocks fit a level 1 cache, and so are many */
  ripple_step arithmetic[BACKLOG_MOST_STEPS];
} pond_pass;

/* Rows whose top and bottom each move by a row with every step: by +1 (down) or -1 (up). The planes
 * swap with every step too, so an edge that starts between two pairs of rows stays between pairs. */
typedef struct pass_shape {
  tarn_span rows; /* in the first step */
  int top_slope, bottom_slope;
} pass_shape;

void tarn_pass_plan(pond_pass *pass, const tarn_pond *pond, int steps);
/* The upper row of a band's first pair, in the first step. */
int tarn_pass_band_top(const pond_pass *pass, int band);
/* Takes the pass's steps on the awake tiles of a shape. */
void tarn_pass_sweep(const pond_pass *pass, pass_shape shape);
/* The same from the bottom up, for a pass of one step. */
void tarn_pass_sweep_up(const pond_pass *pass, tarn_span rows);

#endif
