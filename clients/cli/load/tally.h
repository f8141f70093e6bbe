/* What all of a load test's viewers count together, from any thread. */
#ifndef TARN_CLI_TALLY_H
#define TARN_CLI_TALLY_H

#include <stdatomic.h>
#include <stdint.h>

enum { HISTOGRAM_BINS_PER_MS = 20, HISTOGRAM_BINS = 60000 * HISTOGRAM_BINS_PER_MS };

/* Of milliseconds, from 0 to a minute. */
typedef struct histogram {
  atomic_uint bins[HISTOGRAM_BINS];
} histogram;

typedef enum load_phase { LOAD_JOINING, LOAD_MEASURING, LOAD_OVER } load_phase;

typedef struct tally {
  _Atomic load_phase phase;
  atomic_ulong errors;
  atomic_ulong checksums, commands;
  atomic_int full_viewers_ready;
  histogram lag, command_to_frame;
} tally;

void histogram_add(histogram *self, double milliseconds);
/* The upper edge of the bin that holds this share of the samples; 0 if there are none. */
double histogram_quantile(const histogram *self, double share);

/* Counts an error, and prints the first few. */
[[gnu::format(printf, 2, 3)]] void tally_error(tally *self, const char *format, ...);

#endif
