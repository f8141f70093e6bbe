#include "world/state.h"

static tarn_command settings_command(const tarn_world *world) {
  tarn_command command = tarn_command_make(TARN_OP_SET);
  command.damping = tarn_pond_damping(world->pond);
  command.steps_per_tick = world->settings.steps_per_tick;
  command.edges = tarn_pond_absorbing(world->pond) ? TARN_EDGES_ABSORBING : TARN_EDGES_REFLECTING;
  command.refraction = world->settings.look.refraction;
  command.light = world->settings.look.light;
  command.view = (int32_t)world->settings.look.view;
  return command;
}

static tarn_command image_command(const tarn_world *world, int layer) {
  tarn_command command = tarn_command_make(TARN_OP_IMAGE);
  command.layer = layer;
  command.data = tarn_buffer_bytes(&world->images[layer]);
  return command;
}

static tarn_command rain_command(const tarn_rain *rain) {
  return (tarn_command){.op = TARN_OP_RAIN,
                        .rate = rain->rate,
                        .radius = rain->radius,
                        .strength = rain->strength,
                        .seed = rain->seed};
}

static tarn_command placing(tarn_op op, int index, tarn_point at) {
  tarn_command command = tarn_command_make(op);
  command.index = index;
  command.x = at.x;
  command.y = at.y;
  return command;
}

static tarn_command oscillator_command(const tarn_oscillator *oscillator, int index) {
  tarn_command command = placing(TARN_OP_OSCILLATOR, index, oscillator->from);
  command.frequency = oscillator->frequency;
  command.phase = oscillator->phase;
  command.strength = oscillator->strength;
  if (oscillator->end.x != command.x || oscillator->end.y != command.y) {
    command.x1 = oscillator->end.x;
    command.y1 = oscillator->end.y;
  }
  if (oscillator->travel) {
    command.to_x = command.x + oscillator->shift.x;
    command.to_y = command.y + oscillator->shift.y;
    command.travel = oscillator->travel;
  }
  return command;
}

void tarn_pond_world_describe(const tarn_world *world, command_visitor *visit, void *context) {
  const tarn_settings *settings = &world->settings;
  tarn_command command = settings_command(world);
  visit(context, &command);
  for (int layer = TARN_LAYER_FLOOR; layer <= TARN_LAYER_BARRIER; layer++) {
    command = image_command(world, layer);
    visit(context, &command);
  }
  command = rain_command(&settings->rain);
  if (settings->rain.rate) visit(context, &command);
  for (int i = 0; i < TARN_OSCILLATORS_MAX; i++) {
    if (!settings->oscillators[i].present) continue;
    command = oscillator_command(&settings->oscillators[i], i);
    visit(context, &command);
  }
  for (int i = 0; i < TARN_PROBES_MAX; i++) {
    if (!settings->probes[i].present) continue;
    command = placing(TARN_OP_PROBE, i, settings->probes[i].at);
    visit(context, &command);
  }
}
