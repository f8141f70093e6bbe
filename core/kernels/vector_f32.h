/* Vectors of floats and of their bits, for the instruction set that this file is compiled for.
 * C's operators work on them, and a plain number stands for a vector of it. */
#ifndef TARN_KERNELS_VECTOR_F32_H
#define TARN_KERNELS_VECTOR_F32_H

#include <stdint.h>
#include <string.h>

#if defined(__arm__) && !defined(__clang__)
/* 32-bit NEON flushes denormals, so gcc uses it for operators only if told that it may. */
#pragma GCC optimize("unsafe-math-optimizations", "no-associative-math", "no-reciprocal-math", "signed-zeros")
#endif

#if defined(__AVX512F__)
#include <immintrin.h>
#define FLOAT_LANES 16
#define NATIVE(operation) _mm512_##operation##_ps
#elif defined(__AVX2__)
#include <immintrin.h>
#define FLOAT_LANES 8
#define NATIVE(operation) _mm256_##operation##_ps
#elif defined(__SSE2__)
#include <emmintrin.h>
#define FLOAT_LANES 4
#define NATIVE(operation) _mm_##operation##_ps
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#define FLOAT_LANES 4
#define NATIVE(operation) v##operation##q_f32
#else
#include <wasm_simd128.h>
#define FLOAT_LANES 4
#endif

typedef float vf [[gnu::vector_size(4 * FLOAT_LANES)]];
/* Bits; also a mask, with each lane all ones or all zeros. */
typedef uint32_t vu [[gnu::vector_size(4 * FLOAT_LANES)]];

#define SIGN_BIT 0x80000000u

static inline vf vf_all(float value) {
  return value - (vf){};
}

static inline vf vf_load(const float *from) {
  vf value;
  memcpy(&value, from, sizeof value);
  return value;
}

static inline void vf_store(float *to, vf value) {
  memcpy(to, &value, sizeof value);
}

/* With a NaN, min and max give either argument or a NaN. */
#if defined(__wasm__)
static inline vf vf_min(vf a, vf b) {
  return (vf)wasm_f32x4_pmin((v128_t)a, (v128_t)b);
}
static inline vf vf_max(vf a, vf b) {
  return (vf)wasm_f32x4_pmax((v128_t)a, (v128_t)b);
}
#else
static inline vf vf_min(vf a, vf b) {
  return NATIVE(min)(a, b);
}
static inline vf vf_max(vf a, vf b) {
  return NATIVE(max)(a, b);
}
#endif

/* a * b + c, in one instruction where there is one. */
static inline vf vf_multiply_add(vf a, vf b, vf c) {
#if defined(__FMA__) || defined(__AVX512F__)
  return NATIVE(fmadd)(a, b, c);
#elif defined(__aarch64__)
  return vfmaq_f32(c, a, b);
#else
  return a * b + c;
#endif
}

/* For a finite divisor above 1e-37. Right to about two units in the last place. */
static inline vf vf_divide(vf a, vf b) {
#if defined(__AVX512F__)
  vf estimate = _mm512_rcp14_ps(b), quotient = a * estimate;
  return vf_multiply_add(_mm512_fnmadd_ps(quotient, b, a), estimate, quotient);
#elif defined(__arm__)
  vf estimate = vrecpeq_f32(b);
  for (int round = 0; round < 2; round++) estimate *= vrecpsq_f32(b, estimate);
  return a * estimate;
#else
  return a / b;
#endif
}

static inline vf vf_sqrt(vf value) {
#if defined(__wasm__)
  return (vf)wasm_f32x4_sqrt((v128_t)value);
#elif defined(__arm__)
  vf positive = vf_max(value, vf_all(1e-37f)), estimate = vrsqrteq_f32(positive);
  for (int round = 0; round < 2; round++) estimate *= vrsqrtsq_f32(positive * estimate, estimate);
  return value * estimate;
#else
  return NATIVE(sqrt)(value);
#endif
}

static inline vf vf_abs(vf value) {
  return (vf)((vu)value & ~SIGN_BIT);
}

static inline vu vf_sign(vf value) {
  return (vu)value & SIGN_BIT;
}

/* Negates the lanes in which `sign` is SIGN_BIT. */
static inline vf vf_flip(vf value, vu sign) {
  return (vf)((vu)value ^ sign);
}

static inline vf vf_clamp(vf value, vf least, vf most) {
  return vf_min(vf_max(value, least), most);
}

/* Comparisons are false with a NaN. */
static inline vu vf_less(vf a, vf b) {
  return (vu)(a < b);
}

static inline vu vf_within(vf value, float least, float most) {
  return (vu)(value >= least) & (vu)(value <= most);
}

/* The value where the mask is set, and 0 elsewhere. */
static inline vf vf_where(vu mask, vf value) {
  return (vf)(mask & (vu)value);
}

static inline vf vf_select(vu mask, vf set, vf clear) {
  return (vf)((mask & (vu)set) | (~mask & (vu)clear));
}

static inline vu vu_max(vu a, vu b) {
#if defined(__AVX512F__)
  return (vu)_mm512_max_epu32((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
  return (vu)_mm256_max_epu32((__m256i)a, (__m256i)b);
#elif defined(__ARM_NEON)
  return vmaxq_u32(a, b);
#else
  return (vu)vf_select((vu)(a > b), (vf)a, (vf)b);
#endif
}

static inline bool vu_all_set(vu mask) {
#if defined(__AVX512F__)
  return _mm512_movepi32_mask((__m512i)mask) == 0xffff;
#elif defined(__SSE2__)
  return NATIVE(movemask)((vf)mask) == (1 << FLOAT_LANES) - 1;
#elif defined(__ARM_NEON)
  return vget_lane_u64(vreinterpret_u64_u16(vmovn_u32(mask)), 0) == UINT64_MAX;
#else
  return wasm_i32x4_all_true((v128_t)mask);
#endif
}

#endif
