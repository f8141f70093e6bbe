/* What the files of this folder share. */
#ifndef TARN_IMAGES_IMAGE_H
#define TARN_IMAGES_IMAGE_H

#include <tarn/images.h>

enum { PIXEL_SIZE = 4, ALPHA = 3, OPAQUE = 255 };

/* An image as its file stores it. */
typedef struct decoded_image {
  tarn_image image;
  bool has_alpha;
  int orientation; /* EXIF's 1 to 8; anything else is upright */
} decoded_image;

/* The size at which an image will be shown, so that a decoder may skip finer detail. Zeros ask for
 * every pixel. */
typedef struct wanted_size {
  int width, height;
} wanted_size;

static inline uint8_t *image_pixel(const tarn_image *image, int x, int y) {
  return image->pixels + (size_t)y * image->stride + (size_t)x * PIXEL_SIZE;
}

static inline bool orientation_swaps_axes(int orientation) {
  return orientation >= 5 && orientation <= 8;
}

bool tarn_image_check_size(int64_t width, int64_t height, tarn_problem *problem);
/* Checks the size against the limits, and allocates transparent pixels. */
bool tarn_image_create(int64_t width, int64_t height, tarn_image *image, tarn_problem *problem);
/* tarn_image_decode(), which may give a smaller image that still covers `wanted`. */
bool tarn_image_decode_for(tarn_bytes file, wanted_size wanted, tarn_image *image, bool *has_alpha,
                           tarn_problem *problem);

/* The caller frees the pixels, after a failure too. */
bool tarn_png_read(tarn_bytes file, decoded_image *decoded, tarn_problem *problem);
bool tarn_jpeg_read(tarn_bytes file, wanted_size wanted, decoded_image *decoded, tarn_problem *problem);

/* Appends a PNG file, with or without an alpha channel. */
bool tarn_png_write(const tarn_image *image, bool with_alpha, tarn_buffer *file, tarn_problem *problem);
/* Whether a valid image file is laid out as tarn_png_write() does it: pixels and nothing else. */
bool tarn_png_is_bare(tarn_bytes file);
bool tarn_image_is_opaque(const tarn_image *image);

/* The orientation in a JPEG's APP1 segment, or 0. */
int tarn_exif_orientation(tarn_bytes segment);
/* Replaces the pixels with upright ones. */
bool tarn_image_make_upright(tarn_image *image, int orientation, tarn_problem *problem);

/* Draws built-in art. Free `image->pixels` with free(). */
bool tarn_art_draw(const char *name, int width, int height, tarn_image *image, tarn_problem *problem);

#endif
