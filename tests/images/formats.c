/* Reading and writing image files. */
#include <stdlib.h>

#include "check.h"
#include "files.h"

static int eight_bits(unsigned sample, int depth) {
  return (int)lround(sample * 255.0 / ((1 << depth) - 1));
}

static void expected_pixel(png_kind kind, int x, int y, uint8_t pixel[4]) {
  int colours = kind.colour_type == PNG_COLOR_TYPE_RGB || kind.colour_type == PNG_COLOR_TYPE_RGBA ? 3 : 1;
  unsigned any = 0;
  for (int channel = 0; channel < 3; channel++) {
    unsigned sample = png_sample(x, y, channel % colours, kind.depth);
    pixel[channel] = (uint8_t)eight_bits(sample, kind.depth);
    any |= sample;
  }
  if (kind.colour_type == PNG_COLOR_TYPE_PALETTE) {
    png_color colour = png_palette_colour((int)any);
    memcpy(pixel, &colour, sizeof colour);
  }
  pixel[3] = kind.keyed && !any ? 0 : 255;
  if (kind.colour_type & PNG_COLOR_MASK_ALPHA)
    pixel[3] = eight_bits(png_sample(x, y, colours, kind.depth), kind.depth);
}

static void check_png(png_kind kind) {
  tarn_buffer file = make_png(kind);
  tarn_image image;
  tarn_problem problem;
  bool has_alpha;
  CHECK(tarn_image_decode(tarn_buffer_bytes(&file), &image, &has_alpha, &problem));
  CHECK_EQUAL(has_alpha, kind.keyed || kind.colour_type & PNG_COLOR_MASK_ALPHA);
  for (int y = 0; y < PNG_HEIGHT; y++) {
    for (int x = 0; x < PNG_WIDTH; x++) {
      uint8_t expected[4];
      expected_pixel(kind, x, y, expected);
      CHECK_THAT(memcmp(pixel_at(&image, x, y), expected, 4) == 0, "type %d, depth %d, pixel (%d, %d)",
                 kind.colour_type, kind.depth, x, y);
    }
  }
  free(image.pixels);
  tarn_buffer_free(&file);
}

TEST(every_kind_of_png_is_read) {
  static const struct {
    int colour_type, least_depth, most_depth;
  } types[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
               {PNG_COLOR_TYPE_PALETTE, 1, 8},
               {PNG_COLOR_TYPE_RGB, 8, 16},
               {PNG_COLOR_TYPE_GA, 8, 16},
               {PNG_COLOR_TYPE_RGBA, 8, 16}};
  for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
    int variants = types[i].colour_type & PNG_COLOR_MASK_ALPHA ? 2 : 4;
    for (int depth = types[i].least_depth; depth <= types[i].most_depth; depth *= 2)
      for (int variant = 0; variant < variants; variant++)
        check_png((png_kind){types[i].colour_type, depth, .interlaced = variant & 1, .keyed = variant & 2});
  }
}

static tarn_image through_jpeg(jpeg_kind kind) {
  tarn_buffer file = make_jpeg(kind);
  tarn_image image = decode(&file);
  tarn_buffer_free(&file);
  return image;
}

TEST(every_kind_of_jpeg_is_read) {
  static const J_COLOR_SPACE spaces[] = {JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
  for (int progressive = 0; progressive < 2; progressive++) {
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++) {
      tarn_image image = through_jpeg((jpeg_kind){96, 64, spaces[i], progressive, 0});
      check_quarters(&image, "RGBW");
      free(image.pixels);
    }
    tarn_image grey = through_jpeg((jpeg_kind){96, 64, JCS_GRAYSCALE, progressive, 0});
    for (int channel = 0; channel < 3; channel++)
      CHECK_NEAR(pixel_at(&grey, 10, 10)[channel], 0.299 * 255, 2);
    free(grey.pixels);
  }
}

TEST(photos_are_turned_upright) {
  static const char *const upright[] = {"RGBW", "GRWB", "WBGR", "BWRG", "RBGW",
                                        "BRWG", "WGBR", "GWRB", "RGBW"};
  for (int orientation = 1; orientation <= 9; orientation++) {
    tarn_image image = through_jpeg((jpeg_kind){96, 64, JCS_YCbCr, false, orientation});
    CHECK_EQUAL(image.width, orientation >= 5 && orientation <= 8 ? 64 : 96);
    check_quarters(&image, upright[orientation - 1]);
    free(image.pixels);
  }
}

TEST(a_png_is_turned_upright_too) {
  tarn_buffer file = make_png((png_kind){PNG_COLOR_TYPE_GRAY, 8, .orientation = 6});
  tarn_image image = decode(&file);
  CHECK_EQUAL(image.width, PNG_HEIGHT);
  CHECK_EQUAL(*pixel_at(&image, 0, 0), png_sample(0, PNG_HEIGHT - 1, 0, 8));
  free(image.pixels);
  tarn_buffer_free(&file);
}

static void check_refused(tarn_bytes file, const char *cause) {
  tarn_image image;
  tarn_problem problem;
  CHECK(!tarn_image_decode(file, &image, nullptr, &problem));
  CHECK_CONTAINS(problem.text, cause);
  CHECK(!image.pixels);
}

TEST(a_file_cut_anywhere_is_called_truncated) {
  tarn_buffer files[] = {make_png((png_kind){PNG_COLOR_TYPE_RGB, 8, .interlaced = true}),
                         make_jpeg((jpeg_kind){32, 32, JCS_YCbCr, false, 6}),
                         make_jpeg((jpeg_kind){32, 32, JCS_YCbCr, true, 0})};
  for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
    for (size_t size = 4; size < files[i].size; size++)
      check_refused((tarn_bytes){files[i].data, size}, "truncated");
    tarn_buffer_free(&files[i]);
  }
}

TEST(a_jpeg_with_any_byte_changed_is_read_or_refused_with_a_cause) {
  tarn_buffer file = make_jpeg((jpeg_kind){32, 32, JCS_YCCK, true, 6});
  for (size_t i = 0; i < file.size; i++) {
    uint8_t change = (uint8_t)random_between(1, 255);
    tarn_image image;
    tarn_problem problem = {};
    file.data[i] ^= change;
    bool read = tarn_image_decode(tarn_buffer_bytes(&file), &image, nullptr, &problem);
    CHECK(read ? image.pixels != nullptr : strstr(problem.text, "image") != nullptr);
    free(image.pixels);
    file.data[i] ^= change;
  }
  tarn_buffer_free(&file);
}

TEST(other_faults_are_named) {
  check_refused((tarn_bytes){}, "empty");
  check_refused((tarn_bytes){(const uint8_t *)"GIF89a", 6}, "not a PNG or JPEG");

  tarn_buffer png = make_png((png_kind){PNG_COLOR_TYPE_RGB, .depth = 8});
  png.data[png.size - 40] ^= 1;
  check_refused(tarn_buffer_bytes(&png), "damaged");
  tarn_buffer_free(&png);

  tarn_image tall = blank_image(1, TARN_IMAGE_MAX_SIDE + 1);
  png = encode(&tall);
  check_refused(tarn_buffer_bytes(&png), "too large: 1 x 16385");
  tarn_buffer_free(&png);
  free(tall.pixels);

  tarn_buffer jpeg = make_jpeg((jpeg_kind){16, 16, JCS_YCbCr, false, 0});
  uint8_t *frame = memmem(jpeg.data, jpeg.size, "\xff\xc0", 2);
  CHECK(frame);
  memset(frame + 5, 0x30, 4);
  check_refused(tarn_buffer_bytes(&jpeg), "too large: 12336 x 12336");
  tarn_buffer_free(&jpeg);
}

TEST(a_written_png_reads_back_exactly) {
  static const int sizes[][2] = {{1, 1}, {2, 9}, {333, 170}, {TARN_IMAGE_MAX_SIDE, 3}};
  for (size_t i = 0; i < 2 * sizeof sizes / sizeof *sizes; i++) {
    tarn_image image = blank_image(sizes[i / 2][0], sizes[i / 2][1]);
    size_t size = image.stride * image.height;
    for (size_t byte = 0; byte < size; byte++)
      image.pixels[byte] = i % 2 && byte % 4 == 3 ? 255 : random_bits();
    tarn_buffer file = encode(&image);
    tarn_image again = decode(&file);
    CHECK(again.width == image.width && again.height == image.height);
    CHECK(memcmp(again.pixels, image.pixels, size) == 0);
    free(again.pixels);
    free(image.pixels);
    tarn_buffer_free(&file);
  }
}
