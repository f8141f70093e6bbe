#include "mosaic.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../common.h"
#include "console.h"

#define UPPER_HALF_BLOCK "\xe2\x96\x80"
#define NO_COLOUR UINT32_MAX

enum { CHANNELS = 3, PIXEL_SIZE = 4, SAMPLES = 4, MOST_LIGHT = 110 };

/* The colours in which the terminal will write next. */
typedef struct pen {
  uint32_t upper, lower;
  bool in_place; /* whether the cursor is at the next character */
} pen;

static int clamp(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

static void lay_out(mosaic *self, const tarn_image *picture) {
  int columns, rows;
  console_size(&columns, &rows);
  if (columns == self->columns && rows == self->rows && picture->width == self->picture_width &&
      picture->height == self->picture_height)
    return;
  int room = rows > 1 ? rows - 1 : 1;
  double scale = fmin((double)columns / picture->width, 2.0 * room / picture->height);
  int width = clamp((int)lround(picture->width * scale), 1, columns);
  int lines = clamp((int)lround(picture->height * scale / 2), 1, room);
  size_t size = (size_t)width * 2 * lines * sizeof *self->shown;
  free(self->shown);
  *self = (mosaic){.columns = columns,
                   .rows = rows,
                   .picture_width = picture->width,
                   .picture_height = picture->height,
                   .left = (columns - width) / 2,
                   .top = (room - lines) / 2,
                   .width = width,
                   .height = 2 * lines};
  self->shown = memset(require_memory(malloc(size)), 0xff, size);
  fputs("\033[0m\033[2J", stdout);
}

/* Weak ripples must show too, so light grows with the root of the height. */
static int light_of(int height) {
  int light = clamp((int)(4 * sqrtf((float)abs(height))), 0, MOST_LIGHT);
  return height < 0 ? -light / 2 : light;
}

static uint32_t colour_of_dot(const mosaic *self, const tarn_image *picture, const tarn_pond *pond,
                              int column, int row) {
  int sums[CHANNELS] = {}, heights = 0;
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    int x = (int)((int64_t)(column * SAMPLES + i % SAMPLES) * picture->width / (self->width * SAMPLES));
    int y = (int)((int64_t)(row * SAMPLES + i / SAMPLES) * picture->height / (self->height * SAMPLES));
    const uint8_t *pixel = picture->pixels + y * picture->stride + (size_t)x * PIXEL_SIZE;
    for (int channel = 0; channel < CHANNELS; channel++) sums[channel] += pixel[channel];
    if (pond) heights += tarn_pond_height_at(pond, x, y);
  }
  int light = light_of(heights / (SAMPLES * SAMPLES));
  uint32_t colour = 0;
  for (int channel = 0; channel < CHANNELS; channel++)
    colour = colour << 8 | clamp(sums[channel] / (SAMPLES * SAMPLES) + light, 0, UINT8_MAX);
  return colour & 0xfcfcfc; /* changes too small to see would only cost bytes */
}

static void dip(uint32_t *held, uint32_t colour, int code) {
  if (*held != colour) printf("\033[%d;2;%u;%u;%um", code, colour >> 16, colour >> 8 & 0xff, colour & 0xff);
  *held = colour;
}

static void draw_line(mosaic *self, const tarn_image *picture, const tarn_pond *pond, int line) {
  enum { FOREGROUND = 38, BACKGROUND = 48 };
  pen ink = {NO_COLOUR, NO_COLOUR, false};
  uint32_t *shown = self->shown + (size_t)2 * line * self->width;
  for (int column = 0; column < self->width; column++, shown += 2) {
    uint32_t upper = colour_of_dot(self, picture, pond, column, 2 * line);
    uint32_t lower = colour_of_dot(self, picture, pond, column, 2 * line + 1);
    bool changed = upper != shown[0] || lower != shown[1];
    if (changed && !ink.in_place) printf("\033[%d;%dH", self->top + line + 1, self->left + column + 1);
    ink.in_place = changed;
    if (!changed) continue;
    dip(&ink.upper, shown[0] = upper, FOREGROUND);
    dip(&ink.lower, shown[1] = lower, BACKGROUND);
    fputs(UPPER_HALF_BLOCK, stdout);
  }
}

void mosaic_draw(mosaic *self, const tarn_image *picture, const tarn_pond *pond, const char *caption) {
  lay_out(self, picture);
  for (int line = 0; line < self->height / 2; line++) draw_line(self, picture, pond, line);
  printf("\033[0m\033[%d;1H%s\033[K", self->rows, caption);
  fflush(stdout);
}

bool mosaic_locate(const mosaic *self, int column, int row, tarn_point *pixel) {
  int across = column - self->left, down = 2 * (row - self->top) + 1;
  if (across < 0 || across >= self->width || down < 0 || down >= self->height) return false;
  pixel->x = (2 * across + 1) * self->picture_width / (2 * self->width);
  pixel->y = down * self->picture_height / self->height;
  return true;
}

void mosaic_free(mosaic *self) {
  free(self->shown);
}
