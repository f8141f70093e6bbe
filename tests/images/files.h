/* Image files for the tests, written by libpng and libjpeg themselves. */
#ifndef TARN_TESTS_FILES_H
#define TARN_TESTS_FILES_H

#include <stdio.h>

#include <jpeglib.h>
#include <png.h>

#include <tarn/images.h>

/* The PNG files' samples, of `depth` bits each. */
unsigned png_sample(int x, int y, int channel, int depth);
png_color png_palette_colour(int index);

typedef struct png_kind {
  int colour_type, depth;
  bool interlaced;
  bool keyed;      /* has a tRNS chunk, which makes the first palette entry or black transparent */
  int orientation; /* 0 for no EXIF */
} png_kind;

enum { PNG_WIDTH = 19, PNG_HEIGHT = 11 };
tarn_buffer make_png(png_kind kind);

/* A JPEG has four quarters, as stored: red and green above, blue and white below. */
typedef struct jpeg_kind {
  int width, height;
  J_COLOR_SPACE space;
  bool progressive;
  int orientation; /* 0 for no EXIF */
} jpeg_kind;

tarn_buffer make_jpeg(jpeg_kind kind);

/* These fail the test if the call fails. */
tarn_image decode(const tarn_buffer *file);
tarn_buffer encode(const tarn_image *image);
const tarn_asset *add_file(tarn_assets *assets, const tarn_buffer *file, tarn_layer layer, int width,
                           int height);

tarn_image blank_image(int width, int height);
uint8_t *pixel_at(const tarn_image *image, int x, int y);
/* Checks the colours of the quarters, given as letters such as "RGBW". */
void check_quarters(const tarn_image *image, const char *colours);

#endif
