/* Water for the suites to work on. */
#ifndef TARN_BENCH_WATER_H
#define TARN_BENCH_WATER_H

#include <tarn/authority.h>

#include "suite.h"

/* Whether there is a height other than 0 in every small patch that is tried, all over the top left
 * `region` of the pond. Walls do not count against it. */
bool water_is_moving(const tarn_pond *pond, bench_size region);

/* A world in which drops about `spacing` cells apart have had the time to meet. */
tarn_world *make_rippled_world(bench_size size, int spacing, const tarn_compute *compute);

#endif
