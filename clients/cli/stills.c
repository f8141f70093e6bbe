#include "stills.h"

#include <endian.h>
#include <stdlib.h>

#include "common.h"

enum { DUMP_BLOCK_CELLS = 1 << 17 }; /* few writes, from a block that stays in the cache */

option_spec dump_option(stills *paths) {
  return (option_spec){"dump", "F", "Write the heights to F (- for stdout): little-endian int16, row by row",
                       .text = &paths->dump};
}

option_spec png_option(stills *paths) {
  return (option_spec){"png", "F", "Write the picture to F (- for stdout)", .text = &paths->png};
}

void stills_check_paths(const stills *paths) {
  output_check(paths->dump);
  output_check(paths->png);
}

void stills_check_kind(const stills *paths, tarn_world_kind kind) {
  if (paths->dump && kind != TARN_WORLD_POND)
    exit_failure("--dump writes a pond's heights, and this world holds bottles; try --png");
}

void dump_heights(output *dump, int16_t *heights, size_t count) {
  if (BYTE_ORDER != LITTLE_ENDIAN)
    for (size_t i = 0; i < count; i++) heights[i] = (int16_t)htole16(heights[i]);
  output_write(dump, heights, count * sizeof *heights);
}

static void save_dump(const char *path, const tarn_pond *pond) {
  int width = tarn_pond_width(pond), height = tarn_pond_height(pond);
  int16_t *block = require_memory(malloc(DUMP_BLOCK_CELLS * sizeof *block));
  output dump = output_open(path);
  for (int y = 0; y < height;) {
    size_t filled = 0;
    for (; y < height && filled + width <= DUMP_BLOCK_CELLS; y++, filled += width)
      tarn_pond_read_row(pond, TARN_FIELD_NOW, y, (tarn_span){0, width}, block + filled);
    dump_heights(&dump, block, filled);
  }
  output_close(&dump);
  free(block);
}

static void save_png(const char *path, const tarn_world *world, tarn_assets *assets,
                     const tarn_compute *compute) {
  tarn_problem problem;
  tarn_image picture;
  tarn_buffer file = {};
  tarn_camera *camera = require_memory(tarn_camera_create(assets, compute));
  require(tarn_camera_draw(camera, world, &picture, &problem), &problem);
  require(tarn_image_encode_png(&picture, &file, &problem), &problem);
  output_save(path, tarn_buffer_bytes(&file));
  tarn_buffer_free(&file);
  tarn_camera_destroy(camera);
}

void stills_save(const stills *paths, const tarn_world *world, tarn_assets *assets,
                 const tarn_compute *compute) {
  stills_check_kind(paths, tarn_world_kind_of(world));
  if (paths->dump) save_dump(paths->dump, tarn_world_pond(world));
  if (paths->png) save_png(paths->png, world, assets, compute);
}
