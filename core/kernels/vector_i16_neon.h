/* The operations of vector_i16.h on 32-bit and 64-bit Arm. */
#ifndef TARN_KERNELS_VECTOR_I16_NEON_H
#define TARN_KERNELS_VECTOR_I16_NEON_H

#include <arm_neon.h>

typedef int16x8_t i16v;
enum { I16_LANES = 8 };

I16_INLINE i16v i16v_load(const int16_t *at) {
  return vld1q_s16(at);
}

I16_INLINE i16v i16v_load_unaligned(const int16_t *at) {
  return i16v_load(at);
}

I16_INLINE int16_t *i16v_base(const int16_t *at) {
  return (int16_t *)at;
}

I16_INLINE void i16v_store(int16_t *at, i16v value) {
  vst1q_s16(at, value);
}

I16_INLINE i16v i16v_two_left(const int16_t *at, [[maybe_unused]] i16v previous, [[maybe_unused]] i16v here) {
  return i16v_load_unaligned(at - 2);
}

I16_INLINE i16v i16v_two_right(const int16_t *at, [[maybe_unused]] i16v here,
                               [[maybe_unused]] i16v following) {
  return i16v_load_unaligned(at + 2);
}

I16_INLINE i16v i16v_splat(int value) {
  return vdupq_n_s16((int16_t)value);
}

I16_INLINE i16v i16v_add(i16v a, i16v b) {
  return vaddq_s16(a, b);
}

I16_INLINE i16v i16v_sub(i16v a, i16v b) {
  return vsubq_s16(a, b);
}

I16_INLINE i16v i16v_min(i16v a, i16v b) {
  return vminq_s16(a, b);
}

I16_INLINE i16v i16v_max(i16v a, i16v b) {
  return vmaxq_s16(a, b);
}

I16_INLINE i16v i16v_shift_right(i16v value, int bits) {
  return value >> (int16_t)bits;
}

I16_INLINE i16v i16v_half_sum(i16v a, i16v b) {
  return vhaddq_s16(a, b);
}

I16_INLINE i16v i16v_scale(i16v a, i16v b) {
  return vqrdmulhq_s16(a, b);
}

I16_INLINE i16v i16v_keep(i16v value, uint32_t lanes) {
  static const int16_t lane_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
  return vandq_s16(value,
                   vreinterpretq_s16_u16(vtstq_s16(i16v_splat((int)lanes), i16v_load_unaligned(lane_bits))));
}

#endif
