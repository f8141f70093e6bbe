/* The checksum is defined on rows with their zero ends trimmed. So it does not depend on how the
 * pond is laid out or which regions sleep, and still water costs nothing. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "world/state.h"

tarn_span tarn_read_moving_row(const tarn_pond *pond, tarn_field field, int y, int16_t *row) {
  tarn_span span = tarn_pond_moving_span(pond, y);
  if (span.begin >= span.end) return (tarn_span){0, 0};
  tarn_pond_read_row(pond, field, y, span, row + span.begin);
  while (span.begin < span.end && !row[span.begin]) span.begin++;
  while (span.begin < span.end && !row[span.end - 1]) span.end--;
  return span;
}

enum { BANDS_MAX = 64, BAND_CELLS_MIN = 1 << 19 };

typedef struct water_hashing {
  const tarn_pond *pond;
  int bands;
  uint64_t sums[BANDS_MAX];
} water_hashing;

static void hash_band(void *argument, int band) {
  water_hashing *work = argument;
  int16_t row[TARN_POND_MAX_SIZE];
  int height = tarn_pond_height(work->pond);
  uint64_t sum = 0;
  for (int y = height * band / work->bands; y < height * (band + 1) / work->bands; y++) {
    for (int field = TARN_FIELD_NOW; field <= TARN_FIELD_BEFORE; field++) {
      tarn_span span = tarn_read_moving_row(work->pond, (tarn_field)field, y, row);
      if (span.begin == span.end) continue;
      uint64_t place = (uint64_t)field << 32 | (uint64_t)y << 16 | (uint64_t)span.begin;
      sum += XXH3_64bits_withSeed(row + span.begin, (size_t)(span.end - span.begin) * sizeof *row, place);
    }
  }
  work->sums[band] = sum;
}

/* The rows' hashes are summed, so any number of threads gives the same result. */
static uint64_t hash_water(const tarn_world *world) {
  if (!world->pond || tarn_pond_is_still(world->pond)) return 0;
  int bands = 1 + tarn_pond_width(world->pond) * tarn_pond_height(world->pond) / BAND_CELLS_MIN;
  water_hashing work = {.pond = world->pond, .bands = bands < BANDS_MAX ? bands : BANDS_MAX};
  tarn_jobs_run(&world->jobs, hash_band, &work, work.bands);
  uint64_t sum = 0;
  for (int band = 0; band < work.bands; band++) sum += work.sums[band];
  return sum;
}

uint64_t tarn_world_checksum(tarn_world *world) {
  tarn_bytes setup;
  /* Without memory for the setup, the best answer is one that does not agree. */
  if (tarn_world_setup(world, &setup)) return 0;
  uint64_t parts[] = {world->tick, world->pond ? tarn_pond_steps_taken(world->pond) : 0, hash_water(world)};
  return XXH3_64bits_withSeed(parts, sizeof parts, world->setup_hash);
}
