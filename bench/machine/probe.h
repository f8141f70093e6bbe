/* Loops that do nothing but move memory, or nothing but add. */
#ifndef TARN_BENCH_PROBE_H
#define TARN_BENCH_PROBE_H

#include <stddef.h>
#include <stdint.h>

#include "kernels/dispatch.h"

enum { PROBE_BLOCK_BYTES = 256, PROBE_ADDS_PER_TURN = 48 };

typedef struct probe_kernels {
  int lanes; /* of 16 bits */
  /* The step's traffic: reads both arrays and writes the first. `bytes` of each, in whole blocks. */
  void (*stream)(void *changed, const void *other, size_t bytes);
  void (*add)(uint64_t turns);
} probe_kernels;

DECLARE_KERNELS(probe)

#endif
