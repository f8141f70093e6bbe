/* Vectors of 16-bit lanes for the picture. Arithmetic is C's own operators; what they cannot say, or
 * what compilers get wrong from them, is defined here for each instruction set. */
#ifndef TARN_KERNELS_PICTURE_LANES_H
#define TARN_KERNELS_PICTURE_LANES_H

#include <stdint.h>
#include <string.h>

#if defined(__AVX512BW__)
enum { LANES = 32 };
#elif defined(__AVX2__)
enum { LANES = 16 };
#else
enum { LANES = 8 };
#endif

typedef int16_t lanes [[gnu::vector_size(2 * LANES)]];
typedef uint16_t unsigned_lanes [[gnu::vector_size(2 * LANES)]];

/* The lanes of two vectors taken in turn: a0 b0 a1 b1 and so on. */
typedef struct zipped {
  lanes first, second;
} zipped;

/* Each instruction set defines lanes_min(), lanes_max(), lanes_zip(), and lanes_index(), which turns
 * each pair of lanes (x, y) into the 32-bit x + y * width. */
#if defined(__x86_64__)
#include <immintrin.h>

#if defined(__AVX512BW__)
#define X86(operation, a, b) ((lanes)_mm512_##operation((__m512i)(a), (__m512i)(b)))
/* Unpacking works within each 128 bits, so each is first given a part of both halves. */
#define DEAL_HALVES(a) _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7), (__m512i)(a))
#elif defined(__AVX2__)
#define X86(operation, a, b) ((lanes)_mm256_##operation((__m256i)(a), (__m256i)(b)))
#define DEAL_HALVES(a) _mm256_permute4x64_epi64((__m256i)(a), _MM_SHUFFLE(3, 1, 2, 0))
#else
#define X86(operation, a, b) ((lanes)_mm_##operation((__m128i)(a), (__m128i)(b)))
#define DEAL_HALVES(a) (a)
#endif

static inline lanes lanes_min(lanes a, lanes b) {
  return X86(min_epi16, a, b);
}
static inline lanes lanes_max(lanes a, lanes b) {
  return X86(max_epi16, a, b);
}
static inline zipped lanes_zip(lanes a, lanes b) {
  return (zipped){X86(unpacklo_epi16, DEAL_HALVES(a), DEAL_HALVES(b)),
                  X86(unpackhi_epi16, DEAL_HALVES(a), DEAL_HALVES(b))};
}
static inline lanes lanes_index(lanes pairs, int width) {
  typedef int32_t words [[gnu::vector_size(sizeof(lanes))]];
  return X86(madd_epi16, pairs, (words){} + (1 | width << 16));
}

#elif defined(__ARM_NEON)
#include <arm_neon.h>

static inline lanes lanes_min(lanes a, lanes b) {
  return (lanes)vminq_s16((int16x8_t)a, (int16x8_t)b);
}
static inline lanes lanes_max(lanes a, lanes b) {
  return (lanes)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}
static inline zipped lanes_zip(lanes a, lanes b) {
  int16x8x2_t both = vzipq_s16((int16x8_t)a, (int16x8_t)b);
  return (zipped){(lanes)both.val[0], (lanes)both.val[1]};
}
static inline lanes lanes_index(lanes pairs, int width) {
  /* A pair is already x + y * 65536. */
  return (lanes)vmlsq_n_u32((uint32x4_t)pairs, vshrq_n_u32((uint32x4_t)pairs, 16), 65536 - width);
}

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

static inline lanes lanes_min(lanes a, lanes b) {
  return (lanes)wasm_i16x8_min((v128_t)a, (v128_t)b);
}
static inline lanes lanes_max(lanes a, lanes b) {
  return (lanes)wasm_i16x8_max((v128_t)a, (v128_t)b);
}
static inline zipped lanes_zip(lanes a, lanes b) {
  return (zipped){__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
                  __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15)};
}
static inline lanes lanes_index(lanes pairs, int width) {
  return (lanes)wasm_i32x4_dot_i16x8((v128_t)pairs, wasm_i32x4_splat(1 | width << 16));
}
#endif

static inline lanes lanes_of(int value) {
  return (lanes){} + (int16_t)value;
}

static inline lanes lanes_clamp(lanes value, int least, int most) {
  return lanes_min(lanes_max(value, lanes_of(least)), lanes_of(most));
}

static inline lanes lanes_load(const void *from) {
  lanes value;
  memcpy(&value, from, sizeof value);
  return value;
}

static inline void lanes_store(void *to, lanes value) {
  memcpy(to, &value, sizeof value);
}

#endif
