/* Sines and cosines of vectors of degrees. */
#ifndef TARN_KERNELS_VECTOR_F32_ANGLE_H
#define TARN_KERNELS_VECTOR_F32_ANGLE_H

#include "kernels/vector_f32.h"

/* Up to here, taking off half turns is exact. */
#define VECTOR_ANGLE_MAX 1e6f

/* For -90 to 90 degrees, with a relative error of about 1e-7. */
static inline vf vf_sine(vf degrees) {
  const double d = 3.14159265358979323846 / 180, d2 = d * d;
  vf square = degrees * degrees;
  vf sum = vf_all((float)(2.601903067651460e-6 * d * d2 * d2 * d2 * d2));
  sum = vf_multiply_add(sum, square, vf_all((float)(-1.980741872742697e-4 * d * d2 * d2 * d2)));
  sum = vf_multiply_add(sum, square, vf_all((float)(8.333025138969367e-3 * d * d2 * d2)));
  sum = vf_multiply_add(sum, square, vf_all((float)(-1.666665668400715e-1 * d * d2)));
  sum = vf_multiply_add(sum, square, vf_all((float)(0.9999999946860073 * d)));
  return sum * degrees;
}

typedef struct vector_angle {
  vf sine, cosine;
} vector_angle;

/* Both keep their relative accuracy near 0, and are exactly 0 at right angles. */
static inline vector_angle vf_angle(vf degrees) {
  /* Adding this rounds to a whole number, and leaves it in the low bits. */
  const float rounder = 0x1.8p23f;
  vf half_turns = vf_multiply_add(degrees, vf_all(1.0f / 180), vf_all(rounder));
  vu odd = (vu)half_turns << 31;
  vf rest = vf_multiply_add(half_turns - rounder, vf_all(-180), degrees);
  return (vector_angle){vf_sine(vf_flip(rest, odd)), vf_sine(vf_flip(90 - vf_abs(rest), odd))};
}

#endif
