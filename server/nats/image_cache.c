#include "image_cache.h"

#include <stdlib.h>
#include <string.h>

#include "remote.h"
#include "worlds/hub_state.h"

enum { CACHED_IMAGES = 64 };
static constexpr nanoseconds PATIENCE = 30 * SECOND;

typedef struct cached {
  image_cache *cache;
  char name[TARN_IMAGE_NAME_SIZE];
  memo memo;
  nanoseconds last_used;
  uint64_t asked;  /* origins are asked in the order of their ids, and this is the last so far */
  bool unanswered; /* by one that may have it */
} cached;

struct image_cache {
  hub *hub;
  calls *calls;
  pthread_mutex_t lock; /* guards which image each entry is for */
  cached entries[CACHED_IMAGES];
};

image_cache *image_cache_create(hub *hub, calls *calls) {
  image_cache *cache = calloc(1, sizeof *cache);
  if (!cache) return nullptr;
  cache->hub = hub;
  cache->calls = calls;
  pthread_mutex_init(&cache->lock, nullptr);
  for (int i = 0; i < CACHED_IMAGES; i++) {
    cache->entries[i].cache = cache;
    memo_init(&cache->entries[i].memo);
  }
  return cache;
}

void image_cache_destroy(image_cache *cache) {
  if (!cache) return;
  for (int i = 0; i < CACHED_IMAGES; i++) memo_destroy(&cache->entries[i].memo);
  pthread_mutex_destroy(&cache->lock);
  free(cache);
}

typedef struct search {
  uint64_t after, next; /* `next` is 0 if there is none */
  bool any_away;
} search;

static void consider_origin(void *context, room *room) {
  search *search = context;
  uint64_t origin;
  if (!remote_origin(room, &origin))
    search->any_away = true;
  else if (origin > search->after && (!search->next || origin < search->next))
    search->next = origin;
}

static void hear_origin(void *context, const outcome *result);

static void ask_next_origin(cached *entry) {
  search search = {.after = entry->asked};
  hub_each_room(entry->cache->hub, consider_origin, &search);
  entry->asked = search.next;
  if (search.next)
    calls_start(entry->cache->calls,
                (call_request){.origin = search.next,
                               .header = json_pack("{ss ss}", "for", "image", "image", entry->name),
                               .patience = PATIENCE},
                (answer){hear_origin, entry});
  else if (search.any_away || entry->unanswered)
    answer_unreachable(memo_filler(&entry->memo));
  else
    answer_refuse(memo_filler(&entry->memo), VERDICT_NOT_FOUND, "there is no such image");
}

static void hear_origin(void *context, const outcome *result) {
  cached *entry = context;
  entry->unanswered |= result->verdict != VERDICT_NOT_FOUND;
  if (result->body)
    answer_with(memo_filler(&entry->memo), result);
  else
    ask_next_origin(entry);
}

/* Its own entry, or else an empty one, or else the least recently used. nullptr if all are busy. */
static cached *choose_entry(image_cache *cache, const char *name) {
  cached *chosen = nullptr;
  nanoseconds oldest = NEVER;
  for (cached *entry = cache->entries; entry < cache->entries + CACHED_IMAGES; entry++) {
    if (strcmp(entry->name, name) == 0) return entry;
    memo_state state = memo_state_of(&entry->memo);
    nanoseconds used = state == MEMO_EMPTY ? 0 : entry->last_used;
    if (state == MEMO_BUSY || used >= oldest) continue;
    chosen = entry;
    oldest = used;
  }
  if (!chosen) return nullptr;
  memo_forget(&chosen->memo);
  memcpy(chosen->name, name, TARN_IMAGE_NAME_SIZE);
  return chosen;
}

void image_cache_fetch(image_cache *cache, const char *name, answer reply) {
  size_t length = strspn(name, "0123456789abcdef");
  if (length != TARN_IMAGE_NAME_SIZE - 1 || name[length]) {
    answer_refuse(reply, VERDICT_NOT_FOUND, "there is no such image");
    return;
  }
  nanoseconds now = clock_now();
  pthread_mutex_lock(&cache->lock);
  cached *entry = choose_entry(cache, name);
  if (entry) entry->last_used = now;
  bool must_ask = entry && memo_ask(&entry->memo, now, NEVER, reply);
  pthread_mutex_unlock(&cache->lock);
  if (!entry) answer_refuse(reply, VERDICT_TOO_MANY, "too many images are being fetched; try again shortly");
  if (!must_ask) return;
  entry->asked = 0;
  entry->unanswered = false;
  ask_next_origin(entry);
}
