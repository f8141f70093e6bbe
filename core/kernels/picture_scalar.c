/* The picture's rule, plainly. The vector kernels give the same pixels. */
#include "kernels/picture.h"

static void refract(const picture_row *row, int begin, int end) {
  for (int x = begin; x < end; x++) {
    int dx = (row->heights[x - 1] - row->heights[x + 1]) >> row->refraction;
    int dy = (row->above[x] - row->below[x]) >> row->refraction;
    int from_x = clamp_int(x + dx, 0, row->width - 1);
    int from_y = clamp_int(row->y + dy, 0, row->height - 1);
    row->pixels[x] = row->backdrop[from_y * row->width + from_x];
  }
}

static rgba lit(rgba pixel, int gain, int shine) {
  rgba result = RGBA_OPAQUE;
  for (int shift = 0; shift < 24; shift += 8) {
    int channel = (int)(pixel >> shift & 0xff);
    result |= (rgba)clamp_int((channel * gain >> LIGHT_GAIN_BITS) + shine, 0, 255) << shift;
  }
  return result;
}

static void light(const picture_row *row, int begin, int end) {
  for (int x = begin; x < end; x++) {
    int left = row->heights[x - 1], right = row->heights[x + 1], up = row->above[x], down = row->below[x];
    /* The sun is above the top left corner. */
    int facing = clamp_int(down - up + ((right - left) >> 1), -LIGHT_SLOPE_MAX, LIGHT_SLOPE_MAX);
    /* Edge neighbours belong to the other of the pond's two chequered lattices, and would show it. */
    int corners = row->above[x - 1] + row->above[x + 1] + row->below[x - 1] + row->below[x + 1];
    int crest = row->heights[x] - (corners >> 2);
    int gain = (1 << LIGHT_GAIN_BITS) + clamp_int(facing >> 1, -LIGHT_SHADE_MAX, LIGHT_SHADE_MAX) +
               clamp_int(crest, LIGHT_FOCUS_MIN, LIGHT_FOCUS_MAX);
    int glint = clamp_int(facing - LIGHT_GLINT_FROM, 0, LIGHT_GLINT_MAX);
    int shine = clamp_int(facing >> 1, 0, LIGHT_SKY_MAX) + (glint * glint >> 6);
    row->pixels[x] = lit(row->pixels[x], gain, shine);
  }
}

const picture_kernels tarn_picture_kernels_scalar = {refract, light};
