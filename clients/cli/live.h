/* A live world, rebuilt from its exact stream. The caller runs the client and passes on its events. */
#ifndef TARN_CLI_LIVE_H
#define TARN_CLI_LIVE_H

#include <tarn/client.h>
#include <tarn/images.h>

typedef struct live {
  tarn_client *client;
  tarn_follower *follower;
  tarn_assets *assets; /* receives the world's images; may be nullptr */
  tarn_bytes records;  /* of the queued ticks; they lie in the last event */
  bool rewound;        /* the server has begun its ticks again, as a recording that loops does */
} live;

/* Takes over `client`. */
live live_follow(tarn_client *client, const tarn_compute *compute, tarn_assets *assets);
void live_close(live *self);

/* Call it only when no tick is queued. True if a keyframe has replaced the world. */
bool live_take(live *self, const tarn_event *event);
uint64_t live_queued_ticks(const live *self);
/* Plays up to `most` queued ticks, and gives the record of the last, unless `record` is nullptr.
 * False if the world has lost step; a keyframe will follow. */
bool live_play(live *self, uint64_t most, tarn_bytes *record);
/* nullptr unless the world is exact. */
tarn_world *live_world(live *self);

#endif
