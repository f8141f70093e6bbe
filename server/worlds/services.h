/* What a hub lends to all its rooms. */
#ifndef TARN_WORLDS_SERVICES_H
#define TARN_WORLDS_SERVICES_H

#include <tarn/compute.h>

#include "clock.h"
#include "workers.h"

typedef struct services {
  const nanoseconds *fake_clock;
  tarn_compute compute;
  /* Apart, so that a queue of one kind of slow work never holds up another. */
  workers *encoders, *savers, *solvers, *chores;
} services;

static inline nanoseconds services_now(const services *services) {
  return services->fake_clock ? *services->fake_clock : clock_now();
}

#endif
