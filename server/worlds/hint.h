/* Hints, solved away from the room's thread. */
#ifndef TARN_WORLDS_HINT_H
#define TARN_WORLDS_HINT_H

#include <tarn/world.h>

#include "outcome.h"
#include "workers.h"

/* Answers with a move for the rack as it stands now. */
void hint_request(workers *solvers, const tarn_world *world, answer reply);

#endif
