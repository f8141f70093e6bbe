/* Where rendered frames go: a Y4M stream, or numbered PNG files. Failures exit. */
#ifndef TARN_CLI_FILM_H
#define TARN_CLI_FILM_H

#include <tarn/picture.h>

typedef struct film film;
struct film {
  void (*add)(film *self, const tarn_image *frame);
  void (*finish)(film *self); /* and frees it */
};

film *y4m_film_create(const char *path, int frames_per_second, const tarn_jobs *jobs);

/* Before the long work: fails if frames could not be written there. */
void png_film_check(const char *directory);
film *png_film_create(const char *directory, const tarn_jobs *jobs);

#endif
