/* Image files, made ready for one pond. Target tarn_images. */
#ifndef TARN_IMAGES_H
#define TARN_IMAGES_H

#include <tarn/problem.h>
#include <tarn/world.h>

TARN_BEGIN_API

enum {
  TARN_IMAGE_NAME_SIZE = 2 * TARN_IMAGE_HASH_SIZE + 1,
  TARN_IMAGE_MAX_SIDE = 16384,
  TARN_IMAGE_MAX_PIXELS = 70 * 1000 * 1000
};

/* Decodes a PNG or JPEG, upright. Free `image->pixels` with free(). `has_alpha` may be nullptr. */
bool tarn_image_decode(tarn_bytes file, tarn_image *image, bool *has_alpha, tarn_problem *problem);
/* Appends a PNG file. */
bool tarn_image_encode_png(const tarn_image *image, tarn_buffer *file, tarn_problem *problem);
/* Makes a new image of the given size. Proportions are kept: what does not fit is cropped, evenly
 * from both sides. Free `scaled->pixels` with free(). */
bool tarn_image_scale(const tarn_image *image, int width, int height, tarn_image *scaled,
                      tarn_problem *problem);

/* A floor or a barrier as viewers get it: a PNG of the pond's size, named by its hash. A barrier's
 * walls are its pixels with alpha of 128 or more. Immutable. */
typedef struct tarn_asset {
  tarn_image_hash hash;
  char name[TARN_IMAGE_NAME_SIZE]; /* the hash in hex */
  tarn_layer layer;
  int width, height;
  tarn_buffer png;
  tarn_buffer command_data; /* for tarn_command.data */
} tarn_asset;

/* Assets by hash, safe to use from any thread. An asset lives until it is removed. */
typedef struct tarn_assets tarn_assets;

tarn_assets *tarn_assets_create(void);
void tarn_assets_destroy(tarn_assets *assets);

/* Each is slow, and adds the asset or finds it already there. A width and height of 0 keep the
 * image's own size. Adding an asset's own PNG again gives the same hash. */
const tarn_asset *tarn_assets_add_file(tarn_assets *assets, tarn_bytes file, tarn_layer layer, int width,
                                       int height, tarn_problem *problem);
/* Built-in art, such as "pebbles" and "lilies", drawn at this size. */
const tarn_asset *tarn_assets_add_art(tarn_assets *assets, const char *name, tarn_layer layer, int width,
                                      int height, tarn_problem *problem);

/* nullptr if there is none. */
const tarn_asset *tarn_assets_find(tarn_assets *assets, const char *name);
/* The caller sees to it that nobody is using the asset. */
void tarn_assets_remove(tarn_assets *assets, const tarn_asset *asset);
/* An empty string for the hash of no image. */
void tarn_image_name(const tarn_image_hash *hash, char name[TARN_IMAGE_NAME_SIZE]);

/* Draws any world, pond or bottles, with its images. Keeps its painter and pixels between calls. */
typedef struct tarn_camera tarn_camera;

tarn_camera *tarn_camera_create(tarn_assets *assets, const tarn_compute *compute);
void tarn_camera_destroy(tarn_camera *camera);
/* `picture` is valid until the next call. */
bool tarn_camera_draw(tarn_camera *camera, const tarn_world *world, tarn_image *picture,
                      tarn_problem *problem);

TARN_END_API

#endif
