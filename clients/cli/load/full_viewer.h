/* The few viewers of a load test that use the client library, each on a thread of its own. */
#ifndef TARN_CLI_FULL_VIEWER_H
#define TARN_CLI_FULL_VIEWER_H

#include <tarn/client.h>

#include "tally.h"

typedef struct full_viewer_plan {
  tarn_client_options remote;
  tally *totals;
  double commands_per_second; /* of each sender */
} full_viewer_plan;

/* Both take a full_viewer_plan, and run until the test is over. A decoder rebuilds the world and
 * proves its checksums. A sender times each command until the frame that shows it. */
void *run_decoder(void *argument);
void *run_sender(void *argument);

#endif
