/* The one copy of a world that decides. It runs the script, rules on commands, keeps what undo
 * needs, and writes each tick's record for the stream. It has no clock and no socket. */
#ifndef TARN_AUTHORITY_H
#define TARN_AUTHORITY_H

#include <tarn/world.h>

TARN_BEGIN_API

typedef struct tarn_authority tarn_authority;

/* Takes over `world`, even on failure. */
tarn_status tarn_authority_create(tarn_world *world, tarn_authority **authority);
void tarn_authority_destroy(tarn_authority *authority);
/* For reading: change it only through the authority. */
tarn_world *tarn_authority_world(tarn_authority *authority);

/* Adds a command to the script. Ticks must not go back. Those of tick 0 make the starting setup,
 * to which `reset` with `edits` returns. */
tarn_status tarn_authority_schedule(tarn_authority *authority, uint64_t tick, const tarn_command *command);

/* Applies a command as part of the next tick, after that tick's script. */
tarn_status tarn_authority_submit(tarn_authority *authority, const tarn_command *command);
/* Finishes the next tick. Its record is valid until the next call that changes the authority.
 * Every 60th record ends with a checksum, if `checksum` allows. */
tarn_status tarn_authority_finish_tick(tarn_authority *authority, bool checksum, tarn_bytes *record);
/* Runs ticks with no records, fusing their steps. */
tarn_status tarn_authority_run(tarn_authority *authority, uint64_t ticks);
/* How many ticks from now would change nothing, if no command came; UINT64_MAX for all. */
uint64_t tarn_authority_idle_ticks(const tarn_authority *authority);

/* A script command that its world refused, such as an illegal pour, is skipped. This returns the
 * first since the last call, or TARN_OK. */
tarn_status tarn_authority_take_refusal(tarn_authority *authority, uint64_t *tick);

/* How far the script has run. Every script command with an earlier tick has been applied. */
uint64_t tarn_authority_script_tick(const tarn_authority *authority);
/* How many script commands have been applied; a save is due when this grows. */
size_t tarn_authority_script_done(const tarn_authority *authority);
/* Takes up a saved world, before the first tick: its setup, the tick to count on from, and its
 * script tick. The water starts still. */
tarn_status tarn_authority_resume(tarn_authority *authority, tarn_bytes setup, uint64_t tick,
                                  uint64_t script_tick);

TARN_END_API

#endif
