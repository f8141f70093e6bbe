/* Where liquid lies in a tilted bottle. Lengths are in bottle widths, angles in degrees
 * counter-clockwise, and a fill is a share of the bottle's area. A level is a height above the
 * bottle's centre along the world's up, with the bottle taken as closed. */
#ifndef TARN_BOTTLE_GEOMETRY_H
#define TARN_BOTTLE_GEOMETRY_H

#include <tarn/compute.h>

TARN_BEGIN_API

enum { TARN_LAYERS_MAX = 16, TARN_OUTLINE_MAX = 256 };

typedef struct tarn_vertex {
  double x, y;
} tarn_vertex;

/* The liquid in a rectangle that is 1 wide and `aspect` tall. */
typedef struct tarn_surface {
  double level;
  double x, y;     /* the surface's midpoint, from the bottle's bottom left, in its own frame */
  double capacity; /* the largest fill that stays in */
} tarn_surface;

/* One bottle. TARN_KERNEL_AUTO and the scalar kernel work in double precision, the others in single. */
tarn_status tarn_bottle_surface(double aspect, double fill, double angle, tarn_kernel kernel,
                                tarn_surface *surface);

typedef struct tarn_outline_point {
  float height, half_width;
} tarn_outline_point;

/* A bottle's inside, mirrored about its axis, with straight lines between the points. Heights
 * start at 0 and never fall. The last point is the lip, and the centre is half way up to it. */
typedef struct tarn_outline {
  int count;
  tarn_outline_point points[TARN_OUTLINE_MAX];
} tarn_outline;

/* Each is 1 wide and `aspect` tall. A bad aspect gives an outline that every call refuses. */
tarn_outline tarn_outline_rectangle(double aspect);
tarn_outline tarn_outline_tube(double aspect);   /* round-bottomed */
tarn_outline tarn_outline_bottle(double aspect); /* straight, with shoulders and a short neck */
tarn_outline tarn_outline_flask(double aspect);  /* conical, with a long neck */
tarn_status tarn_outline_check(const tarn_outline *outline);

tarn_status tarn_outline_level(const tarn_outline *outline, double fill, double angle, double *level);
/* The largest fill that stays in: the share of the outline that lies below the lip. */
tarn_status tarn_outline_capacity(const tarn_outline *outline, double angle, double *capacity);
/* The angle, from 0 to 180 either way, at which this fill reaches the lip and begins to pour. */
tarn_status tarn_outline_pour_angle(const tarn_outline *outline, double fill, double *angle);

/* Batches. Each array has `count` values, or `count` for each layer, one layer after another.
 * Outputs must not overlap inputs. A bottle with a bad input gets zeros, the others get their
 * results, and the call returns the first bad bottle's error. `compute` may be NULL. */

typedef struct tarn_surface_batch {
  size_t count;
  const float *aspect, *fill, *angle;
  float *level, *x, *y, *capacity;
} tarn_surface_batch;

tarn_status tarn_bottle_surfaces(const tarn_surface_batch *batch, const tarn_compute *compute);

typedef struct tarn_layer_batch {
  size_t count;
  int layers;                  /* 1 to 16, bottom first; a layer may be empty */
  const tarn_outline *outline; /* of every bottle; or NULL for rectangles, each with its aspect */
  const float *aspect, *angle;
  const float *fill; /* fill[layer * count + bottle]; a bottle's fills add up to at most 1 */
  float *level;      /* level[layer * count + bottle]: the top of that layer */
  float *capacity;
} tarn_layer_batch;

tarn_status tarn_bottle_levels(const tarn_layer_batch *batch, const tarn_compute *compute);

TARN_END_API

#endif
