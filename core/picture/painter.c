#include "picture/painter.h"

#include <stdlib.h>

/* A thread is worth waking for this many pixels. Several bands each even out uneven rain. */
enum { PIXELS_PER_BAND = 1 << 16, BANDS_PER_THREAD = 4 };

static int band_count(int width, int height, const tarn_jobs *jobs) {
  if (!jobs->run || jobs->threads < 2) return 1;
  int most = clamp_int(jobs->threads * BANDS_PER_THREAD, 1, height);
  return clamp_int(width * height / PIXELS_PER_BAND, 1, most);
}

static bool is_pond_size(int size) {
  return size >= TARN_POND_MIN_SIZE && size <= TARN_POND_MAX_SIZE;
}

tarn_status tarn_painter_create(int width, int height, const tarn_compute *compute, tarn_painter **painter) {
  tarn_compute chosen = compute ? *compute : (tarn_compute){};
  *painter = nullptr;
  if (!is_pond_size(width) || !is_pond_size(height)) return TARN_ERROR_SIZE;
  if (!tarn_kernel_available(chosen.kernel)) return TARN_ERROR_KERNEL;
  tarn_painter *made = calloc(1, sizeof *made);
  if (!made) return TARN_ERROR_MEMORY;

  size_t cells = (size_t)width * height;
  made->width = width;
  made->height = height;
  made->kernels = picture_kernels_for(chosen.kernel);
  made->jobs = chosen.jobs;
  made->bands = band_count(width, height, &chosen.jobs);
  made->band_heights = calloc(made->bands * tarn_band_scratch_size(width), sizeof(int16_t));
  made->rippled = calloc(height, sizeof(block_set));
  made->scene = (backdrop){width, height, malloc(cells * sizeof(rgba)), calloc(cells, sizeof(bool)), false};
  made->redraw_all = true;
  tarn_chart_init(&made->colours);
  if (!made->band_heights || !made->rippled || !made->scene.pixels || !made->scene.covered) {
    tarn_painter_destroy(made);
    return TARN_ERROR_MEMORY;
  }
  *painter = made;
  return TARN_OK;
}

void tarn_painter_destroy(tarn_painter *painter) {
  if (!painter) return;
  free(painter->band_heights);
  free(painter->rippled);
  free(painter->scene.pixels);
  free(painter->scene.covered);
  free(painter->colours.mean_squares);
  tarn_overlay_destroy(painter->marks);
  free(painter);
}

static bool image_fits(const tarn_painter *painter, const tarn_image *image) {
  return image->pixels && image->width == painter->width && image->height == painter->height &&
         image->stride >= image->width * sizeof(rgba) &&
         (image->stride | (uintptr_t)image->pixels) % sizeof(rgba) == 0;
}

tarn_status tarn_painter_set_images(tarn_painter *painter, const tarn_image *floor,
                                    const tarn_image *barrier) {
  if ((floor && !image_fits(painter, floor)) || (barrier && !image_fits(painter, barrier)))
    return TARN_ERROR_ARGUMENT;
  tarn_backdrop_compose(&painter->scene, floor, barrier);
  tarn_painter_invalidate(painter);
  return TARN_OK;
}

void tarn_painter_invalidate(tarn_painter *painter) {
  painter->redraw_all = true;
}

void tarn_painter_restart_average(tarn_painter *painter) {
  painter->colours.samples = 0;
}

static bool can_draw(const tarn_painter *painter, const tarn_pond *pond, const tarn_look *look,
                     const tarn_image *target) {
  return tarn_pond_width(pond) == painter->width && tarn_pond_height(pond) == painter->height &&
         image_fits(painter, target) && (unsigned)look->view <= TARN_VIEW_INTENSITY &&
         (unsigned)look->refraction <= TARN_REFRACTION_MAX;
}

static bool is_like_last_frame(const tarn_painter *painter, const tarn_pond *pond, const tarn_look *look,
                               const tarn_image *target) {
  return pond == painter->pond && target->pixels == painter->target.pixels &&
         target->stride == painter->target.stride && look->view == painter->look.view &&
         look->refraction == painter->look.refraction && look->light == painter->look.light;
}

/* Brings what lies under and over the water up to date. */
static tarn_status prepare_layers(tarn_painter *painter) {
  bool picture = painter->look.view == TARN_VIEW_PICTURE;
  if (picture && !painter->scene.composed) tarn_backdrop_compose(&painter->scene, nullptr, nullptr);
  painter->shows_marks = painter->look.light || !picture;
  if (!painter->shows_marks) return TARN_OK;
  if (!painter->marks) painter->marks = tarn_overlay_create(painter->width, painter->height);
  if (!painter->marks) return TARN_ERROR_MEMORY;
  tarn_overlay_update(painter->marks, painter->pond, picture ? painter->scene.covered : nullptr);
  return TARN_OK;
}

tarn_status tarn_painter_draw(tarn_painter *painter, const tarn_pond *pond, const tarn_look *look,
                              const tarn_image *target) {
  if (!can_draw(painter, pond, look, target)) return TARN_ERROR_ARGUMENT;
  if (!is_like_last_frame(painter, pond, look, target)) painter->redraw_all = true;
  bool still = tarn_pond_is_still(pond);
  if (still && painter->was_still && !painter->redraw_all) return TARN_OK;

  if (look->view != painter->look.view) tarn_painter_restart_average(painter);
  painter->pond = pond;
  painter->look = *look;
  painter->target = *target;
  tarn_status status = painter->redraw_all ? prepare_layers(painter) : TARN_OK;
  if (!status && look->view == TARN_VIEW_INTENSITY) status = tarn_chart_begin_sample(&painter->colours, pond);
  if (status) return status;

  tarn_jobs_run(&painter->jobs, tarn_band_draw, painter, painter->bands);
  painter->redraw_all = false;
  painter->was_still = still;
  return TARN_OK;
}
