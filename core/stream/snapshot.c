/* Snapshots are differenced down and then across, so two running sums decode them. */
#include <stdlib.h>

#include "stream/codec.h"
#include "world/state.h"

static int samples_in(int cells, int scale) {
  return (cells + scale - 1) / scale;
}

static bool variant_exists(int scale, int shift) {
  return scale >= 1 && scale <= TARN_SNAPSHOT_MAX_SCALE && shift >= 0 && shift <= TARN_SNAPSHOT_MAX_SHIFT;
}

static void write_header(const tarn_snapshot *snapshot, tarn_buffer *message) {
  uint8_t start[] = {TARN_MESSAGE_SNAPSHOT, TARN_STREAM_VERSION, (uint8_t)snapshot->scale,
                     (uint8_t)snapshot->shift};
  tarn_buffer_append(message, start, sizeof start);
  tarn_wire_put_fixed(message, (uint64_t)snapshot->width, 2);
  tarn_wire_put_fixed(message, (uint64_t)snapshot->height, 2);
  tarn_wire_put_fixed(message, snapshot->tick, 8);
}

/* `cells` is a row of the pond, and is spoilt. `above` holds the last row's samples, and `changes`
 * starts after a zero. */
static void difference_row(const tarn_snapshot *snapshot, int16_t *restrict cells, int16_t *restrict above,
                           int16_t *restrict changes, uint8_t *restrict low, uint8_t *restrict high) {
  int width = snapshot->width, shift = snapshot->shift, half = 1 << shift >> 1;
  if (snapshot->scale > 1)
    for (int x = 0; x < width; x++) cells[x] = cells[x * snapshot->scale];
  for (int x = 0; x < width; x++) {
    int16_t sample = (int16_t)((int16_t)(cells[x] + half) >> shift);
    changes[x] = (int16_t)(sample - above[x]);
    above[x] = sample;
  }
  for (int x = 0; x < width; x++) {
    uint16_t code = zigzag((int16_t)(changes[x] - changes[x - 1]));
    low[x] = (uint8_t)code;
    high[x] = (uint8_t)(code >> 8);
  }
}

tarn_status tarn_snapshot_write(const tarn_world *world, int scale, int shift, tarn_buffer *message,
                                tarn_buffer *body) {
  if (!world->pond) return TARN_ERROR_WORLD_KIND;
  if (!variant_exists(scale, shift)) return TARN_ERROR_ARGUMENT;
  int cells = tarn_pond_width(world->pond);
  tarn_snapshot snapshot = {.tick = world->tick,
                            .scale = scale,
                            .shift = shift,
                            .width = samples_in(cells, scale),
                            .height = samples_in(tarn_pond_height(world->pond), scale)};
  write_header(&snapshot, message);
  size_t samples = (size_t)snapshot.width * snapshot.height;
  uint8_t *low = tarn_buffer_extend(body, 2 * samples);
  int16_t *rows = low && !message->failed ? calloc(3 * (size_t)cells + 1, sizeof *rows) : nullptr;
  if (!rows) return TARN_ERROR_MEMORY;
  for (int y = 0; y < snapshot.height; y++, low += snapshot.width) {
    tarn_pond_read_row(world->pond, TARN_FIELD_NOW, y * scale, (tarn_span){0, cells}, rows);
    difference_row(&snapshot, rows, rows + cells, rows + 2 * cells + 1, low, low + samples);
  }
  free(rows);
  return TARN_OK;
}

tarn_status tarn_snapshot_parse(tarn_bytes message, tarn_snapshot *snapshot) {
  wire_reader in = {.rest = message};
  tarn_status status = read_message_start(&in, TARN_MESSAGE_SNAPSHOT);
  if (status) return status;
  snapshot->scale = (int)tarn_wire_get_fixed(&in, 1);
  snapshot->shift = (int)tarn_wire_get_fixed(&in, 1);
  snapshot->width = (int)tarn_wire_get_fixed(&in, 2);
  snapshot->height = (int)tarn_wire_get_fixed(&in, 2);
  snapshot->tick = tarn_wire_get_fixed(&in, 8);
  snapshot->deflated = in.rest;
  if (in.failed || !variant_exists(snapshot->scale, snapshot->shift) || snapshot->tick > WORLD_COUNT_MAX)
    return TARN_ERROR_DAMAGED;
  int most = samples_in(TARN_POND_MAX_SIZE, snapshot->scale);
  bool sized = snapshot->width && snapshot->height && snapshot->width <= most && snapshot->height <= most;
  return sized && could_inflate(in.rest.size, 2 * (size_t)snapshot->width * snapshot->height)
             ? TARN_OK
             : TARN_ERROR_DAMAGED;
}

tarn_status tarn_snapshot_read_body(const tarn_snapshot *snapshot, tarn_bytes body, int16_t *heights) {
  size_t width = (size_t)snapshot->width, samples = width * snapshot->height;
  if (body.size != 2 * samples) return TARN_ERROR_DAMAGED;
  /* Sums modulo 2^16 do not mind that the scaling comes first. */
  for (size_t start = 0; start < samples; start += width) {
    uint16_t change = 0;
    for (size_t i = start; i < start + width; i++) {
      change += (uint16_t)unzigzag((uint16_t)(body.data[i] | body.data[samples + i] << 8));
      heights[i] = (int16_t)((change << snapshot->shift) + (start ? heights[i - width] : 0));
    }
  }
  return TARN_OK;
}

/* Fills a row of cells from the two rows of samples around it. */
static void enlarge_row(const tarn_snapshot *snapshot, const int16_t *above, const int16_t *below, int down,
                        int16_t *cells, int cell_count) {
  int scale = snapshot->scale;
  float share = 1.0F / (float)(scale * scale);
  for (int sample = 0, x = 0; x < cell_count; sample++) {
    int next = sample + (sample + 1 < snapshot->width);
    int left = above[sample] * (scale - down) + below[sample] * down;
    int right = above[next] * (scale - down) + below[next] * down;
    for (int across = 0; across < scale && x < cell_count; across++)
      cells[x++] = (int16_t)((float)(left * (scale - across) + right * across) * share);
  }
}

tarn_status tarn_snapshot_show(const tarn_snapshot *snapshot, const int16_t *heights, tarn_world *world) {
  if (!world->pond) return TARN_ERROR_WORLD_KIND;
  int width = tarn_pond_width(world->pond), height = tarn_pond_height(world->pond), scale = snapshot->scale;
  if (snapshot->width != samples_in(width, scale) || snapshot->height != samples_in(height, scale))
    return TARN_ERROR_DAMAGED;
  for (int y = 0; y < height; y++) {
    const int16_t *above = heights + y / scale * snapshot->width;
    const int16_t *below = y / scale + 1 < snapshot->height ? above + snapshot->width : above;
    if (scale > 1) enlarge_row(snapshot, above, below, y % scale, world->row, width);
    tarn_pond_write_row(world->pond, TARN_FIELD_NOW, y, scale > 1 ? world->row : above);
  }
  world->tick = snapshot->tick;
  return TARN_OK;
}
