/* Turns image files and art into assets, and keeps them by hash. */
#include "image.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include <openssl/sha.h>

/* In a barrier image with no alpha, a pixel with a channel this bright is wall. */
enum { DARKEST_WALL = 16 };

typedef struct entry {
  tarn_asset asset;
  LIST_ENTRY(entry) link;
} entry;

struct tarn_assets {
  pthread_mutex_t lock; /* guards the list; the assets in it never change */
  LIST_HEAD(, entry) entries;
};

static void entry_destroy(entry *item) {
  tarn_buffer_free(&item->asset.png);
  tarn_buffer_free(&item->asset.command_data);
  free(item);
}

tarn_assets *tarn_assets_create(void) {
  tarn_assets *assets = calloc(1, sizeof *assets);
  if (assets) pthread_mutex_init(&assets->lock, nullptr);
  return assets;
}

void tarn_assets_destroy(tarn_assets *assets) {
  if (!assets) return;
  for (entry *item = LIST_FIRST(&assets->entries), *next; item; item = next) {
    next = LIST_NEXT(item, link);
    entry_destroy(item);
  }
  pthread_mutex_destroy(&assets->lock);
  free(assets);
}

void tarn_image_name(const tarn_image_hash *hash, char name[TARN_IMAGE_NAME_SIZE]) {
  static const tarn_image_hash none;
  name[0] = '\0';
  if (memcmp(hash, &none, sizeof none) == 0) return;
  for (size_t i = 0; i < sizeof hash->bytes; i++) snprintf(name + 2 * i, 3, "%02x", hash->bytes[i]);
}

static const tarn_asset *find_locked(tarn_assets *assets, const char *name) {
  for (entry *item = LIST_FIRST(&assets->entries); item; item = LIST_NEXT(item, link))
    if (strcmp(item->asset.name, name) == 0) return &item->asset;
  return nullptr;
}

const tarn_asset *tarn_assets_find(tarn_assets *assets, const char *name) {
  pthread_mutex_lock(&assets->lock);
  const tarn_asset *asset = find_locked(assets, name);
  pthread_mutex_unlock(&assets->lock);
  return asset;
}

void tarn_assets_remove(tarn_assets *assets, const tarn_asset *asset) {
  entry *item = (entry *)asset;
  pthread_mutex_lock(&assets->lock);
  LIST_REMOVE(item, link);
  pthread_mutex_unlock(&assets->lock);
  entry_destroy(item);
}

/* Takes the entry, and returns its asset or an equal one that was there first. */
static const tarn_asset *keep(tarn_assets *assets, entry *item) {
  pthread_mutex_lock(&assets->lock);
  const tarn_asset *earlier = find_locked(assets, item->asset.name);
  if (!earlier) LIST_INSERT_HEAD(&assets->entries, item, link);
  pthread_mutex_unlock(&assets->lock);
  if (!earlier) return &item->asset;
  entry_destroy(item);
  return earlier;
}

/* `png` is the image's file if it has a fit one, or empty. A barrier's file always has alpha and a
 * floor's never does, so one hash cannot name both. */
static bool fill_asset(tarn_asset *asset, const tarn_image *image, tarn_bytes png, tarn_problem *problem) {
  bool barrier = asset->layer == TARN_LAYER_BARRIER;
  if (png.size > 0)
    tarn_buffer_append(&asset->png, png.data, png.size);
  else if (!tarn_png_write(image, barrier, &asset->png, problem))
    return false;
  if (!SHA256(asset->png.data, asset->png.size, asset->hash.bytes))
    return tarn_fail(problem, "cannot compute the image's hash");
  tarn_image_name(&asset->hash, asset->name);
  tarn_image_data(&asset->hash, barrier ? image : nullptr, &asset->command_data);
  return !(asset->png.failed || asset->command_data.failed) || tarn_fail(problem, "out of memory");
}

static const tarn_asset *add_image(tarn_assets *assets, const tarn_image *image, tarn_bytes png,
                                   tarn_layer layer, tarn_problem *problem) {
  entry *item = malloc(sizeof *item);
  if (!item) {
    tarn_fail(problem, "out of memory");
    return nullptr;
  }
  item->asset = (tarn_asset){.layer = layer, .width = image->width, .height = image->height};
  if (fill_asset(&item->asset, image, png, problem)) return keep(assets, item);
  entry_destroy(item);
  return nullptr;
}

static void make_black_transparent(const tarn_image *image) {
  for (uint8_t *pixel = image->pixels; pixel < image_pixel(image, 0, image->height); pixel += PIXEL_SIZE)
    pixel[ALPHA] = (pixel[0] | pixel[1] | pixel[2]) >= DARKEST_WALL ? OPAQUE : 0;
}

/* Where a floor is transparent, deep water shows. */
static void make_opaque(const tarn_image *image) {
  static const uint8_t deep_water[ALPHA] = {18, 74, 96};
  for (uint8_t *pixel = image->pixels; pixel < image_pixel(image, 0, image->height); pixel += PIXEL_SIZE) {
    int alpha = pixel[ALPHA];
    if (alpha == OPAQUE) continue;
    for (int channel = 0; channel < ALPHA; channel++)
      pixel[channel] = (uint8_t)((pixel[channel] * alpha + deep_water[channel] * (OPAQUE - alpha)) / OPAQUE);
    pixel[ALPHA] = OPAQUE;
  }
}

const tarn_asset *tarn_assets_add_file(tarn_assets *assets, tarn_bytes file, tarn_layer layer, int width,
                                       int height, tarn_problem *problem) {
  bool barrier = layer == TARN_LAYER_BARRIER, has_alpha;
  /* A barrier's walls are found at full size, and then scaled, so that they neither grow nor shrink. */
  wanted_size wanted = barrier ? (wanted_size){} : (wanted_size){width, height};
  tarn_image image, scaled = {};
  if (!tarn_image_decode_for(file, wanted, &image, &has_alpha, problem)) return nullptr;
  if (barrier && !has_alpha) make_black_transparent(&image);
  if (!barrier && has_alpha) make_opaque(&image);

  const tarn_asset *asset = nullptr;
  if ((width == 0 && height == 0) || (width == image.width && height == image.height)) {
    /* Keeping a fit file as it is keeps its hash, whichever version or machine wrote it. */
    bool fit = has_alpha == barrier && tarn_png_is_bare(file);
    asset = add_image(assets, &image, fit ? file : (tarn_bytes){}, layer, problem);
  } else if (tarn_image_scale(&image, width, height, &scaled, problem)) {
    asset = add_image(assets, &scaled, (tarn_bytes){}, layer, problem);
  }
  free(scaled.pixels);
  free(image.pixels);
  return asset;
}

const tarn_asset *tarn_assets_add_art(tarn_assets *assets, const char *name, tarn_layer layer, int width,
                                      int height, tarn_problem *problem) {
  tarn_image image;
  if (!tarn_art_draw(name, width, height, &image, problem)) return nullptr;
  if (layer == TARN_LAYER_FLOOR) make_opaque(&image);
  const tarn_asset *asset = add_image(assets, &image, (tarn_bytes){}, layer, problem);
  free(image.pixels);
  return asset;
}
