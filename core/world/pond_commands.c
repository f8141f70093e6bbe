/* What each checked command does to a pond world. */
#include <string.h>

#include "world/runs.h"
#include "world/state.h"

static int32_t given_or(int32_t value, int32_t otherwise) {
  return value == TARN_UNSET ? otherwise : value;
}

static tarn_status set(tarn_world *world, const tarn_command *command) {
  tarn_settings *settings = &world->settings;
  tarn_status status = TARN_OK;
  if (command->edges != TARN_UNSET)
    status = tarn_pond_set_absorbing(world->pond, command->edges == TARN_EDGES_ABSORBING);
  if (!status && command->damping != TARN_UNSET)
    status = tarn_pond_set_damping(world->pond, command->damping);
  if (status) return status;
  settings->steps_per_tick = given_or(command->steps_per_tick, settings->steps_per_tick);
  settings->paused = given_or(command->paused, settings->paused);
  settings->look.refraction = given_or(command->refraction, settings->look.refraction);
  settings->look.light = given_or(command->light, settings->look.light);
  settings->look.view = (tarn_view)given_or(command->view, (int32_t)settings->look.view);
  return TARN_OK;
}

static tarn_oscillator oscillator_of(const tarn_command *command, uint64_t step) {
  tarn_point shift = {given_or(command->to_x, command->x) - command->x,
                      given_or(command->to_y, command->y) - command->y};
  return (tarn_oscillator){
      .present = true,
      .from = {command->x, command->y},
      .end = {given_or(command->x1, command->x), given_or(command->y1, command->y)},
      .shift = shift,
      .travel = shift.x || shift.y ? command->travel : 0,
      .frequency = command->frequency,
      .phase = command->phase,
      .strength = command->strength,
      .first_step = step,
  };
}

static tarn_status place_oscillator(tarn_world *world, const tarn_command *command) {
  tarn_oscillator *oscillators = world->settings.oscillators;
  int index = given_or(command->index, 0);
  while (command->index == TARN_UNSET && oscillators[index].present)
    if (++index == TARN_OSCILLATORS_MAX) return TARN_ERROR_NO_FREE_INDEX;
  oscillators[index] =
      command->remove ? (tarn_oscillator){} : oscillator_of(command, tarn_pond_steps_taken(world->pond));
  return TARN_OK;
}

static tarn_status place_probe(tarn_probe *probes, const tarn_command *command) {
  int index = given_or(command->index, 0);
  while (command->index == TARN_UNSET && probes[index].present)
    if (++index == TARN_PROBES_MAX) return TARN_ERROR_NO_FREE_INDEX;
  probes[index] = command->remove ? (tarn_probe){} : (tarn_probe){true, {command->x, command->y}};
  return TARN_OK;
}

static tarn_status add_covered(tarn_pond *pond, int y, tarn_span span, int covered) {
  return covered ? tarn_pond_set_wall(pond, y, span, true) : TARN_OK;
}

static tarn_status erase_covered(tarn_pond *pond, int y, tarn_span span, int covered) {
  return covered ? tarn_pond_set_wall(pond, y, span, false) : TARN_OK;
}

/* An image's data is empty, or its hash and then, for a barrier, the runs of its walls. */
static tarn_status paint_image(tarn_pond *pond, tarn_layer layer, tarn_bytes data, span_painter *paint) {
  if (!data.size) return TARN_OK;
  wire_reader in = {.rest = data};
  tarn_wire_get_bytes(&in, TARN_IMAGE_HASH_SIZE);
  tarn_status status = layer == TARN_LAYER_BARRIER ? tarn_runs_paint(&in, 0, 1, pond, paint) : TARN_OK;
  return in.failed || (!status && in.rest.size) ? TARN_ERROR_DAMAGED : status;
}

static tarn_status take_image(tarn_world *world, const tarn_command *command, bool repaint) {
  tarn_layer layer = (tarn_layer)command->layer;
  tarn_buffer old = world->images[layer], kept = {};
  tarn_status status = paint_image(world->pond, layer, command->data, nullptr);
  if (status) return status;
  tarn_buffer_append(&kept, command->data.data, command->data.size);
  if (kept.failed) return TARN_ERROR_MEMORY;
  world->images[layer] = kept;
  world->settings.images[layer] = (tarn_image_hash){};
  if (kept.size) memcpy(world->settings.images[layer].bytes, kept.data, TARN_IMAGE_HASH_SIZE);
  if (repaint) status = paint_image(world->pond, layer, tarn_buffer_bytes(&old), erase_covered);
  if (repaint && !status) status = paint_image(world->pond, layer, tarn_buffer_bytes(&kept), add_covered);
  tarn_buffer_free(&old);
  return status;
}

tarn_status tarn_pond_world_keep_image(tarn_world *world, const tarn_command *command) {
  return take_image(world, command, false);
}

static void calm(tarn_world *world) {
  tarn_pond_calm(world->pond);
  for (int i = 0; i < TARN_OSCILLATORS_MAX; i++) {
    tarn_oscillator *oscillator = &world->settings.oscillators[i];
    if (oscillator->present) oscillator->first_step = tarn_pond_steps_taken(world->pond);
  }
}

tarn_status tarn_pond_world_apply(tarn_world *world, const tarn_command *command) {
  switch (command->op) {
  case TARN_OP_DROP:
    return tarn_pond_drop(world->pond, command->x, command->y, command->radius, command->strength);
  case TARN_OP_STROKE:
    tarn_stroke(world->pond, command, world->row);
    return TARN_OK;
  case TARN_OP_WALL:
    return tarn_paint_shape(world->pond, command, tarn_paint_wall, !command->erase);
  case TARN_OP_SLOW:
    return tarn_paint_shape(world->pond, command, tarn_pond_set_speed, command->speed);
  case TARN_OP_SET:
    return set(world, command);
  case TARN_OP_RAIN:
    world->settings.rain = (tarn_rain){command->rate, command->radius, command->strength, command->seed};
    return TARN_OK;
  case TARN_OP_OSCILLATOR:
    return place_oscillator(world, command);
  case TARN_OP_PROBE:
    return place_probe(world->settings.probes, command);
  case TARN_OP_IMAGE:
    return take_image(world, command, true);
  case TARN_OP_STEP:
    if (!world->settings.paused) return TARN_ERROR_NOT_PAUSED;
    tarn_pond_world_step(world, (uint64_t)command->steps);
    return TARN_OK;
  case TARN_OP_RESET:
    calm(world);
    return TARN_OK;
  case TARN_OP_LOCK:
    world->settings.locked = command->locked;
    return TARN_OK;
  case TARN_OP_RESTORE:
    return tarn_world_restore(world, command->data, false);
  case TARN_OP_UNDO: /* only an authority remembers edits */
    return TARN_ERROR_NOTHING_TO_UNDO;
  default:
    return TARN_ERROR_WORLD_KIND;
  }
}
