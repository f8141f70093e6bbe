#include "gallery.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

/* Uploads that were shown are kept as deep as undo goes, if they fit. */
enum { MOST_UNSHOWN = 16, MOST_UPLOADS = 128, MOST_UPLOADED_BYTES = 128 << 20 };

/* An asset that was uploaded, or served, or both. */
typedef struct exhibit {
  const tarn_asset *asset;
  blob *png;
  bool uploaded, was_shown;
  TAILQ_ENTRY(exhibit) link;
} exhibit;

struct gallery {
  tarn_assets *assets;
  pthread_rwlock_t in_use;        /* written only by try, so a reader never waits behind a slow one */
  pthread_mutex_t lock;           /* guards the rest */
  TAILQ_HEAD(, exhibit) exhibits; /* least recently used first */
  tarn_image_hash shown[2];
};

gallery *gallery_create(void) {
  gallery *gallery = calloc(1, sizeof *gallery);
  if (!gallery) return nullptr;
  pthread_rwlock_init(&gallery->in_use, nullptr);
  pthread_mutex_init(&gallery->lock, nullptr);
  TAILQ_INIT(&gallery->exhibits);
  gallery->assets = tarn_assets_create();
  if (gallery->assets) return gallery;
  gallery_destroy(gallery);
  return nullptr;
}

static void exhibit_free(exhibit *exhibit) {
  blob_release(exhibit->png);
  free(exhibit);
}

void gallery_destroy(gallery *gallery) {
  if (!gallery) return;
  for (exhibit *each = TAILQ_FIRST(&gallery->exhibits), *next; each; each = next) {
    next = TAILQ_NEXT(each, link);
    exhibit_free(each);
  }
  tarn_assets_destroy(gallery->assets);
  pthread_mutex_destroy(&gallery->lock);
  pthread_rwlock_destroy(&gallery->in_use);
  free(gallery);
}

tarn_assets *gallery_enter(gallery *gallery) {
  pthread_rwlock_rdlock(&gallery->in_use);
  return gallery->assets;
}

void gallery_leave(gallery *gallery) {
  pthread_rwlock_unlock(&gallery->in_use);
}

/* With the lock. Finds or makes the image's exhibit, and marks it as the most recently used. */
static exhibit *touch(gallery *gallery, const char *name) {
  const tarn_asset *asset = tarn_assets_find(gallery->assets, name);
  if (!asset) return nullptr;
  exhibit *found = TAILQ_FIRST(&gallery->exhibits);
  while (found && found->asset != asset) found = TAILQ_NEXT(found, link);
  if (found)
    TAILQ_REMOVE(&gallery->exhibits, found, link);
  else
    found = calloc(1, sizeof *found);
  if (!found) return nullptr;
  found->asset = asset;
  TAILQ_INSERT_TAIL(&gallery->exhibits, found, link);
  return found;
}

static exhibit *choose_to_forget(gallery *gallery) {
  size_t uploads = 0, unshown = 0, bytes = 0;
  exhibit *oldest = nullptr, *oldest_unshown = nullptr, *each;
  TAILQ_FOREACH(each, &gallery->exhibits, link) {
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see TAILQ_REMOVE take the freed one out
    const tarn_asset *asset = each->asset;
    bool is_shown = memcmp(&asset->hash, &gallery->shown[asset->layer], sizeof asset->hash) == 0;
    if (!each->uploaded || is_shown || !TAILQ_NEXT(each, link)) continue;
    uploads++;
    unshown += !each->was_shown;
    bytes += asset->png.size;
    if (!oldest) oldest = each;
    if (!oldest_unshown && !each->was_shown) oldest_unshown = each;
  }
  if (unshown < MOST_UNSHOWN && uploads < MOST_UPLOADS && bytes < MOST_UPLOADED_BYTES) return nullptr;
  return oldest_unshown ? oldest_unshown : oldest;
}

/* With the lock. If images are in use just now, the next upload does this. */
static void forget_surplus(gallery *gallery) {
  if (pthread_rwlock_trywrlock(&gallery->in_use) != 0) return;
  for (exhibit *surplus; (surplus = choose_to_forget(gallery));) {
    TAILQ_REMOVE(&gallery->exhibits, surplus, link);
    tarn_assets_remove(gallery->assets, surplus->asset);
    exhibit_free(surplus);
  }
  pthread_rwlock_unlock(&gallery->in_use);
}

/* An image that is here already may be the scene's own, so it does not become an upload. */
static bool adopt(gallery *gallery, const tarn_asset *asset, tarn_problem *problem) {
  tarn_assets *assets = gallery_enter(gallery);
  bool is_new = !tarn_assets_find(assets, asset->name);
  bool here =
      !is_new || tarn_assets_add_file(assets, tarn_buffer_bytes(&asset->png), asset->layer, 0, 0, problem);
  gallery_leave(gallery);
  pthread_mutex_lock(&gallery->lock);
  exhibit *added = touch(gallery, asset->name);
  if (added) added->uploaded |= is_new;
  forget_surplus(gallery);
  pthread_mutex_unlock(&gallery->lock);
  return here;
}

bool gallery_add(gallery *gallery, tarn_bytes file, tarn_layer layer, int width, int height,
                 char name[TARN_IMAGE_NAME_SIZE], tarn_problem *problem) {
  tarn_assets *trial = tarn_assets_create();
  if (!trial) return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  const tarn_asset *asset = tarn_assets_add_file(trial, file, layer, width, height, problem);
  bool added = asset && adopt(gallery, asset, problem);
  if (added) memcpy(name, asset->name, TARN_IMAGE_NAME_SIZE);
  tarn_assets_destroy(trial);
  return added;
}

void gallery_show(gallery *gallery, const tarn_image_hash images[2]) {
  pthread_mutex_lock(&gallery->lock);
  for (int layer = 0; layer < 2; layer++) {
    if (memcmp(&gallery->shown[layer], &images[layer], sizeof *images) == 0) continue;
    gallery->shown[layer] = images[layer];
    char name[TARN_IMAGE_NAME_SIZE];
    tarn_image_name(&images[layer], name);
    exhibit *shown = touch(gallery, name);
    if (shown) shown->was_shown = true;
  }
  pthread_mutex_unlock(&gallery->lock);
}

blob *gallery_png(gallery *gallery, const char *name) {
  pthread_mutex_lock(&gallery->lock);
  exhibit *found = touch(gallery, name);
  if (found && !found->png) found->png = blob_copy(tarn_buffer_bytes(&found->asset->png));
  blob *png = found ? blob_hold(found->png) : nullptr;
  pthread_mutex_unlock(&gallery->lock);
  return png;
}
