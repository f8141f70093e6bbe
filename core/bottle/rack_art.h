/* Everything in a rack's picture that is not glass or liquid. */
#ifndef TARN_BOTTLE_RACK_ART_H
#define TARN_BOTTLE_RACK_ART_H

#include "bottle/rack_motion.h"

#define GOLD 0xffd866

/* Covers the whole clip box. */
void tarn_draw_backdrop(const canvas *on, const rack_layout *layout);
void tarn_draw_confetti(const canvas *on, const rack_stage *stage);

/* One symbol on each unit of liquid. */
void tarn_draw_symbols(const canvas *on, const tarn_bottle *bottle, const tarn_rack *rack);

/* These three stay within TRIMMINGS_MARGIN of the bottle's outline, and TRIMMINGS_HEADROOM of its lip. */
#define TRIMMINGS_MARGIN 0.55
#define TRIMMINGS_HEADROOM 1.3
void tarn_draw_splash(const canvas *on, const rack_actor *actor);
void tarn_draw_cork(const canvas *on, const rack_actor *actor);
void tarn_draw_signs(const canvas *on, const rack_actor *actor);

/* A number from 0 to 1 that looks random, and is always the same for these two. */
static inline double scatter(int item, int property) {
  uint32_t bits = (uint32_t)item * 0x9e3779b9u + (uint32_t)property * 0x85ebca6bu + 1;
  for (int round = 0; round < 2; round++) bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  return (bits >> 8) / 16777216.0;
}

#endif
