/* What the water lies in: walls, slower water and the absorbing border. Rows share one description
 * of open water, and a row gets memory of its own only when it is first changed. */
#ifndef TARN_POND_TERRAIN_H
#define TARN_POND_TERRAIN_H

#include "pond/bits.h"
#include "pond/tiles.h"

typedef struct pond_terrain {
  int width, height, columns;
  ripple_row *rows;
  ripple_row open;
  tile_map walled; /* the tiles that hold a slot which is not water */
  tile_map slow;   /* and those that hold slower water */
  int16_t *pull;   /* of the side borders, from x = -1 */
  bool absorbing;
  bool was_ever_slow;
} pond_terrain;

/* After a failure, as after success, call tarn_terrain_free. */
tarn_status tarn_terrain_init(pond_terrain *terrain, const pond_grid *grid);
void tarn_terrain_free(pond_terrain *terrain);
tarn_status tarn_terrain_copy(pond_terrain *copy, const pond_terrain *terrain);

/* The span is not empty, and for walls it lies inside the outer ring. */
tarn_status tarn_terrain_set_wall(pond_terrain *terrain, int y, tarn_span span, bool wall);
tarn_status tarn_terrain_set_speed(pond_terrain *terrain, int y, tarn_span span, int speed);
int tarn_terrain_speed_run(const pond_terrain *terrain, int x, int y, int *speed);

/* The columns of one word in which these rows reach the absorbing border. */
uint64_t tarn_terrain_border_tiles(const pond_terrain *terrain, tarn_span rows, int word);

/* A bit for each x of row `y`, set for water. */
static inline const uint32_t *terrain_water(const pond_terrain *terrain, int y) {
  return terrain->rows[y].water[0];
}

#endif
