/* PNG files of every kind, through libpng. */
#include "image.h"

#include <string.h>

#include <png.h>

static void on_error(png_structp png, const char *message) {
  tarn_fail(png_get_error_ptr(png), "the PNG image is damaged: %s", message);
  png_longjmp(png, 1);
}

/* libpng warns of faults in metadata, which is not used. */
static void on_warning([[maybe_unused]] png_structp png, [[maybe_unused]] const char *message) {}

static void on_read(png_structp png, png_bytep into, size_t size) {
  tarn_bytes *rest = png_get_io_ptr(png);
  if (size > rest->size) {
    tarn_fail(png_get_error_ptr(png), "the PNG image is truncated: the file ends too soon");
    png_longjmp(png, 1);
  }
  memcpy(into, rest->data, size);
  rest->data += size;
  rest->size -= size;
}

static int read_orientation(png_structp png, png_infop info) {
  png_uint_32 size = 0;
  png_bytep exif = nullptr;
  if (!png_get_eXIf_1(png, info, &size, &exif)) return 0;
  tarn_buffer segment = {};
  tarn_buffer_append(&segment, "Exif\0", sizeof "Exif\0");
  tarn_buffer_append(&segment, exif, size);
  int orientation = segment.failed ? 0 : tarn_exif_orientation(tarn_buffer_bytes(&segment));
  tarn_buffer_free(&segment);
  return orientation;
}

static bool read_pixels(png_structp png, png_infop info, decoded_image *decoded, tarn_problem *problem) {
  /* Our own check of the size has the better message. */
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  /* Text and profiles are skipped unread, since they can inflate to any size. */
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
  png_read_info(png, info);
  tarn_image *image = &decoded->image;
  if (!tarn_image_create(png_get_image_width(png, info), png_get_image_height(png, info), image, problem))
    return false;
  decoded->has_alpha =
      (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);

  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, OPAQUE, PNG_FILLER_AFTER);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  for (int pass = 0; pass < passes; pass++)
    for (int y = 0; y < image->height; y++) png_read_row(png, image_pixel(image, 0, y), nullptr);
  png_read_end(png, info);
  decoded->orientation = read_orientation(png, info);
  return true;
}

static bool read_or_catch(png_structp png, png_infop info, decoded_image *decoded, tarn_problem *problem) {
  if (setjmp(png_jmpbuf(png))) return false;
  return read_pixels(png, info, decoded, problem);
}

bool tarn_png_read(tarn_bytes file, decoded_image *decoded, tarn_problem *problem) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &file, on_read);
  bool ok = info ? read_or_catch(png, info, decoded, problem) : tarn_fail(problem, "out of memory");
  png_destroy_read_struct(&png, &info, nullptr);
  return ok;
}
