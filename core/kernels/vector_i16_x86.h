/* The operations of vector_i16.h on SSE2, AVX2 and AVX-512BW. */
#ifndef TARN_KERNELS_VECTOR_I16_X86_H
#define TARN_KERNELS_VECTOR_I16_X86_H

#include <immintrin.h>

#if defined(__AVX512BW__)
typedef __m512i i16v;
enum { I16_LANES = 32 };
#define X86(operation) _mm512_##operation
#define X86_WHOLE(operation) _mm512_##operation##_si512
#elif defined(__AVX2__)
typedef __m256i i16v;
enum { I16_LANES = 16 };
#define X86(operation) _mm256_##operation
#define X86_WHOLE(operation) _mm256_##operation##_si256
#else
typedef __m128i i16v;
enum { I16_LANES = 8 };
#define X86(operation) _mm_##operation
#define X86_WHOLE(operation) _mm_##operation##_si128
#endif

I16_INLINE i16v i16v_load(const int16_t *at) {
  return X86_WHOLE(load)((const i16v *)at);
}

I16_INLINE i16v i16v_load_unaligned(const int16_t *at) {
  return X86_WHOLE(loadu)((const i16v *)at);
}

I16_INLINE int16_t *i16v_base(const int16_t *at) {
  return (int16_t *)at;
}

I16_INLINE void i16v_store(int16_t *at, i16v value) {
  X86_WHOLE(store)((i16v *)at, value);
}

/* Every unaligned load of 512 bits straddles two cache lines, which costs more than a shuffle. */
I16_INLINE i16v i16v_two_left([[maybe_unused]] const int16_t *at, [[maybe_unused]] i16v previous,
                              [[maybe_unused]] i16v here) {
#if defined(__AVX512BW__)
  return _mm512_alignr_epi32(here, previous, 15);
#else
  return i16v_load_unaligned(at - 2);
#endif
}

I16_INLINE i16v i16v_two_right([[maybe_unused]] const int16_t *at, [[maybe_unused]] i16v here,
                               [[maybe_unused]] i16v following) {
#if defined(__AVX512BW__)
  return _mm512_alignr_epi32(following, here, 1);
#else
  return i16v_load_unaligned(at + 2);
#endif
}

I16_INLINE i16v i16v_splat(int value) {
  return X86(set1_epi16)((int16_t)value);
}

I16_INLINE i16v i16v_add(i16v a, i16v b) {
  return X86(add_epi16)(a, b);
}

I16_INLINE i16v i16v_sub(i16v a, i16v b) {
  return X86(sub_epi16)(a, b);
}

I16_INLINE i16v i16v_min(i16v a, i16v b) {
  return X86(min_epi16)(a, b);
}

I16_INLINE i16v i16v_max(i16v a, i16v b) {
  return X86(max_epi16)(a, b);
}

I16_INLINE i16v i16v_shift_right(i16v value, int bits) {
  return X86(srai_epi16)(value, bits);
}

I16_INLINE i16v i16v_half_sum(i16v a, i16v b) {
  return i16v_shift_right(i16v_add(a, b), 1);
}

I16_INLINE i16v i16v_scale(i16v a, i16v b) {
#if defined(__AVX2__)
  return X86(mulhrs_epi16)(a, b);
#else
  i16v high = _mm_mulhi_epi16(a, b), next_two_bits = _mm_srli_epi16(_mm_mullo_epi16(a, b), 14);
  return i16v_add(i16v_add(high, high), _mm_avg_epu16(next_two_bits, _mm_setzero_si128()));
#endif
}

I16_INLINE i16v i16v_keep(i16v value, uint32_t lanes) {
#if defined(__AVX512BW__)
  return _mm512_maskz_mov_epi16(lanes, value);
#else
  static const int16_t lane_bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                      256, 512, 1024, 2048, 4096, 8192, 16384, INT16_MIN};
  i16v bits = i16v_load_unaligned(lane_bits);
  return X86_WHOLE (and)(value, X86(cmpeq_epi16)(X86_WHOLE (and)(i16v_splat((int)lanes), bits), bits));
#endif
}

#endif
