/* What the fuzz targets, and the program that writes their seeds, share. */
#ifndef TARN_FUZZ_SUPPORT_H
#define TARN_FUZZ_SUPPORT_H

#include <stdlib.h>
#include <tarn/deflate.h>
#include <tarn/scene.h>

/* A larger pond is only read, and not stepped: it would show no more, and take far longer. */
enum { FUZZ_MOST_CELLS = 96 * 96 };

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
[[noreturn]] void fuzz_fail(const char *condition, const char *file, int line);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

extern const char *const FUZZ_SCENES[2]; /* by tarn_world_kind */
tarn_authority *fuzz_world(tarn_world_kind kind);
bool fuzz_is_small(const tarn_world *world);

/* A follower that has had the world's keyframe, and agrees with it. */
tarn_follower *fuzz_join(tarn_world *world);
/* Finishes a tick, which the follower must be able to repeat exactly. */
void fuzz_tick_together(tarn_authority *authority, tarn_follower *follower);
/* Both of those, for a few ticks. */
void fuzz_check_followable(tarn_authority *authority);
/* Reads a line of JSON as the server does, and submits it if it is a command. */
void fuzz_submit_json(tarn_authority *authority, tarn_bytes text);
/* Appends a ticks message of one record. */
void fuzz_write_tick(uint64_t tick, tarn_bytes record, tarn_buffer *message);

#endif
