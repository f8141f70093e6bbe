/* YUV4MPEG2 in 4:2:0 with BT.601's limited range, which is what ffmpeg takes it to be. */
#include <endian.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"
#include "film.h"
#include "output.h"

enum { PIPE_SIZE = 1 << 20, BANDS = 16 };

typedef struct y4m_film {
  film base;
  const char *path;
  int frames_per_second;
  tarn_jobs jobs;
  output out; /* opened by the first frame, which gives the size */
  int width, height, chroma_width, chroma_height;
  size_t size;
  uint8_t *planes;
  const tarn_image *frame;
} y4m_film;

/* A pixel as one word lets the compiler vectorise the loops below. */
static uint32_t pixel_at(const uint8_t *row, size_t x) {
  uint32_t pixel;
  memcpy(&pixel, row + x * sizeof pixel, sizeof pixel);
  return le32toh(pixel);
}

static void convert_luma(const uint8_t *restrict row, size_t width, uint8_t *restrict luma) {
  for (size_t x = 0; x < width; x++) {
    uint32_t pixel = pixel_at(row, x);
    uint16_t red = pixel & 0xff, green = pixel >> 8 & 0xff, blue = pixel >> 16 & 0xff;
    luma[x] = (uint16_t)(66 * red + 129 * green + 25 * blue + 0x1080) >> 8;
  }
}

/* From the mean of a square of four pixels. Red and blue are summed side by side in one word. */
static inline void convert_square(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint8_t *u, uint8_t *v) {
  const uint32_t outer = 0xff00ff, middle = 0xff00;
  uint32_t red_blue = (a & outer) + (b & outer) + (c & outer) + (d & outer) + 0x20002;
  uint32_t greens = (a & middle) + (b & middle) + (c & middle) + (d & middle) + 0x200;
  uint16_t red = red_blue >> 2 & 0xff, green = greens >> 10, blue = red_blue >> 18;
  *u = (uint16_t)(112 * blue - 74 * green - 38 * red + 0x8080) >> 8;
  *v = (uint16_t)(112 * red - 94 * green - 18 * blue + 0x8080) >> 8;
}

static void convert_chroma(const uint8_t *upper, const uint8_t *lower, size_t width, uint8_t *restrict u,
                           uint8_t *restrict v) {
  for (size_t x = 0; x < width / 2; x++)
    convert_square(pixel_at(upper, 2 * x), pixel_at(upper, 2 * x + 1), pixel_at(lower, 2 * x),
                   pixel_at(lower, 2 * x + 1), u + x, v + x);
  if (width % 2 == 0) return;
  uint32_t above = pixel_at(upper, width - 1), below = pixel_at(lower, width - 1);
  convert_square(above, above, below, below, u + width / 2, v + width / 2);
}

static void convert_band(void *argument, int band) {
  const y4m_film *self = argument;
  size_t width = self->width, stride = self->frame->stride;
  uint8_t *u = self->planes + width * self->height, *v = u + (size_t)self->chroma_width * self->chroma_height;
  for (int row = self->chroma_height * band / BANDS; row < self->chroma_height * (band + 1) / BANDS; row++) {
    size_t top = 2 * row, bottom = 2 * row + 1 < self->height ? top + 1 : top;
    const uint8_t *upper = self->frame->pixels + top * stride, *lower = self->frame->pixels + bottom * stride;
    convert_luma(upper, width, self->planes + top * width);
    convert_luma(lower, width, self->planes + bottom * width);
    convert_chroma(upper, lower, width, u + row * self->chroma_width, v + row * self->chroma_width);
  }
}

static void begin(y4m_film *self, int width, int height) {
  self->width = width;
  self->height = height;
  self->chroma_width = (width + 1) / 2;
  self->chroma_height = (height + 1) / 2;
  self->size = (size_t)width * height + (size_t)2 * self->chroma_width * self->chroma_height;
  self->planes = require_memory(malloc(self->size));
  self->out = output_open(self->path);
  fcntl(fileno(self->out.file), F_SETPIPE_SZ, PIPE_SIZE); /* if it is a pipe, fewer wake-ups */
  fprintf(self->out.file, "YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", width, height,
          self->frames_per_second);
}

static void add_frame(film *base, const tarn_image *frame) {
  y4m_film *self = (y4m_film *)base;
  if (!self->planes) begin(self, frame->width, frame->height);
  if (frame->width != self->width || frame->height != self->height)
    exit_failure("the world changed its size, which a Y4M stream cannot");
  self->frame = frame;
  tarn_jobs_run(&self->jobs, convert_band, self, BANDS);
  output_write(&self->out, "FRAME\n", strlen("FRAME\n"));
  output_write(&self->out, self->planes, self->size);
  output_flush(&self->out);
}

static void finish(film *base) {
  y4m_film *self = (y4m_film *)base;
  if (self->planes) output_close(&self->out);
  free(self->planes);
  free(self);
}

film *y4m_film_create(const char *path, int frames_per_second, const tarn_jobs *jobs) {
  y4m_film *self = require_memory(malloc(sizeof *self));
  *self = (y4m_film){
      .base = {add_frame, finish}, .path = path, .frames_per_second = frames_per_second, .jobs = *jobs};
  return &self->base;
}
