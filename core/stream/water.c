/* A pond's two fields as small residuals, a byte each, ready for deflate. */
#include <stdlib.h>
#include <string.h>

#include "stream/codec.h"
#include "world/state.h"

enum { MARGIN = 8, ROWS_KEPT = 4, ESCAPE = 255 };

/* The latest rows of both fields, with zeros around them, and room for a row of residuals. */
typedef struct window {
  int16_t *memory;
  int width, pitch;
  int16_t *guess;
  uint16_t *codes;
} window;

static bool window_open(window *rows, int width) {
  int pitch = width + 2 * MARGIN;
  int16_t *memory = calloc((size_t)pitch * (2 * ROWS_KEPT + 2), sizeof *memory);
  if (!memory) return false;
  int16_t *spare = memory + pitch * 2 * ROWS_KEPT;
  *rows = (window){memory, width, pitch, spare, (uint16_t *)spare + pitch};
  return true;
}

static int16_t *row_of(const window *rows, tarn_field field, int y) {
  return rows->memory + ((int)field * ROWS_KEPT + (y + ROWS_KEPT) % ROWS_KEPT) * rows->pitch + MARGIN;
}

/* Cells of even and odd x + y + step never mix, so each guess uses only cells of its own class. The
 * weights are least-squares fits to rain, rounded. Sums wrap at 16 bits, which loses nothing. */
static void guess_now(const window *rows, int y, tarn_span span, int16_t *restrict guess) {
  const int16_t *up1 = row_of(rows, TARN_FIELD_NOW, y - 1), *up2 = row_of(rows, TARN_FIELD_NOW, y - 2),
                *up3 = row_of(rows, TARN_FIELD_NOW, y - 3);
  for (int x = span.begin; x < span.end; x++) {
    int16_t eighths = (int16_t)(up1[x - 3] + up1[x + 3] + up3[x - 1] + up3[x + 1] -
                                4 * (up2[x - 2] + up2[x] + up2[x + 2]) + 4);
    guess[x] = (int16_t)(up1[x - 1] + up1[x + 1] + (eighths >> 3));
  }
}

static void guess_before(const window *rows, int y, tarn_span span, int16_t *restrict guess) {
  const int16_t *up1 = row_of(rows, TARN_FIELD_BEFORE, y - 1), *up2 = row_of(rows, TARN_FIELD_BEFORE, y - 2);
  const int16_t *now = row_of(rows, TARN_FIELD_NOW, y), *now_up = row_of(rows, TARN_FIELD_NOW, y - 1);
  for (int x = span.begin; x < span.end; x++) {
    int16_t quarters = (int16_t)(3 * (up1[x - 1] + up1[x + 1]) - 2 * up2[x] + now[x - 1] + now[x + 1] -
                                 now_up[x - 2] - now_up[x + 2] + 2);
    guess[x] = (int16_t)(quarters >> 2);
  }
}

static void guess_row(const window *rows, tarn_field field, int y, tarn_span span) {
  (field == TARN_FIELD_NOW ? guess_now : guess_before)(rows, y, span, rows->guess);
}

static int16_t *cleared_row(const window *rows, tarn_field field, int y) {
  return memset(row_of(rows, field, y), 0, (size_t)rows->width * sizeof(int16_t));
}

static void write_row(const window *rows, const tarn_pond *pond, tarn_field field, int y, tarn_buffer *out) {
  int16_t *row = cleared_row(rows, field, y);
  tarn_span span = tarn_read_moving_row(pond, field, y, row);
  int count = span.end - span.begin;
  tarn_wire_put_varint(out, (uint64_t)count);
  if (!count) return;
  tarn_wire_put_varint(out, (uint64_t)span.begin);
  guess_row(rows, field, y, span);
  uint8_t *restrict bytes = tarn_buffer_extend(out, (size_t)count);
  if (!bytes) return;
  uint16_t *restrict codes = rows->codes;
  const int16_t *heights = row + span.begin, *guess = rows->guess + span.begin;
  for (int i = 0; i < count; i++) {
    codes[i] = zigzag((int16_t)(heights[i] - guess[i]));
    bytes[i] = (uint8_t)(codes[i] < ESCAPE ? codes[i] : ESCAPE);
  }
  if (!memchr(bytes, ESCAPE, (size_t)count)) return;
  for (int i = 0; i < count; i++)
    if (codes[i] >= ESCAPE) tarn_wire_put_fixed(out, codes[i], 2);
}

static void read_row(const window *rows, wire_reader *in, tarn_field field, int y, tarn_pond *pond) {
  int16_t *row = cleared_row(rows, field, y);
  int count = (int)tarn_wire_get_varint(in, (uint64_t)rows->width);
  if (!count) return;
  int begin = (int)tarn_wire_get_varint(in, (uint64_t)(rows->width - count));
  const uint8_t *bytes = tarn_wire_get_bytes(in, (size_t)count).data;
  if (in->failed) return;
  guess_row(rows, field, y, (tarn_span){begin, begin + count});
  int16_t *restrict heights = row + begin;
  const int16_t *guess = rows->guess + begin;
  for (int i = 0; i < count; i++) heights[i] = (int16_t)(guess[i] + unzigzag(bytes[i]));
  for (const uint8_t *at = bytes, *end = bytes + count; (at = memchr(at, ESCAPE, (size_t)(end - at))); at++)
    heights[at - bytes] = (int16_t)(guess[at - bytes] + unzigzag((uint16_t)tarn_wire_get_fixed(in, 2)));
  tarn_pond_write_row(pond, field, y, row);
}

tarn_status tarn_water_write(const tarn_pond *pond, tarn_buffer *out) {
  window rows;
  if (!window_open(&rows, tarn_pond_width(pond))) return TARN_ERROR_MEMORY;
  for (int y = 0; y < tarn_pond_height(pond); y++) {
    write_row(&rows, pond, TARN_FIELD_NOW, y, out);
    write_row(&rows, pond, TARN_FIELD_BEFORE, y, out);
  }
  free(rows.memory);
  return TARN_OK;
}

tarn_status tarn_water_read(wire_reader *in, tarn_pond *pond) {
  window rows;
  if (!window_open(&rows, tarn_pond_width(pond))) return TARN_ERROR_MEMORY;
  for (int y = 0; y < tarn_pond_height(pond) && !in->failed; y++) {
    read_row(&rows, in, TARN_FIELD_NOW, y, pond);
    read_row(&rows, in, TARN_FIELD_BEFORE, y, pond);
  }
  free(rows.memory);
  return in->failed ? TARN_ERROR_DAMAGED : TARN_OK;
}
