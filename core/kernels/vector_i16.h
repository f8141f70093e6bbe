/* Vectors of int16 on the instruction set that this file is being compiled for. Each set supplies:
 *
 *   i16v, I16_LANES      the type, and its number of lanes
 *   i16v_load, _store    at an address aligned to a vector
 *   i16v_load_unaligned  at any address
 *   i16v_base            its argument, as a base for constant offsets
 *   i16v_two_left        load(at - 2), given `here` = load(at) and the vector before it
 *   i16v_two_right       load(at + 2), given `here` and the vector after it
 *   i16v_splat, _add, _sub, _min, _max, _shift_right (arithmetic)
 *   i16v_half_sum        (a + b) >> 1, where the sum fits
 *   i16v_scale           (a * b + 16384) >> 15, where neither is -32768
 *   i16v_keep            zeroes lane i unless bit i is set */
#ifndef TARN_KERNELS_VECTOR_I16_H
#define TARN_KERNELS_VECTOR_I16_H

#include <stdint.h>

#define I16_INLINE [[gnu::always_inline]] static inline

#if defined(__SSE2__)
#include "kernels/vector_i16_x86.h"
#elif defined(__ARM_NEON)
#include "kernels/vector_i16_neon.h"
#elif defined(__wasm_simd128__)
#include "kernels/vector_i16_wasm.h"
#else
#error "no vector instruction set is enabled"
#endif

#endif
