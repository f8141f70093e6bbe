/* Draws a world with its images, for programs that want pixels and nothing of painters. */
#include "image.h"

#include <stdlib.h>
#include <string.h>

#include <tarn/rack_picture.h>

/* A lone picture of the intensity view averages this many ticks of a copy of the world. */
enum { EXPOSURE_TICKS = 64, LAYERS = 2 };
enum { RACK_WIDTH = 1280, RACK_HEIGHT = 720 };

struct tarn_camera {
  tarn_assets *assets;
  tarn_compute compute;
  tarn_image picture;
  tarn_painter *painter;           /* of the picture's size, or nullptr */
  tarn_rack_painter *rack_painter; /* nullptr unless the picture is of a rack */
  tarn_image_hash images[LAYERS];  /* those that the painter has */
  const tarn_world *world;         /* the last one drawn, with its tick and view */
  uint64_t tick;
  tarn_view view;
};

tarn_camera *tarn_camera_create(tarn_assets *assets, const tarn_compute *compute) {
  tarn_camera *camera = calloc(1, sizeof *camera);
  if (!camera) return nullptr;
  camera->assets = assets;
  if (compute) camera->compute = *compute;
  return camera;
}

static void forget_picture(tarn_camera *camera) {
  tarn_painter_destroy(camera->painter);
  tarn_rack_painter_destroy(camera->rack_painter);
  free(camera->picture.pixels);
  *camera = (tarn_camera){.assets = camera->assets, .compute = camera->compute};
}

void tarn_camera_destroy(tarn_camera *camera) {
  if (camera) forget_picture(camera);
  free(camera);
}

static bool succeeded(tarn_status status, tarn_problem *problem) {
  return !status || tarn_fail(problem, "cannot draw the picture: %s", tarn_status_message(status));
}

/* Keeps the picture and its painter if they are for this kind of world and of this size. */
static bool size_picture(tarn_camera *camera, bool same_kind, int width, int height, tarn_problem *problem) {
  if (same_kind && camera->picture.width == width && camera->picture.height == height) return true;
  forget_picture(camera);
  uint8_t *pixels = calloc((size_t)width * height, PIXEL_SIZE);
  if (pixels) camera->picture = (tarn_image){pixels, width, height, (size_t)width * PIXEL_SIZE};
  return succeeded(pixels ? TARN_OK : TARN_ERROR_MEMORY, problem);
}

/* Leaves the image empty if the hash is of none. */
static bool load_image(tarn_camera *camera, const tarn_image_hash *hash, tarn_image *image,
                       tarn_problem *problem) {
  char name[TARN_IMAGE_NAME_SIZE];
  tarn_image_name(hash, name);
  if (!name[0]) return true;
  const tarn_asset *asset = camera->assets ? tarn_assets_find(camera->assets, name) : nullptr;
  if (!asset) return tarn_fail(problem, "the world's image %s is missing", name);
  return tarn_image_decode(tarn_buffer_bytes(&asset->png), image, nullptr, problem);
}

static bool use_images(tarn_camera *camera, const tarn_image_hash hashes[LAYERS], tarn_problem *problem) {
  if (memcmp(camera->images, hashes, sizeof camera->images) == 0) return true;
  tarn_image floor = {}, barrier = {};
  bool ok = load_image(camera, &hashes[TARN_LAYER_FLOOR], &floor, problem) &&
            load_image(camera, &hashes[TARN_LAYER_BARRIER], &barrier, problem) &&
            succeeded(tarn_painter_set_images(camera->painter, floor.pixels ? &floor : nullptr,
                                              barrier.pixels ? &barrier : nullptr),
                      problem);
  if (ok) memcpy(camera->images, hashes, sizeof camera->images);
  free(floor.pixels);
  free(barrier.pixels);
  return ok;
}

static tarn_status paint(tarn_camera *camera, const tarn_world *world) {
  return tarn_painter_draw(camera->painter, tarn_world_pond(world), &tarn_world_settings(world)->look,
                           &camera->picture);
}

static tarn_status paint_long_exposure(tarn_camera *camera, const tarn_world *world) {
  tarn_world *ahead = nullptr;
  tarn_status status = tarn_world_copy(world, &ahead);
  tarn_painter_restart_average(camera->painter);
  for (int tick = 0; tick < EXPOSURE_TICKS && !status; tick++) {
    status = paint(camera, ahead);
    tarn_world_advance(ahead, 1);
  }
  tarn_world_destroy(ahead);
  return status;
}

/* Whether this is the next frame of a film, whose earlier frames are in the painter's average. */
static bool continues_film(const tarn_camera *camera, const tarn_world *world) {
  return world == camera->world && camera->view == TARN_VIEW_INTENSITY &&
         tarn_world_tick(world) - camera->tick < EXPOSURE_TICKS / 8;
}

static bool draw_pond(tarn_camera *camera, const tarn_world *world, tarn_problem *problem) {
  const tarn_settings *settings = tarn_world_settings(world);
  int width = tarn_pond_width(tarn_world_pond(world)), height = tarn_pond_height(tarn_world_pond(world));
  if (!size_picture(camera, camera->painter != nullptr, width, height, problem)) return false;
  if (!camera->painter &&
      !succeeded(tarn_painter_create(width, height, &camera->compute, &camera->painter), problem))
    return false;
  tarn_view view = settings->look.view;
  if (view == TARN_VIEW_PICTURE && !use_images(camera, settings->images, problem)) return false;

  /* Any world may come next, even at the last one's address, so no pixel is taken on trust. */
  tarn_painter_invalidate(camera->painter);
  bool lone = view == TARN_VIEW_INTENSITY && !continues_film(camera, world);
  camera->world = world;
  camera->tick = tarn_world_tick(world);
  camera->view = view;
  return succeeded(lone ? paint_long_exposure(camera, world) : paint(camera, world), problem);
}

static bool draw_rack(tarn_camera *camera, const tarn_world *world, tarn_problem *problem) {
  if (!size_picture(camera, camera->rack_painter != nullptr, RACK_WIDTH, RACK_HEIGHT, problem)) return false;
  tarn_status status =
      camera->rack_painter ? TARN_OK : tarn_rack_painter_create(&camera->compute, &camera->rack_painter);
  if (!status)
    status = tarn_rack_painter_draw(camera->rack_painter, tarn_world_rack(world),
                                    (double)tarn_world_tick(world), nullptr, &camera->picture, nullptr);
  return succeeded(status, problem);
}

bool tarn_camera_draw(tarn_camera *camera, const tarn_world *world, tarn_image *picture,
                      tarn_problem *problem) {
  bool ok = tarn_world_pond(world) ? draw_pond(camera, world, problem) : draw_rack(camera, world, problem);
  *picture = camera->picture;
  return ok;
}
