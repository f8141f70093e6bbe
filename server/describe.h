/* A world in JSON, for lists and for a viewer's first message. Each returns a new object. */
#ifndef TARN_SERVER_DESCRIBE_H
#define TARN_SERVER_DESCRIBE_H

#include "worlds/room.h"

json_t *describe_world(room *room);
json_t *describe_hello(room *room, role held);

#endif
