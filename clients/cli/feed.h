/* One stretch of ticks from a scene, a recording or a live world. Failures exit. */
#ifndef TARN_CLI_FEED_H
#define TARN_CLI_FEED_H

#include <tarn/recording.h>
#include <tarn/scene.h>

#include "common.h"
#include "live.h"
#include "remote.h"

#define FEED_HELP                                                                                            \
  "SOURCE is a scene, a recording or a live world's URL. With no length given, a scene runs for 10 "         \
  "seconds, a recording to its end, and a live world until Ctrl-C. "

#define FEED_ENDLESS UINT64_MAX

typedef struct feed_options {
  tarn_client_options remote;
  workers crew;
  int64_t from, ticks; /* -1 unless given */
  double seconds;
} feed_options;

typedef struct feed {
  tarn_scene scene; /* one of these three is in use */
  tarn_player *player;
  live live;
  const char *title;
  tarn_assets *assets;
  workers crew;
  bool lost;
  uint64_t first_tick, last_tick; /* the world's tick at the start and at the end of the stretch */
} feed;

typedef enum feed_change {
  FEED_TICK,
  FEED_JUMP, /* ticks were missed, and the world was replaced by a later one */
  FEED_END   /* of the stretch or the source, or Ctrl-C */
} feed_change;

feed_options feed_default_options(void);
option_spec from_option(feed_options *options);
option_spec ticks_option(feed_options *options);
option_spec seconds_option(feed_options *options);

/* The entries of an option table that fill a feed_options. */
#define FEED_OPTION_SPECS(options)                                                                           \
  from_option(options), ticks_option(options), seconds_option(options),                                      \
      kernel_option(&(options)->crew.compute.kernel), threads_option(&(options)->crew),                      \
      world_option(&(options)->remote), ca_option(&(options)->remote), reconnect_option(&(options)->remote)

/* Leaves the world at the start of the stretch. */
void feed_open(feed *self, const char *source, const feed_options *options);
/* False if the feed ended because its server was lost. What it gave until then is good. */
bool feed_close(feed *self);
tarn_world *feed_world(feed *self);
/* `record` is valid until the next call. */
feed_change feed_step(feed *self, tarn_bytes *record);
/* Goes to `tick`, or past it if it was missed. False if the end comes first. */
bool feed_run_to(feed *self, uint64_t tick);

#endif
