/* The small services of suite.h. */
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "harness/run.h"

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

/* Large blocks ask for huge pages, as ponds do, so that baselines and limits are not handicapped. */
void *bench_allocate(size_t count, size_t size) {
  size_t bytes = 0;
  void *memory = nullptr;
  if (ckd_mul(&bytes, count, size) ||
      posix_memalign(&memory, bytes < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, bytes))
    exit_failure("out of memory: cannot allocate %.0f MB", (double)count * (double)size / 1e6);
  if (bytes >= HUGE_PAGE) madvise(memory, bytes, MADV_HUGEPAGE);
  return memset(memory, 0, bytes);
}

void bench_require(tarn_status status) {
  if (status) exit_failure("%s", tarn_status_message(status));
}

uint64_t bench_hash(const void *data, size_t size, uint64_t seed) {
  return XXH3_64bits_withSeed(data, size, seed);
}

uint32_t bench_noise(uint32_t x, uint32_t y) {
  const uint32_t place[] = {x, y};
  return XXH32(place, sizeof place, 0);
}

double read_clock(clockid_t which) {
  struct timespec now;
  clock_gettime(which, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_seconds(void) {
  return read_clock(CLOCK_MONOTONIC);
}
