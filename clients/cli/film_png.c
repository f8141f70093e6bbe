/* Compressing takes far longer than drawing, so frames wait until each thread can have one. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tarn/images.h>

#include "common.h"
#include "film.h"
#include "output.h"

enum { MOST_WAITING = 16 };

typedef struct waiting_frame {
  tarn_image image;
  tarn_buffer pixels, file;
  bool encoded;
  tarn_problem problem;
} waiting_frame;

typedef struct png_film {
  film base;
  const char *directory;
  tarn_jobs jobs;
  unsigned long written;
  int waiting;
  waiting_frame frames[MOST_WAITING];
} png_film;

static void name_frame(const char *directory, unsigned long number, char path[PATH_MAX]) {
  snprintf(path, PATH_MAX, "%s/%06lu.png", directory, number);
}

/* False if it was there already. */
static bool make_directory(const char *directory) {
  if (mkdir(directory, ACCESSPERMS) == 0) return true;
  if (errno != EEXIST) exit_failure("cannot make the directory %s: %s", directory, strerror(errno));
  return false;
}

void png_film_check(const char *directory) {
  bool made = make_directory(directory);
  char path[PATH_MAX];
  name_frame(directory, 1, path);
  output_check(path);
  if (made) rmdir(directory);
}

static void encode_frame(void *argument, int index) {
  waiting_frame *frame = &((png_film *)argument)->frames[index];
  tarn_buffer_clear(&frame->file);
  frame->encoded = tarn_image_encode_png(&frame->image, &frame->file, &frame->problem);
}

static void write_waiting(png_film *self) {
  tarn_jobs_run(&self->jobs, encode_frame, self, self->waiting);
  for (int i = 0; i < self->waiting; i++) {
    char path[PATH_MAX];
    require(self->frames[i].encoded, &self->frames[i].problem);
    name_frame(self->directory, ++self->written, path);
    output_save(path, tarn_buffer_bytes(&self->frames[i].file));
  }
  self->waiting = 0;
}

static void add_frame(film *base, const tarn_image *image) {
  png_film *self = (png_film *)base;
  waiting_frame *frame = &self->frames[self->waiting++];
  frame->image = *image;
  if (self->waiting >= self->jobs.threads || self->waiting == MOST_WAITING) {
    write_waiting(self);
    return;
  }
  tarn_buffer_clear(&frame->pixels);
  tarn_buffer_append(&frame->pixels, image->pixels, image->stride * image->height);
  require_ok(frame->pixels.failed ? TARN_ERROR_MEMORY : TARN_OK);
  frame->image.pixels = frame->pixels.data;
}

static void finish(film *base) {
  png_film *self = (png_film *)base;
  write_waiting(self);
  char path[PATH_MAX];
  name_frame(self->directory, self->written + 1, path);
  if (access(path, F_OK) == 0) warn_user("%s and any after it are left from an earlier run", path);
  for (int i = 0; i < MOST_WAITING; i++) {
    tarn_buffer_free(&self->frames[i].pixels);
    tarn_buffer_free(&self->frames[i].file);
  }
  free(self);
}

film *png_film_create(const char *directory, const tarn_jobs *jobs) {
  make_directory(directory);
  png_film *self = require_memory(malloc(sizeof *self));
  *self = (png_film){.base = {add_frame, finish}, .directory = directory, .jobs = *jobs};
  return &self->base;
}
