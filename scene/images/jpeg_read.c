/* JPEG files, through libjpeg-turbo. */
#include "image.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive file is a pass over the whole image. Cameras and editors write about ten. */
enum { MOST_SCANS = 100, LONGEST_SEGMENT = 0xffff };

typedef struct reader {
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf escape;
  tarn_problem *problem;
} reader;

static void on_error(j_common_ptr jpeg) {
  reader *state = jpeg->client_data;
  char message[JMSG_LENGTH_MAX];
  jpeg->err->format_message(jpeg, message);
  if (jpeg->err->msg_code == JWRN_JPEG_EOF)
    tarn_fail(state->problem, "the JPEG image is truncated: the file ends too soon");
  else
    tarn_fail(state->problem, "the JPEG image is damaged or of an unsupported kind: %s", message);
  longjmp(state->escape, 1);
}

/* libjpeg only warns of lost pixels, and fills them with grey. Its other warnings are of quirks that
 * real cameras have. */
static void on_message(j_common_ptr jpeg, int level) {
  int code = jpeg->err->msg_code;
  bool pixels_lost = code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                     code == JWRN_MUST_RESYNC;
  if (level < 0 && pixels_lost) on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
  reader *state = jpeg->client_data;
  if (state->jpeg.input_scan_number <= MOST_SCANS) return;
  tarn_fail(state->problem, "the JPEG image has more than %d scans", MOST_SCANS);
  longjmp(state->escape, 1);
}

static int read_orientation(const struct jpeg_decompress_struct *jpeg) {
  int orientation = 0;
  for (jpeg_saved_marker_ptr segment = jpeg->marker_list; segment && !orientation; segment = segment->next)
    orientation = tarn_exif_orientation((tarn_bytes){segment->data, segment->data_length});
  return orientation;
}

/* The decoder can halve an image three times, which spares most of the work on a large photo. */
static unsigned reduction(const struct jpeg_decompress_struct *jpeg, wanted_size wanted, int orientation) {
  if (wanted.width == 0) return 1;
  bool swaps = orientation_swaps_axes(orientation);
  unsigned width = swaps ? wanted.height : wanted.width, height = swaps ? wanted.width : wanted.height;
  unsigned divisor = 8;
  while (divisor > 1 && (jpeg->image_width / divisor < width || jpeg->image_height / divisor < height))
    divisor /= 2;
  return divisor;
}

/* Adobe's programs store the inverse of each ink, and mark their files. */
static void inks_to_colours(uint8_t *row, int width, bool inverted) {
  uint8_t flip = inverted ? 0 : 255;
  for (uint8_t *pixel = row; pixel < row + width * PIXEL_SIZE; pixel += PIXEL_SIZE) {
    int paper = pixel[ALPHA] ^ flip;
    for (int channel = 0; channel < ALPHA; channel++)
      pixel[channel] = (uint8_t)(((pixel[channel] ^ flip) * paper + 127) / 255);
    pixel[ALPHA] = OPAQUE;
  }
}

static bool read_pixels(reader *state, tarn_bytes file, wanted_size wanted, decoded_image *decoded) {
  struct jpeg_decompress_struct *jpeg = &state->jpeg;
  jpeg_create_decompress(jpeg);
  jpeg->progress = &state->progress;
  jpeg_mem_src(jpeg, file.data, file.size);
  jpeg_save_markers(jpeg, JPEG_APP0 + 1, LONGEST_SEGMENT);
  jpeg_read_header(jpeg, TRUE);
  if (!tarn_image_check_size(jpeg->image_width, jpeg->image_height, state->problem)) return false;

  decoded->orientation = read_orientation(jpeg);
  bool inks = jpeg->out_color_space == JCS_CMYK;
  if (!inks) jpeg->out_color_space = JCS_EXT_RGBA;
  jpeg->scale_denom = reduction(jpeg, wanted, decoded->orientation);
  jpeg_start_decompress(jpeg);
  tarn_image *image = &decoded->image;
  if (!tarn_image_create(jpeg->output_width, jpeg->output_height, image, state->problem)) return false;
  for (int y = 0; y < image->height; y++) {
    JSAMPROW row = image_pixel(image, 0, y);
    jpeg_read_scanlines(jpeg, &row, 1);
    if (inks) inks_to_colours(row, image->width, jpeg->saw_Adobe_marker);
  }
  jpeg_finish_decompress(jpeg);
  return true;
}

static bool read_or_catch(reader *state, tarn_bytes file, wanted_size wanted, decoded_image *decoded) {
  if (setjmp(state->escape)) return false;
  return read_pixels(state, file, wanted, decoded);
}

bool tarn_jpeg_read(tarn_bytes file, wanted_size wanted, decoded_image *decoded, tarn_problem *problem) {
  reader state = {.problem = problem, .progress.progress_monitor = on_progress};
  state.jpeg.err = jpeg_std_error(&state.errors);
  state.jpeg.client_data = &state;
  state.errors.error_exit = on_error;
  state.errors.emit_message = on_message;
  bool ok = read_or_catch(&state, file, wanted, decoded);
  jpeg_destroy_decompress(&state.jpeg);
  return ok;
}
