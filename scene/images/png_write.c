/* Writes PNG files. libpng can only deflate through zlib, which is several times slower than ISA-L,
 * and a file with one filter and three chunks needs little else of it. */
#include "image.h"

#include <stdlib.h>
#include <string.h>

#include <isa-l/crc.h>
#include <png.h>

#include <tarn/deflate.h>

enum { SIGNATURE_SIZE = 8, WORD_SIZE = 4, HEADER_SIZE = 13, CHUNK_OVERHEAD = 3 * WORD_SIZE };
enum { DEPTH_AT = 8, COLOUR_TYPE_AT = 9 };

/* Returns where the chunk starts, for end_chunk(). */
static size_t begin_chunk(tarn_buffer *file, const char *type) {
  size_t start = file->size;
  tarn_buffer_extend(file, WORD_SIZE);
  tarn_buffer_append(file, type, WORD_SIZE);
  return start;
}

static void end_chunk(tarn_buffer *file, size_t start) {
  uint8_t *checksum = tarn_buffer_extend(file, WORD_SIZE);
  if (!checksum) return;
  size_t size = file->size - start - CHUNK_OVERHEAD;
  png_save_uint_32(file->data + start, (png_uint_32)size);
  png_save_uint_32(checksum, crc32_gzip_refl(0, file->data + start + WORD_SIZE, WORD_SIZE + size));
}

static void write_header(const tarn_image *image, bool with_alpha, tarn_buffer *file) {
  uint8_t header[HEADER_SIZE] = {};
  png_save_uint_32(header, image->width);
  png_save_uint_32(header + WORD_SIZE, image->height);
  header[DEPTH_AT] = 8;
  header[COLOUR_TYPE_AT] = with_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
  tarn_buffer_append(file, "\x89PNG\r\n\x1a\n", SIGNATURE_SIZE);
  size_t start = begin_chunk(file, "IHDR");
  tarn_buffer_append(file, header, sizeof header);
  end_chunk(file, start);
}

/* Copies whole pixels; where alpha is not wanted, the next pixel overwrites it. */
static void pack_row(const uint8_t *pixels, size_t width, size_t channels, uint8_t *packed) {
  for (size_t x = 0; x < width; x++) memcpy(packed + x * channels, pixels + x * PIXEL_SIZE, PIXEL_SIZE);
}

static int16_t magnitude(int16_t value) {
  return value < 0 ? (int16_t)-value : value;
}

/* Paeth's predictor, in 16 bits and without branches so that compilers vectorise it. */
static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, size_t channels,
                       uint8_t *restrict filtered) {
  for (size_t i = 0; i < size; i++) {
    int16_t left = (row - channels)[i], up = above[i], corner = (above - channels)[i];
    int16_t left_error = magnitude(up - corner), up_error = magnitude(left - corner);
    int16_t corner_error = magnitude(left + up - 2 * corner);
    int16_t other = up_error <= corner_error ? up : corner;
    int16_t other_error = up_error <= corner_error ? up_error : corner_error;
    filtered[i] = (uint8_t)(row[i] - (left_error <= other_error ? left : other));
  }
}

/* Appends the rows as they go into the compressor: each is its filter's number and its residuals. */
static bool filter_image(const tarn_image *image, size_t channels, tarn_buffer *filtered) {
  /* A packed row starts with one pixel of zeros, which is left of the first. */
  size_t size = image->width * channels, room = PIXEL_SIZE + size + 1;
  uint8_t *packed = calloc(2, room), *next = tarn_buffer_extend(filtered, (1 + size) * image->height);
  bool ok = packed && next;
  for (int y = 0; ok && y < image->height; y++, next += 1 + size) {
    uint8_t *row = packed + y % 2 * room + PIXEL_SIZE, *above = packed + (y + 1) % 2 * room + PIXEL_SIZE;
    pack_row(image_pixel(image, 0, y), image->width, channels, row);
    next[0] = PNG_FILTER_VALUE_PAETH;
    filter_row(row, above, size, channels, next + 1);
  }
  free(packed);
  return ok;
}

bool tarn_png_write(const tarn_image *image, bool with_alpha, tarn_buffer *file, tarn_problem *problem) {
  tarn_buffer filtered = {};
  write_header(image, with_alpha, file);
  size_t start = begin_chunk(file, "IDAT");
  bool written = filter_image(image, with_alpha ? PIXEL_SIZE : PIXEL_SIZE - 1, &filtered) &&
                 tarn_deflate(tarn_buffer_bytes(&filtered), file) == TARN_OK;
  tarn_buffer_free(&filtered);
  end_chunk(file, start);
  end_chunk(file, begin_chunk(file, "IEND"));
  return (written && !file->failed) || tarn_fail(problem, "out of memory for the PNG file");
}

bool tarn_image_encode_png(const tarn_image *image, tarn_buffer *file, tarn_problem *problem) {
  return tarn_png_write(image, !tarn_image_is_opaque(image), file, problem);
}

bool tarn_png_is_bare(tarn_bytes file) {
  const size_t second_chunk = SIGNATURE_SIZE + CHUNK_OVERHEAD + HEADER_SIZE;
  const size_t overhead = second_chunk + 2 * CHUNK_OVERHEAD;
  if (file.size < overhead || png_sig_cmp(file.data, 0, SIGNATURE_SIZE) != 0) return false;
  const uint8_t *header = file.data + SIGNATURE_SIZE + 2 * WORD_SIZE, *chunk = file.data + second_chunk;
  return header[DEPTH_AT] == 8 && memcmp(chunk + WORD_SIZE, "IDAT", WORD_SIZE) == 0 &&
         png_get_uint_32(chunk) == file.size - overhead;
}
