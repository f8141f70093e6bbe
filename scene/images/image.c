/* Images in memory: limits, decoding by file type, and scaling. */
#include "image.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_image_resize.h>

bool tarn_image_check_size(int64_t width, int64_t height, tarn_problem *problem) {
  if (width < 1 || height < 1) return tarn_fail(problem, "the image has no pixels");
  if (width <= TARN_IMAGE_MAX_SIDE && height <= TARN_IMAGE_MAX_SIDE &&
      width * height <= TARN_IMAGE_MAX_PIXELS)
    return true;
  return tarn_fail(
      problem, "the image is too large: %lld x %lld pixels, and the limit is %d a side and %d million in all",
      (long long)width, (long long)height, TARN_IMAGE_MAX_SIDE, TARN_IMAGE_MAX_PIXELS / 1000000);
}

bool tarn_image_create(int64_t width, int64_t height, tarn_image *image, tarn_problem *problem) {
  *image = (tarn_image){};
  if (!tarn_image_check_size(width, height, problem)) return false;
  *image = (tarn_image){calloc(width * height, PIXEL_SIZE), (int)width, (int)height, width * PIXEL_SIZE};
  return image->pixels || tarn_fail(problem, "out of memory for the image");
}

bool tarn_image_is_opaque(const tarn_image *image) {
  uint8_t common = OPAQUE;
  for (int y = 0; y < image->height && common == OPAQUE; y++) {
    const uint8_t *row = image_pixel(image, 0, y);
    for (size_t x = 0; x < (size_t)image->width; x++) common &= row[x * PIXEL_SIZE + ALPHA];
  }
  return common == OPAQUE;
}

static bool starts_with(tarn_bytes file, const char *magic) {
  return file.size >= strlen(magic) && memcmp(file.data, magic, strlen(magic)) == 0;
}

static bool read_by_type(tarn_bytes file, wanted_size wanted, decoded_image *decoded, tarn_problem *problem) {
  if (file.size == 0) return tarn_fail(problem, "the image file is empty");
  if (starts_with(file, "\x89PNG")) return tarn_png_read(file, decoded, problem);
  if (starts_with(file, "\xff\xd8")) return tarn_jpeg_read(file, wanted, decoded, problem);
  return tarn_fail(problem, "the file is not a PNG or JPEG image");
}

bool tarn_image_decode_for(tarn_bytes file, wanted_size wanted, tarn_image *image, bool *has_alpha,
                           tarn_problem *problem) {
  decoded_image decoded = {};
  *image = (tarn_image){};
  if (!read_by_type(file, wanted, &decoded, problem) ||
      !tarn_image_make_upright(&decoded.image, decoded.orientation, problem)) {
    free(decoded.image.pixels);
    return false;
  }
  *image = decoded.image;
  if (has_alpha) *has_alpha = decoded.has_alpha;
  return true;
}

bool tarn_image_decode(tarn_bytes file, tarn_image *image, bool *has_alpha, tarn_problem *problem) {
  return tarn_image_decode_for(file, (wanted_size){}, image, has_alpha, problem);
}

/* The largest centred part of the image that has the proportions of `shape`. */
static tarn_image centred_part(const tarn_image *image, const tarn_image *shape) {
  tarn_image part = *image;
  int64_t width = ((int64_t)image->height * shape->width + shape->height - 1) / shape->height;
  int64_t height = ((int64_t)image->width * shape->height + shape->width - 1) / shape->width;
  if (width < part.width) part.width = (int)width;
  if (height < part.height) part.height = (int)height;
  part.pixels = image_pixel(image, (image->width - part.width) / 2, (image->height - part.height) / 2);
  return part;
}

bool tarn_image_scale(const tarn_image *image, int width, int height, tarn_image *scaled,
                      tarn_problem *problem) {
  if (!tarn_image_create(width, height, scaled, problem)) return false;
  tarn_image part = centred_part(image, scaled);
  /* Weighting by alpha keeps the colour of transparent pixels out of the edges. */
  int alpha = tarn_image_is_opaque(&part) ? STBIR_ALPHA_CHANNEL_NONE : ALPHA;
  if (stbir_resize_uint8_generic(part.pixels, part.width, part.height, (int)part.stride, scaled->pixels,
                                 width, height, (int)scaled->stride, PIXEL_SIZE, alpha, 0, STBIR_EDGE_CLAMP,
                                 STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_LINEAR, nullptr))
    return true;
  free(scaled->pixels);
  *scaled = (tarn_image){};
  return tarn_fail(problem, "out of memory for scaling the image");
}
