/* Watches for heights that stray out of range, so that a loop need clamp only when one has.
 *
 * A height is in range if its top three bits agree. What a damping of 2 or more takes from it has its
 * sign in all three, so `height ^ lost` shows any that differ. Only AVX-512 gathers that in one
 * instruction; elsewhere it costs as much as the clamp. */
#ifndef TARN_KERNELS_RIPPLE_STRAYS_H
#define TARN_KERNELS_RIPPLE_STRAYS_H

#include "kernels/vector_i16.h"

#if defined(__AVX512BW__)
#define WATCHES_STRAYS(damping) ((damping) >= 2)

I16_INLINE i16v note_strays(i16v strays, i16v heights, i16v lost) {
  enum { A_OR_B_XOR_C = 0xF6 };
  return _mm512_ternarylogic_epi32(strays, heights, lost, A_OR_B_XOR_C);
}

I16_INLINE bool any_strayed(i16v strays) {
  return _mm512_test_epi16_mask(strays, i16v_splat(0x6000));
}
#else
#define WATCHES_STRAYS(damping) false
#define note_strays(strays, heights, lost) (strays)
#define any_strayed(strays) false
#endif

#endif
