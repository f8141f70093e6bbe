/* Compiled once for each instruction set, and once as scalar. */
#include "probe.h"

#if !defined(TARN_ISA)
#define TARN_ISA scalar
#define IN_REGISTER "+r"
typedef uintptr_t lanes;
enum { LANE_COUNT = 1 };
#else
#if defined(__AVX512BW__)
enum { LANE_COUNT = 32 };
#elif defined(__AVX2__)
enum { LANE_COUNT = 16 };
#else
enum { LANE_COUNT = 8 };
#endif
#if defined(__x86_64__)
#define IN_REGISTER "+v"
#else
#define IN_REGISTER "+w"
#endif
typedef uint16_t lanes [[gnu::vector_size(2 * LANE_COUNT)]];
#endif

static void stream(void *changed, const void *other, size_t bytes) {
  enum { BLOCK = PROBE_BLOCK_BYTES / sizeof(lanes) };
  lanes *to = changed;
  const lanes *from = other;
  size_t count = bytes / sizeof *to;
  for (const lanes *end = to + count; to < end; to += BLOCK, from += BLOCK) {
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK; i++) to[i] = from[i] - to[i];
  }
}

/* Eight chains fill every unit. The empty asm keeps the compiler from folding additions together. */
static void add(uint64_t turns) {
  lanes a = {}, b = a, c = a, d = a, e = a, f = a, g = a, h = a, amount = {1};
  __asm__ volatile("" : IN_REGISTER(amount));
  while (turns--) {
#pragma GCC unroll 8
    for (int i = 0; i < PROBE_ADDS_PER_TURN; i += 8) {
      a += amount, b += amount, c += amount, d += amount, e += amount, f += amount, g += amount, h += amount;
      __asm__ volatile("" : IN_REGISTER(a), IN_REGISTER(b), IN_REGISTER(c), IN_REGISTER(d));
      __asm__ volatile("" : IN_REGISTER(e), IN_REGISTER(f), IN_REGISTER(g), IN_REGISTER(h));
    }
  }
}

const probe_kernels VECTOR_KERNELS(probe) = {LANE_COUNT, stream, add};
