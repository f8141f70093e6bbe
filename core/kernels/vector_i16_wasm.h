/* The operations of vector_i16.h on WebAssembly SIMD. */
#ifndef TARN_KERNELS_VECTOR_I16_WASM_H
#define TARN_KERNELS_VECTOR_I16_WASM_H

#include <wasm_simd128.h>

typedef v128_t i16v;
enum { I16_LANES = 8 };

I16_INLINE i16v i16v_load(const int16_t *at) {
  return wasm_v128_load(at);
}

I16_INLINE i16v i16v_load_unaligned(const int16_t *at) {
  return i16v_load(at);
}

I16_INLINE int16_t *i16v_base(const int16_t *at) {
  /* Hidden from the loop optimiser, which would turn the offsets into separate additions. */
  __asm__("" : "+r"(at));
  return (int16_t *)at;
}

I16_INLINE void i16v_store(int16_t *at, i16v value) {
  wasm_v128_store(at, value);
}

I16_INLINE i16v i16v_two_left(const int16_t *at, [[maybe_unused]] i16v previous, [[maybe_unused]] i16v here) {
  return i16v_load_unaligned(at - 2);
}

I16_INLINE i16v i16v_two_right(const int16_t *at, [[maybe_unused]] i16v here,
                               [[maybe_unused]] i16v following) {
  return i16v_load_unaligned(at + 2);
}

I16_INLINE i16v i16v_splat(int value) {
  return wasm_i16x8_splat((int16_t)value);
}

I16_INLINE i16v i16v_add(i16v a, i16v b) {
  return wasm_i16x8_add(a, b);
}

I16_INLINE i16v i16v_sub(i16v a, i16v b) {
  return wasm_i16x8_sub(a, b);
}

I16_INLINE i16v i16v_min(i16v a, i16v b) {
  return wasm_i16x8_min(a, b);
}

I16_INLINE i16v i16v_max(i16v a, i16v b) {
  return wasm_i16x8_max(a, b);
}

I16_INLINE i16v i16v_shift_right(i16v value, int bits) {
  if (__builtin_constant_p(bits)) return wasm_i16x8_shr(value, bits);
  /* clang 14 would shift lane by lane. This is exact for `bits` from 1 and the step's values. */
  return wasm_i16x8_q15mulr_sat(i16v_sub(value, i16v_splat(1 << (bits - 1))), i16v_splat(1 << (15 - bits)));
}

I16_INLINE i16v i16v_half_sum(i16v a, i16v b) {
  return i16v_shift_right(i16v_add(a, b), 1);
}

I16_INLINE i16v i16v_scale(i16v a, i16v b) {
  return wasm_i16x8_q15mulr_sat(a, b);
}

I16_INLINE i16v i16v_keep(i16v value, uint32_t lanes) {
  i16v bits = wasm_i16x8_const(1, 2, 4, 8, 16, 32, 64, 128);
  return wasm_v128_and(value, wasm_i16x8_eq(wasm_v128_and(i16v_splat((int)lanes), bits), bits));
}

#endif
