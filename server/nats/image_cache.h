/* The images that an edge has fetched, so that an origin sends each once for all its viewers. */
#ifndef TARN_NATS_IMAGE_CACHE_H
#define TARN_NATS_IMAGE_CACHE_H

#include "calls.h"

typedef struct image_cache image_cache;

image_cache *image_cache_create(hub *hub, calls *calls);
/* Once every call has been answered. Accepts nullptr. */
void image_cache_destroy(image_cache *cache);
void image_cache_fetch(image_cache *cache, const char *name, answer reply);

#endif
