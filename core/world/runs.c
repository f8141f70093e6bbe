#include "world/runs.h"

#include <tarn/world.h>

enum { LEAST_WALL_ALPHA = 128 };

int tarn_wall_runs(const void *pond, int x, int y, int *value) {
  bool wall = false;
  int end = tarn_pond_wall_run(pond, x, y, &wall);
  *value = wall;
  return end;
}

int tarn_speed_runs(const void *pond, int x, int y, int *value) {
  return tarn_pond_speed_run(pond, x, y, value);
}

static int barrier_runs(const void *source, int x, int y, int *value) {
  const tarn_image *barrier = source;
  const uint8_t *alpha = barrier->pixels + y * barrier->stride + 3;
  *value = alpha[4 * x] >= LEAST_WALL_ALPHA;
  while (x < barrier->width && (alpha[4 * x] >= LEAST_WALL_ALPHA) == *value) x++;
  return x;
}

void tarn_image_data(const tarn_image_hash *hash, const tarn_image *barrier, tarn_buffer *out) {
  tarn_buffer_append(out, hash->bytes, sizeof hash->bytes);
  if (barrier) tarn_runs_write(barrier_runs, barrier, barrier->width, barrier->height, out);
}

static void put_run(tarn_buffer *out, int value, uint64_t length) {
  if (!length) return;
  tarn_wire_put_varint(out, (uint64_t)value);
  tarn_wire_put_varint(out, length);
}

void tarn_runs_write(run_source *next, const void *source, int width, int height, tarn_buffer *out) {
  int held = 0;
  uint64_t length = 0;
  for (int y = 0; y < height; y++) {
    for (int x = 0, end = 0, value = 0; x < width; x = end) {
      end = next(source, x, y, &value);
      if (value != held) {
        put_run(out, held, length);
        held = value;
        length = 0;
      }
      length += (uint64_t)(end - x);
    }
  }
  put_run(out, held, length);
}

tarn_status tarn_runs_paint(wire_reader *in, int least, int most, tarn_pond *pond, span_painter *paint) {
  int width = tarn_pond_width(pond), cells = width * tarn_pond_height(pond);
  for (int cell = 0; cell < cells;) {
    int value = (int)tarn_wire_get_varint(in, (uint64_t)most);
    int end = cell + (int)tarn_wire_get_varint(in, (uint64_t)(cells - cell));
    if (in->failed || value < least || end == cell) return TARN_ERROR_DAMAGED;
    for (int y = cell / width; paint && y * width < end; y++) {
      int begin = cell - y * width, stop = end - y * width;
      tarn_status status =
          paint(pond, y, (tarn_span){begin < 0 ? 0 : begin, stop > width ? width : stop}, value);
      if (status) return status;
    }
    cell = end;
  }
  return TARN_OK;
}
