#include <stdlib.h>

#include "bottle/rack_state.h"
#include "world/command_table.h"
#include "world/state.h"

static tarn_status finish_creating(tarn_world *created, tarn_status status, tarn_world **world) {
  if (status) tarn_world_destroy(created);
  *world = status ? nullptr : created;
  return status;
}

tarn_status tarn_world_create_pond(int width, int height, const tarn_compute *compute, tarn_world **world) {
  tarn_world *created = calloc(1, sizeof *created);
  if (!created) return finish_creating(nullptr, TARN_ERROR_MEMORY, world);
  created->kind = TARN_WORLD_POND;
  if (compute) created->jobs = compute->jobs;
  created->settings = (tarn_settings){
      .steps_per_tick = 1, .locked = true, .look = {.refraction = TARN_REFRACTION_DEFAULT, .light = true}};
  tarn_status status = tarn_pond_create(width, height, compute, &created->pond);
  if (!status) created->row = malloc((size_t)width * sizeof *created->row);
  if (!status && !created->row) status = TARN_ERROR_MEMORY;
  return finish_creating(created, status, world);
}

tarn_status tarn_world_create_rack(const tarn_rack *rack, tarn_world **world) {
  tarn_world *created = calloc(1, sizeof *created);
  if (!created) return finish_creating(nullptr, TARN_ERROR_MEMORY, world);
  created->kind = TARN_WORLD_BOTTLES;
  created->rack = malloc(sizeof *rack);
  if (created->rack) *created->rack = *rack;
  return finish_creating(created, created->rack ? TARN_OK : TARN_ERROR_MEMORY, world);
}

void tarn_world_destroy(tarn_world *world) {
  if (!world) return;
  if (world->pond) tarn_pond_destroy(world->pond);
  free(world->rack);
  free(world->row);
  tarn_buffer_free(&world->images[TARN_LAYER_FLOOR]);
  tarn_buffer_free(&world->images[TARN_LAYER_BARRIER]);
  tarn_buffer_free(&world->setup);
  free(world);
}

static bool copy_buffer(tarn_buffer *copy, const tarn_buffer *buffer) {
  tarn_buffer_clear(copy);
  tarn_buffer_append(copy, buffer->data, buffer->size);
  return !copy->failed;
}

bool tarn_world_same_shape(const tarn_world *a, const tarn_world *b) {
  if (a->kind != b->kind) return false;
  return a->rack || (tarn_pond_width(a->pond) == tarn_pond_width(b->pond) &&
                     tarn_pond_height(a->pond) == tarn_pond_height(b->pond));
}

static tarn_status create_like(const tarn_world *world, tarn_world **like) {
  if (world->rack) return tarn_world_create_rack(world->rack, like);
  return tarn_world_create_pond(tarn_pond_width(world->pond), tarn_pond_height(world->pond), nullptr, like);
}

tarn_status tarn_world_copy(const tarn_world *world, tarn_world **copy) {
  if (!*copy || !tarn_world_same_shape(world, *copy)) {
    tarn_world_destroy(*copy);
    tarn_status status = create_like(world, copy);
    if (status) return status;
  }
  tarn_world *to = *copy;
  to->tick = world->tick;
  to->settings = world->settings;
  to->setup_version = world->setup_version;
  to->setup_hash = world->setup_hash;
  if (!copy_buffer(&to->setup, &world->setup) || !copy_buffer(&to->images[0], &world->images[0]) ||
      !copy_buffer(&to->images[1], &world->images[1]))
    return TARN_ERROR_MEMORY;
  if (world->pond) return tarn_pond_copy(to->pond, world->pond);
  *to->rack = *world->rack;
  return TARN_OK;
}

tarn_world_kind tarn_world_kind_of(const tarn_world *world) {
  return world->kind;
}

uint64_t tarn_world_tick(const tarn_world *world) {
  return world->tick;
}

const tarn_pond *tarn_world_pond(const tarn_world *world) {
  return world->pond;
}

const tarn_settings *tarn_world_settings(const tarn_world *world) {
  return world->pond ? &world->settings : nullptr;
}

const tarn_rack *tarn_world_rack(const tarn_world *world) {
  return world->rack;
}

uint64_t tarn_world_setup_version(const tarn_world *world) {
  return world->setup_version;
}

bool tarn_world_is_still(const tarn_world *world) {
  const tarn_settings *settings = &world->settings;
  if (!world->pond || settings->paused) return true;
  return !settings->rain.rate && tarn_pond_is_still(world->pond) && !tarn_has_oscillators(settings);
}

tarn_status tarn_world_apply(tarn_world *world, const tarn_command *command) {
  if (!tarn_command_is_valid(command) || command->op == TARN_OP_HINT) return TARN_ERROR_ARGUMENT;
  if (!op_is_for(command->op, world->kind)) return TARN_ERROR_WORLD_KIND;
  tarn_status status = world->pond ? tarn_pond_world_apply(world, command)
                                   : tarn_rack_apply(world->rack, command, world->tick);
  /* Painting that ran out of memory has been done in part. */
  bool changed = status == TARN_OK || status == TARN_ERROR_MEMORY;
  if (changed && tarn_command_changes_setup(command, world->kind)) tarn_world_setup_changed(world);
  return status;
}

void tarn_world_advance(tarn_world *world, uint64_t ticks) {
  world_begin_batch(world);
  if (world->pond && !world->settings.paused) tarn_pond_world_advance(world, ticks);
  world_end_batch(world);
  world->tick += ticks;
}
