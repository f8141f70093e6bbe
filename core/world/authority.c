#include <tarn/authority.h>

#include <stdlib.h>

#include "stream/record.h"
#include "world/command_table.h"
#include "world/history.h"
#include "world/state.h"

struct tarn_authority {
  tarn_world *world;
  tarn_buffer commands; /* what the next tick has applied so far */
  tarn_buffer record;
  history past;
  tarn_buffer first_setup;

  tarn_buffer script; /* for each command, a varint tick and its binary form */
  size_t script_read, script_done;
  uint64_t script_last_tick;
  uint64_t script_clock; /* the world's tick, less those that restarts skipped */
  bool script_undoes;
  bool tick_begun; /* the script has had its turn in the next tick */

  tarn_status refusal;
  uint64_t refusal_tick;
};

tarn_status tarn_authority_create(tarn_world *world, tarn_authority **authority) {
  *authority = calloc(1, sizeof **authority);
  if (!*authority) {
    tarn_world_destroy(world);
    return TARN_ERROR_MEMORY;
  }
  (*authority)->world = world;
  return TARN_OK;
}

void tarn_authority_destroy(tarn_authority *authority) {
  if (!authority) return;
  tarn_world_destroy(authority->world);
  tarn_history_clear(&authority->past);
  tarn_buffer_free(&authority->commands);
  tarn_buffer_free(&authority->record);
  tarn_buffer_free(&authority->first_setup);
  tarn_buffer_free(&authority->script);
  free(authority);
}

tarn_world *tarn_authority_world(tarn_authority *authority) {
  return authority->world;
}

static tarn_status copy_setup(tarn_world *world, tarn_buffer *copy) {
  tarn_bytes setup;
  tarn_status status = tarn_world_setup(world, &setup);
  if (status) return status;
  tarn_buffer_append(copy, setup.data, setup.size);
  return copy->failed ? TARN_ERROR_MEMORY : TARN_OK;
}

static tarn_status apply_and_record(tarn_authority *authority, const tarn_command *command) {
  tarn_status status = tarn_world_apply(authority->world, command);
  if (!status) tarn_command_encode(command, &authority->commands);
  return status;
}

static tarn_status restore(tarn_authority *authority, const tarn_buffer *setup) {
  return apply_and_record(authority,
                          &(tarn_command){.op = TARN_OP_RESTORE, .data = tarn_buffer_bytes(setup)});
}

static tarn_status undo(tarn_authority *authority) {
  history *past = &authority->past;
  if (!past->count) return TARN_ERROR_NOTHING_TO_UNDO;
  tarn_status status = restore(authority, &past->setups[past->count - 1]);
  if (!status) tarn_history_drop_newest(past);
  return status;
}

static bool only_pauses(const tarn_command *set) {
  return set->damping == TARN_UNSET && set->steps_per_tick == TARN_UNSET && set->edges == TARN_UNSET &&
         set->refraction == TARN_UNSET && set->light == TARN_UNSET && set->view == TARN_UNSET;
}

static bool is_edit(const tarn_command *command) {
  if (command->op == TARN_OP_SET) return !only_pauses(command);
  if (command->op == TARN_OP_RESET) return command->edits;
  return command->op != TARN_OP_LOCK && tarn_command_changes_setup(command, TARN_WORLD_POND);
}

/* Viewers keep no history, so what needs one reaches them as the setup that it leads to. */
static tarn_status rule_on(tarn_authority *authority, const tarn_command *command, bool undoable) {
  if (!authority->world->pond) return apply_and_record(authority, command);
  if (command->op == TARN_OP_UNDO) return undo(authority);
  bool remember = undoable && is_edit(command) && !(command->join && authority->past.count);
  tarn_buffer before = {};
  tarn_status status = remember ? copy_setup(authority->world, &before) : TARN_OK;
  if (!status && command->op == TARN_OP_RESET && command->edits && authority->first_setup.size)
    status = restore(authority, &authority->first_setup);
  if (!status) status = apply_and_record(authority, command);
  if (remember && !status)
    tarn_history_push(&authority->past, before);
  else
    tarn_buffer_free(&before);
  return status;
}

tarn_status tarn_authority_schedule(tarn_authority *authority, uint64_t tick, const tarn_command *command) {
  if (!tarn_command_is_valid(command) || tick < authority->script_last_tick || tick > WORLD_COUNT_MAX ||
      tick < tarn_authority_script_tick(authority))
    return TARN_ERROR_ARGUMENT;
  if (!op_is_for(command->op, authority->world->kind)) return TARN_ERROR_WORLD_KIND;
  authority->script_last_tick = tick;
  authority->script_undoes |= command->op == TARN_OP_UNDO;
  tarn_wire_put_varint(&authority->script, tick);
  tarn_command_encode(command, &authority->script);
  return authority->script.failed ? TARN_ERROR_MEMORY : TARN_OK;
}

/* The tick of the next script command, or UINT64_MAX. `in` is left at the command. */
static uint64_t peek_script(const tarn_authority *authority, wire_reader *in) {
  const tarn_buffer *script = &authority->script;
  if (script->failed || authority->script_read == script->size) return UINT64_MAX;
  *in = (wire_reader){.rest = {script->data + authority->script_read, script->size - authority->script_read}};
  return tarn_wire_get_varint(in, UINT64_MAX);
}

static bool take_script_before(tarn_authority *authority, uint64_t tick, tarn_command *command) {
  wire_reader in = {};
  if (peek_script(authority, &in) >= tick || tarn_command_decode(&in.rest, command)) return false;
  authority->script_read = authority->script.size - in.rest.size;
  authority->script_done++;
  return true;
}

static void begin_tick(tarn_authority *authority) {
  if (authority->tick_begun) return;
  authority->tick_begun = true;
  /* Tick 0 builds the scene, often from thousands of commands, which nobody else should undo. */
  bool first = authority->script_clock == 0;
  tarn_command command;
  while (take_script_before(authority, authority->script_clock + 1, &command)) {
    tarn_status status = rule_on(authority, &command, !first || authority->script_undoes);
    if (!status || authority->refusal) continue;
    authority->refusal = status;
    authority->refusal_tick = authority->world->tick;
  }
  if (first && authority->world->pond) copy_setup(authority->world, &authority->first_setup);
}

static void end_ticks(tarn_authority *authority, uint64_t ticks) {
  authority->script_clock += ticks;
  authority->tick_begun = false;
  tarn_buffer_clear(&authority->commands);
}

tarn_status tarn_authority_submit(tarn_authority *authority, const tarn_command *command) {
  if (!tarn_command_is_valid(command)) return TARN_ERROR_ARGUMENT;
  begin_tick(authority);
  return rule_on(authority, command, true);
}

tarn_status tarn_authority_finish_tick(tarn_authority *authority, bool checksum, tarn_bytes *record) {
  tarn_world *world = authority->world;
  begin_tick(authority);
  tarn_world_advance(world, 1);
  tick_record finished = {.commands = tarn_buffer_bytes(&authority->commands),
                          .has_checksum = checksum && world->tick % TARN_TICKS_PER_SECOND == 0};
  if (finished.has_checksum) finished.checksum = tarn_world_checksum(world);
  tarn_buffer_clear(&authority->record);
  tarn_record_write(&finished, &authority->record);
  bool failed = authority->commands.failed || authority->record.failed;
  end_ticks(authority, 1);
  *record = tarn_buffer_bytes(&authority->record);
  return failed ? TARN_ERROR_MEMORY : TARN_OK;
}

static uint64_t ticks_until_script(const tarn_authority *authority) {
  wire_reader in;
  uint64_t next = peek_script(authority, &in);
  return next == UINT64_MAX ? next : next - authority->script_clock;
}

tarn_status tarn_authority_run(tarn_authority *authority, uint64_t ticks) {
  world_begin_batch(authority->world);
  while (ticks) {
    begin_tick(authority);
    uint64_t quiet = ticks_until_script(authority), fused = quiet < ticks ? quiet : ticks;
    tarn_world_advance(authority->world, fused);
    end_ticks(authority, fused);
    ticks -= fused;
  }
  world_end_batch(authority->world);
  return TARN_OK;
}

uint64_t tarn_authority_idle_ticks(const tarn_authority *authority) {
  return !authority->commands.size && tarn_world_is_still(authority->world) ? ticks_until_script(authority)
                                                                            : 0;
}

tarn_status tarn_authority_take_refusal(tarn_authority *authority, uint64_t *tick) {
  tarn_status refusal = authority->refusal;
  *tick = authority->refusal_tick;
  authority->refusal = TARN_OK;
  return refusal;
}

uint64_t tarn_authority_script_tick(const tarn_authority *authority) {
  return authority->script_clock + authority->tick_begun;
}

size_t tarn_authority_script_done(const tarn_authority *authority) {
  return authority->script_done;
}

tarn_status tarn_authority_resume(tarn_authority *authority, tarn_bytes setup, uint64_t tick,
                                  uint64_t script_tick) {
  if (tick > WORLD_COUNT_MAX || script_tick > WORLD_COUNT_MAX) return TARN_ERROR_DAMAGED;
  /* Trying the setup on a world of its own keeps a damaged one from being half taken. */
  tarn_world *world = authority->world, *trial = nullptr;
  tarn_status status = tarn_world_from_setup(setup, 0, nullptr, &trial);
  if (!status && !tarn_world_same_shape(world, trial)) status = TARN_ERROR_DAMAGED;
  tarn_world_destroy(trial);
  if (status) return status;
  /* A save from before tick 0's script differs from the scene in nothing but its count. */
  world->tick = tick;
  if (!script_tick) return TARN_OK;
  begin_tick(authority);
  tarn_command skipped;
  while (take_script_before(authority, script_tick, &skipped)) continue;
  end_ticks(authority, script_tick);
  tarn_history_clear(&authority->past);
  if (world->pond) tarn_pond_calm(world->pond);
  return tarn_world_restore(world, setup, true);
}
