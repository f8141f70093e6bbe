#include "suites/bottle_classic.h"

#include <math.h>

static constexpr float RADIANS = (float)(M_PI / 180);

typedef struct classic_surface {
  float level, x, y, capacity;
} classic_surface;

static classic_surface surface_of(float aspect, float fill, float degrees) {
  float angle = degrees * RADIANS, slope = fabsf(tanf(angle));
  float liquid = fill * aspect, air = aspect - liquid;
  float corner = slope <= aspect ? slope / 2 : aspect * aspect / (2 * slope);
  classic_surface found = {.x = 0.5f, .y = liquid};
  if (liquid < corner) {
    found.x = sqrtf(2 * liquid / slope) / 2;
    found.y = found.x * slope;
  } else if (air < corner) {
    found.x = 1 - sqrtf(2 * air / slope) / 2;
    found.y = aspect - (1 - found.x) * slope;
  } else if (slope > aspect) {
    found.x = fill;
    found.y = aspect / 2;
  }
  if (angle < 0) found.x = 1 - found.x;
  found.level = (found.x - 0.5f) * sinf(angle) + (found.y - aspect / 2) * cosf(angle);
  found.capacity = slope <= aspect ? 1 - corner / aspect : corner / aspect;
  return found;
}

void classic_surfaces(const tarn_surface_batch *batch) {
  for (size_t i = 0; i < batch->count; i++) {
    classic_surface found = surface_of(batch->aspect[i], batch->fill[i], batch->angle[i]);
    batch->level[i] = found.level;
    batch->x[i] = found.x;
    batch->y[i] = found.y;
    batch->capacity[i] = found.capacity;
  }
}

void classic_levels(const tarn_layer_batch *batch) {
  for (size_t i = 0; i < batch->count; i++) {
    float fill = 0;
    for (size_t at = i; at < batch->layers * batch->count; at += batch->count) {
      fill += batch->fill[at];
      classic_surface found = surface_of(batch->aspect[i], fill, batch->angle[i]);
      batch->level[at] = found.level;
      batch->capacity[i] = found.capacity;
    }
  }
}

/* What a shader would be given as uniforms. */
typedef struct uniforms {
  float aspect, sine, cosine, phase, middle;
  int layers;
  float levels[TARN_LAYERS_MAX];
  uint32_t pixels[TARN_LAYERS_MAX];
} uniforms;

static uint32_t shade(const uniforms *given, float x, float y) {
  float across = x * given->cosine + y * given->sine, along = y * given->cosine - x * given->sine;
  if (fabsf(across) > 0.5f || fabsf(along) > given->aspect / 2) return 0;
  for (int layer = 0; layer < given->layers; layer++) {
    float level = given->levels[layer];
    if (layer == given->layers - 1) level += 0.06f * sinf(10 * (x - given->middle) + given->phase);
    if (y < level) return given->pixels[layer];
  }
  return 0;
}

void classic_picture(const tarn_bottle *bottle, float scale, const tarn_image *target) {
  float angle = (float)bottle->pose.angle, fill = 0;
  uniforms given = {.aspect = bottle->outline.points[1].height,
                    .sine = sinf(angle * RADIANS),
                    .cosine = cosf(angle * RADIANS),
                    .phase = (float)bottle->seconds * (angle < 0 ? -10.0f : 10.0f),
                    .layers = bottle->layer_count};
  for (int layer = 0; layer < given.layers; layer++) {
    fill += (float)bottle->layers[layer].volume / (float)bottle->capacity;
    classic_surface found = surface_of(given.aspect, fill, angle);
    given.levels[layer] = found.level;
    given.middle = (found.x - 0.5f) * given.cosine - (found.y - given.aspect / 2) * given.sine;
    given.pixels[layer] = __builtin_bswap32(bottle->layers[layer].colour << 8 | 0xff);
  }
  float step = 1 / scale, left = (1 - (float)target->width) / 2, top = ((float)target->height - 1) / 2;
  for (int y = 0; y < target->height; y++) {
    uint32_t *row = (uint32_t *)(target->pixels + y * target->stride);
    for (int x = 0; x < target->width; x++)
      row[x] = shade(&given, (left + (float)x) * step, (top - (float)y) * step);
  }
}
