/* A world's setup as bytes, laid out in docs/protocol.md. Most of a pond's is the commands that
 * would make it, so the command table checks it. */
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bottle/rack_state.h"
#include "world/runs.h"
#include "world/state.h"

enum { SETUP_VERSION = 1, SETUP_COMMANDS_MAX = 4 + TARN_OSCILLATORS_MAX + TARN_PROBES_MAX };

static void count_command(void *count, [[maybe_unused]] const tarn_command *command) {
  ++*(uint64_t *)count;
}

static void write_command(void *out, const tarn_command *command) {
  tarn_command_encode(command, out);
}

static void write_pond(const tarn_world *world, tarn_buffer *out) {
  int width = tarn_pond_width(world->pond), height = tarn_pond_height(world->pond);
  uint64_t commands = 0;
  tarn_pond_world_describe(world, count_command, &commands);
  uint64_t head[] = {(uint64_t)width, (uint64_t)height, world->settings.paused, world->settings.locked,
                     commands};
  for (size_t i = 0; i < sizeof head / sizeof *head; i++) tarn_wire_put_varint(out, head[i]);
  tarn_pond_world_describe(world, write_command, out);
  for (int i = 0; i < TARN_OSCILLATORS_MAX; i++)
    if (world->settings.oscillators[i].present)
      tarn_wire_put_varint(out, world->settings.oscillators[i].first_step);
  tarn_runs_write(tarn_wall_runs, world->pond, width, height, out);
  tarn_runs_write(tarn_speed_runs, world->pond, width, height, out);
}

void tarn_world_setup_changed(tarn_world *world) {
  world->setup_version++;
  tarn_buffer_clear(&world->setup);
}

tarn_status tarn_world_setup(tarn_world *world, tarn_bytes *setup) {
  tarn_buffer *out = &world->setup;
  if (!out->size) {
    tarn_wire_put_varint(out, SETUP_VERSION);
    tarn_wire_put_varint(out, world->kind);
    if (world->pond) write_pond(world, out);
    if (world->rack) tarn_rack_write(world->rack, out);
    if (out->failed) {
      tarn_buffer_clear(out);
      return TARN_ERROR_MEMORY;
    }
    world->setup_hash = XXH3_64bits(out->data, out->size);
  }
  *setup = tarn_buffer_bytes(out);
  return TARN_OK;
}

typedef struct setup_head {
  tarn_world_kind kind;
  int width, height;
} setup_head;

static tarn_status read_head(wire_reader *in, setup_head *head) {
  uint64_t version = tarn_wire_get_varint(in, UINT64_MAX);
  if (version > SETUP_VERSION) return TARN_ERROR_VERSION;
  *head = (setup_head){.kind = (tarn_world_kind)tarn_wire_get_varint(in, TARN_WORLD_BOTTLES)};
  if (head->kind == TARN_WORLD_POND) {
    head->width = (int)tarn_wire_get_varint(in, TARN_POND_MAX_SIZE);
    head->height = (int)tarn_wire_get_varint(in, TARN_POND_MAX_SIZE);
  }
  return in->failed || !version ? TARN_ERROR_DAMAGED : TARN_OK;
}

static tarn_status read_command(wire_reader *in, tarn_world *world) {
  tarn_command command;
  tarn_status status = tarn_command_decode(&in->rest, &command);
  if (status) return status;
  if (command.op == TARN_OP_IMAGE) return tarn_pond_world_keep_image(world, &command);
  bool belongs = command.op == TARN_OP_SET || command.op == TARN_OP_RAIN ||
                 command.op == TARN_OP_OSCILLATOR || command.op == TARN_OP_PROBE;
  return belongs ? tarn_pond_world_apply(world, &command) : TARN_ERROR_DAMAGED;
}

static tarn_status read_pond(wire_reader *in, tarn_world *world, bool switches) {
  tarn_settings *settings = &world->settings;
  bool paused = tarn_wire_get_varint(in, 1), locked = tarn_wire_get_varint(in, 1);
  if (switches) {
    settings->paused = paused;
    settings->locked = locked;
  }
  settings->rain = (tarn_rain){};
  memset(settings->oscillators, 0, sizeof settings->oscillators);
  memset(settings->probes, 0, sizeof settings->probes);
  tarn_status status = TARN_OK;
  for (uint64_t left = tarn_wire_get_varint(in, SETUP_COMMANDS_MAX); left && !status; left--)
    status = read_command(in, world);
  for (int i = 0; i < TARN_OSCILLATORS_MAX; i++) {
    tarn_oscillator *oscillator = &settings->oscillators[i];
    uint64_t first_step = oscillator->present ? tarn_wire_get_varint(in, UINT64_MAX) : 0;
    /* A saved world counts its steps anew, so its oscillators start now. */
    if (first_step < oscillator->first_step) oscillator->first_step = first_step;
  }
  if (!status) status = tarn_runs_paint(in, 0, 1, world->pond, tarn_paint_wall);
  if (!status)
    status = tarn_runs_paint(in, TARN_SPEED_MIN, TARN_SPEED_FULL, world->pond, tarn_pond_set_speed);
  return status;
}

tarn_status tarn_world_restore(tarn_world *world, tarn_bytes setup, bool switches) {
  wire_reader in = {.rest = setup};
  setup_head head;
  tarn_status status = read_head(&in, &head);
  if (status) return status;
  if (head.kind != world->kind) return TARN_ERROR_WORLD_KIND;
  if (world->pond &&
      (head.width != tarn_pond_width(world->pond) || head.height != tarn_pond_height(world->pond)))
    return TARN_ERROR_DAMAGED;
  status = world->pond ? read_pond(&in, world, switches) : tarn_rack_read(&in, world->rack);
  tarn_world_setup_changed(world);
  return !status && (in.failed || in.rest.size) ? TARN_ERROR_DAMAGED : status;
}

tarn_status tarn_world_from_setup(tarn_bytes setup, uint64_t steps_taken, const tarn_compute *compute,
                                  tarn_world **world) {
  static const tarn_rack empty_rack;
  wire_reader in = {.rest = setup};
  setup_head head;
  *world = nullptr;
  tarn_status status = read_head(&in, &head);
  if (status) return status;
  status = head.kind == TARN_WORLD_POND ? tarn_world_create_pond(head.width, head.height, compute, world)
                                        : tarn_world_create_rack(&empty_rack, world);
  if (status) return status;
  if ((*world)->pond) tarn_pond_set_steps_taken((*world)->pond, steps_taken);
  status = tarn_world_restore(*world, setup, true);
  if (status) {
    tarn_world_destroy(*world);
    *world = nullptr;
  }
  return status;
}
