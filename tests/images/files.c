#include "files.h"

#include <stdlib.h>

#include "check.h"

unsigned png_sample(int x, int y, int channel, int depth) {
  return (x * 7919U + y * 26029U + channel * x * 4099U) % (1U << depth);
}

png_color png_palette_colour(int index) {
  return (png_color){(png_byte)index, (png_byte)(255 - index), (png_byte)(index * 7)};
}

/* As a JPEG has it. A PNG leaves out the prefix. */
enum { EXIF_PREFIX = 6 };
typedef struct exif_segment {
  uint8_t bytes[32];
} exif_segment;

static exif_segment exif_with(int orientation) {
  /* A big-endian directory of one entry: tag 0x112, one short. */
  exif_segment exif = {"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"};
  exif.bytes[25] = (uint8_t)orientation;
  return exif;
}

static void append_png_bytes(png_structp png, png_bytep data, size_t size) {
  tarn_buffer_append(png_get_io_ptr(png), data, size);
}

static void write_png_rows(png_structp png, int channels, int depth) {
  png_set_packing(png);
  for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
    for (int y = 0; y < PNG_HEIGHT; y++) {
      png_byte row[PNG_WIDTH * 8], *next = row;
      for (int i = 0; i < PNG_WIDTH * channels; i++) {
        unsigned sample = png_sample(i / channels, y, i % channels, depth);
        if (depth == 16) *next++ = (png_byte)(sample >> 8);
        *next++ = (png_byte)sample;
      }
      png_write_row(png, row);
    }
  }
}

tarn_buffer make_png(png_kind kind) {
  tarn_buffer file = {};
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &file, append_png_bytes, nullptr);
  png_set_IHDR(png, info, PNG_WIDTH, PNG_HEIGHT, kind.depth, kind.colour_type, kind.interlaced, 0, 0);
  if (kind.colour_type == PNG_COLOR_TYPE_PALETTE) {
    png_color palette[256];
    for (int i = 0; i < 256; i++) palette[i] = png_palette_colour(i);
    png_set_PLTE(png, info, palette, 1 << kind.depth);
  }
  if (kind.keyed) png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){});
  png_set_text(png, info, &(png_text){.compression = -1, .key = "Location", .text = "at home"}, 1);
  exif_segment exif = exif_with(kind.orientation);
  if (kind.orientation) png_set_eXIf_1(png, info, sizeof exif - EXIF_PREFIX, exif.bytes + EXIF_PREFIX);
  png_write_info(png, info);
  write_png_rows(png, png_get_channels(png, info), kind.depth);
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

static bool colour_has(char colour, int channel) {
  return colour == 'W' || colour == "RGB"[channel];
}

/* As the fourth channel of inverted CMYK, 255 is no black ink. */
static void fill_jpeg_row(uint8_t *row, int width, const char *halves) {
  for (int x = 0; x < width; x++)
    for (int channel = 0; channel < 4; channel++)
      row[4 * x + channel] = channel == 3 || colour_has(halves[x >= width / 2], channel) ? 255 : 0;
}

static void write_orientation(struct jpeg_compress_struct *jpeg, int orientation) {
  exif_segment exif = exif_with(orientation);
  static const uint8_t other[] = "http://ns.adobe.com/xap/1.0/";
  jpeg_write_marker(jpeg, JPEG_APP0 + 1, other, sizeof other);
  jpeg_write_marker(jpeg, JPEG_APP0 + 1, exif.bytes, sizeof exif);
}

tarn_buffer make_jpeg(jpeg_kind kind) {
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
  unsigned char *data = nullptr;
  unsigned long size = 0;
  jpeg_create_compress(&jpeg);
  jpeg_mem_dest(&jpeg, &data, &size);
  jpeg.image_width = kind.width;
  jpeg.image_height = kind.height;
  jpeg.input_components = 4;
  jpeg.in_color_space = kind.space == JCS_CMYK || kind.space == JCS_YCCK ? JCS_CMYK : JCS_EXT_RGBX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_colorspace(&jpeg, kind.space);
  if (kind.progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  if (kind.orientation) write_orientation(&jpeg, kind.orientation);

  tarn_image rows = blank_image(kind.width, 2);
  fill_jpeg_row(pixel_at(&rows, 0, 0), kind.width, "RG");
  fill_jpeg_row(pixel_at(&rows, 0, 1), kind.width, "BW");
  for (int y = 0; y < kind.height; y++)
    jpeg_write_scanlines(&jpeg, &(JSAMPROW){pixel_at(&rows, 0, y >= kind.height / 2)}, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  free(rows.pixels);
  return (tarn_buffer){.data = data, .size = size, .capacity = size};
}

tarn_image decode(const tarn_buffer *file) {
  tarn_image image;
  tarn_problem problem;
  CHECK_THAT(tarn_image_decode(tarn_buffer_bytes(file), &image, nullptr, &problem), "%s", problem.text);
  return image;
}

tarn_buffer encode(const tarn_image *image) {
  tarn_buffer file = {};
  tarn_problem problem;
  CHECK_THAT(tarn_image_encode_png(image, &file, &problem), "%s", problem.text);
  return file;
}

const tarn_asset *add_file(tarn_assets *assets, const tarn_buffer *file, tarn_layer layer, int width,
                           int height) {
  tarn_problem problem;
  const tarn_asset *asset =
      tarn_assets_add_file(assets, tarn_buffer_bytes(file), layer, width, height, &problem);
  CHECK_THAT(asset, "%s", problem.text);
  return asset;
}

tarn_image blank_image(int width, int height) {
  tarn_image image = {calloc((size_t)width * height, 4), width, height, (size_t)width * 4};
  CHECK(image.pixels);
  return image;
}

uint8_t *pixel_at(const tarn_image *image, int x, int y) {
  return image->pixels + y * image->stride + (size_t)x * 4;
}

void check_quarters(const tarn_image *image, const char *colours) {
  for (int quarter = 0; quarter < 4; quarter++) {
    const uint8_t *pixel =
        pixel_at(image, image->width * (1 + quarter % 2 * 2) / 4, image->height * (1 + quarter / 2 * 2) / 4);
    for (int channel = 0; channel < 3; channel++)
      CHECK_NEAR(pixel[channel], colour_has(colours[quarter], channel) ? 255 : 0, 6);
    CHECK_EQUAL(pixel[3], 255);
  }
}
