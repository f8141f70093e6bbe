/* Where a rack's bottles stand. The middle of the picture is the world's origin. */
#ifndef TARN_BOTTLE_RACK_LAYOUT_H
#define TARN_BOTTLE_RACK_LAYOUT_H

#include <tarn/rack.h>

#include "bottle/polygon.h"

typedef struct rack_layout {
  int count, rows;
  double aspect; /* of a bottle */
  double full;   /* the fill of a bottle that the game calls full */
  point slot;    /* from one bottle to the next, across and down */
  point half;    /* from the middle of the picture to its edges */
  double top;    /* the height of the first row's centres */
  double scale;  /* pixels to a bottle width */
} rack_layout;

/* Takes the number of rows that makes the bottles largest. */
rack_layout tarn_rack_layout(const tarn_rack *rack, int width, int height);
tarn_outline tarn_rack_outline(const tarn_rack *rack);

/* Earlier rows take the odd bottles. */
static inline int first_in_row(const rack_layout *layout, int row) {
  return (row * layout->count + layout->rows - 1) / layout->rows;
}

/* The centre of a bottle at rest. */
point tarn_rack_home(const rack_layout *layout, int bottle);

#endif
