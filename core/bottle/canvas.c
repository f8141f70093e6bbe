#include "bottle/canvas.h"

#include <math.h>

enum { IMAGE_SIDE_MAX = 1 << 16, BAND_PIXELS_LEAST = 1 << 17 };

#define SCALE_MAX 1e6

tarn_status tarn_canvas_open(canvas *opened, const tarn_image *image, const tarn_viewport *viewport,
                             tarn_kernel kernel) {
  if (!tarn_kernel_available(kernel)) return TARN_ERROR_KERNEL;
  if (!image->pixels || image->width < 1 || image->width > IMAGE_SIDE_MAX || image->height < 1 ||
      image->height > IMAGE_SIDE_MAX || image->stride < 4 * (size_t)image->width)
    return TARN_ERROR_ARGUMENT;
  double scale = viewport->scale;
  if (!(scale >= 1 / SCALE_MAX && scale <= SCALE_MAX && fabs(viewport->x) + fabs(viewport->y) <= 1e9))
    return TARN_ERROR_ARGUMENT;
  *opened = (canvas){
      .image = *image,
      .clip = {0, 0, image->width, image->height},
      .corner = {viewport->x - image->width / (2 * scale), viewport->y + image->height / (2 * scale)},
      .scale = scale,
      .kernels = bottle_kernels_for(kernel)};
  return TARN_OK;
}

pixel_box tarn_canvas_box(const canvas *on, interval across, interval up) {
  double width = on->image.width, height = on->image.height;
  return (pixel_box){(int)clamped((across.low - on->corner.x) * on->scale, 0, width),
                     (int)clamped((on->corner.y - up.high) * on->scale, 0, height),
                     (int)clamped((across.high - on->corner.x) * on->scale + 1, 0, width),
                     (int)clamped((on->corner.y - up.low) * on->scale + 1, 0, height)};
}

typedef struct band_job {
  const canvas *on;
  canvas_artist *artist;
  const void *subject;
  int bands;
} band_job;

static void draw_band(void *argument, int index) {
  const band_job *job = argument;
  canvas band = *job->on;
  int64_t top = band.clip.top, rows = band.clip.bottom - top;
  band.clip.top = (int)(top + rows * index / job->bands);
  band.clip.bottom = (int)(top + rows * (index + 1) / job->bands);
  job->artist(&band, job->subject);
}

void tarn_canvas_share(const canvas *on, const tarn_jobs *jobs, canvas_artist *artist, const void *subject) {
  double pixels = (double)(on->clip.right - on->clip.left) * (on->clip.bottom - on->clip.top);
  /* A bottle is worked out again for each band that it touches, so bands are few. */
  int most = jobs->threads > 1 ? 2 * jobs->threads : 1;
  band_job job = {on, artist, subject, (int)clamped(pixels / BAND_PIXELS_LEAST, 1, most)};
  tarn_jobs_run(jobs, draw_band, &job, job.bands);
}
