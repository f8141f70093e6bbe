/* The subjects that origins and edges use, and how often they speak. Worlds go by number, because a
 * name may hold anything, and may come to mean another world. */
#ifndef TARN_NATS_SUBJECTS_H
#define TARN_NATS_SUBJECTS_H

#include "bus.h"

#define ANNOUNCE_INTERVAL (500 * MILLISECOND)
#define ORIGIN_SILENCE (4 * ANNOUNCE_INTERVAL) /* after which an origin counts as away */
#define FOLLOW_INTERVAL SECOND
#define FOLLOWER_SILENCE (3 * FOLLOW_INTERVAL) /* after which a world's ticks are no longer published */

/* Each origin's list of worlds. */
subject subject_of_worlds(const bus *bus);
/* Asks every origin for its list now. */
subject subject_of_origins(const bus *bus);
subject subject_of_origin(const bus *bus, uint64_t origin);
subject subject_of_ticks(const bus *bus, uint64_t origin, uint64_t world);
/* Where the answer to one of this edge's calls comes. Call 0 is for its keyframes. */
subject subject_of_call(const bus *bus, uint64_t call);
subject subject_of_all_calls(const bus *bus);

#endif
