/* A pond's settings, heights and picture, for the page. Each call needs a world that is a pond. */
#include "bridge.h"

#include <stdlib.h>

static tarn_painter *painter;
static tarn_image picture;
static tarn_image layers[2]; /* by tarn_layer; held only until they are composed */

static const tarn_pond *pond(void) {
  return tarn_world_pond(bridge_world());
}

static const tarn_settings *settings(void) {
  return tarn_world_settings(bridge_world());
}

EXPORT(void, pond_report_settings, (void)) {
  report("width", tarn_pond_width(pond()));
  report("height", tarn_pond_height(pond()));
  report("damping", tarn_pond_damping(pond()));
  report("absorbing", tarn_pond_absorbing(pond()));
  report("stepsPerTick", settings()->steps_per_tick);
  report("paused", settings()->paused);
  report("locked", settings()->locked);
  report("view", settings()->look.view);
  report("refraction", settings()->look.refraction);
  report("light", settings()->look.light);
  report("rain", (double)settings()->rain.rate / TARN_THOUSANDTHS);
  report("rainRadius", settings()->rain.radius);
  report("rainStrength", settings()->rain.strength);
  report("rainSeed", settings()->rain.seed);
  report("oscillatorSlots", TARN_OSCILLATORS_MAX);
  report("probeSlots", TARN_PROBES_MAX);
}

EXPORT(void, pond_report_oscillator, (int index)) {
  const tarn_oscillator *oscillator = &settings()->oscillators[index];
  if (!oscillator->present) return;
  report("index", index);
  report("x", oscillator->from.x);
  report("y", oscillator->from.y);
  report("x1", oscillator->end.x);
  report("y1", oscillator->end.y);
  report("shiftX", oscillator->shift.x);
  report("shiftY", oscillator->shift.y);
  report("travel", oscillator->travel);
  report("frequency", (double)oscillator->frequency / TARN_THOUSANDTHS);
  report("phase", oscillator->phase);
  report("strength", oscillator->strength);
}

/* How far a moving oscillator now is from its start. */
EXPORT(void, pond_report_travelled, (int index)) {
  const tarn_oscillator *oscillator = &settings()->oscillators[index];
  tarn_point position = tarn_oscillator_position(oscillator, tarn_pond_steps_taken(pond()));
  report("x", position.x - oscillator->from.x);
  report("y", position.y - oscillator->from.y);
}

EXPORT(void, pond_report_probe, (int index)) {
  const tarn_probe *probe = &settings()->probes[index];
  if (!probe->present) return;
  report("index", index);
  report("x", probe->at.x);
  report("y", probe->at.y);
}

EXPORT(const uint8_t *, pond_image_hash, (tarn_layer layer)) {
  return settings()->images[layer].bytes;
}

EXPORT(double, pond_steps, (void)) {
  return tarn_pond_steps_taken(pond());
}

EXPORT(int, pond_height, (int x, int y)) {
  return tarn_pond_height_at(pond(), x, y);
}

static tarn_image new_image(int width, int height) {
  size_t stride = (size_t)width * 4;
  return (tarn_image){.pixels = calloc(height, stride), .width = width, .height = height, .stride = stride};
}

/* Makes a painter with a plain floor, and returns the pixels that it draws to; nullptr if there is no room.
 */
EXPORT(uint8_t *, picture_create, (int width, int height)) {
  if (painter) tarn_painter_destroy(painter);
  painter = nullptr;
  free(picture.pixels);
  picture = new_image(width, height);
  return tarn_painter_create(width, height, nullptr, &painter) == TARN_OK ? picture.pixels : nullptr;
}

/* Where the page is to put a layer's pixels before picture_compose(); nullptr if there is no room. */
EXPORT(uint8_t *, picture_reserve_layer, (tarn_layer layer)) {
  free(layers[layer].pixels);
  layers[layer] = new_image(picture.width, picture.height);
  return layers[layer].pixels;
}

EXPORT(tarn_status, picture_compose, (void)) {
  tarn_image *floor = &layers[TARN_LAYER_FLOOR], *barrier = &layers[TARN_LAYER_BARRIER];
  tarn_status status =
      tarn_painter_set_images(painter, floor->pixels ? floor : nullptr, barrier->pixels ? barrier : nullptr);
  free(floor->pixels);
  free(barrier->pixels);
  floor->pixels = barrier->pixels = nullptr;
  return status;
}

EXPORT(void, picture_invalidate, (void)) {
  tarn_painter_invalidate(painter);
}

EXPORT(tarn_status, picture_draw, (void)) {
  return tarn_painter_draw(painter, pond(), &settings()->look, &picture);
}
