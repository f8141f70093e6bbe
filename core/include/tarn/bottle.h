/* Bottles of layered liquid, for games: fill them, move them, pour them and draw them. The world has
 * y up and is measured in bottle widths. A tarn_bottle holds no pointer and needs no freeing. */
#ifndef TARN_BOTTLE_H
#define TARN_BOTTLE_H

#include <tarn/bottle_geometry.h>
#include <tarn/bottle_slosh.h>
#include <tarn/picture.h>

TARN_BEGIN_API

enum { TARN_POLYGON_MAX = 2048 };

typedef struct tarn_pose {
  double x, y;  /* of the bottle's centre */
  double angle; /* degrees counter-clockwise */
} tarn_pose;

typedef struct tarn_liquid_layer {
  uint32_t colour; /* 0xRRGGBB */
  int32_t volume;
} tarn_liquid_layer;

/* A stream into or out of a bottle. */
typedef struct tarn_flow {
  double strength; /* from 0 for none to 1; it fades when nothing is poured */
  uint32_t colour;
  tarn_vertex landing;
} tarn_flow;

typedef struct tarn_bottle {
  tarn_outline outline;
  int32_t capacity; /* the volume that fills it to the lip, in units of your choice */
  int layer_count;
  tarn_liquid_layer layers[TARN_LAYERS_MAX]; /* bottom first */
  tarn_waves waves;
  tarn_liquid liquid;
  tarn_pose pose; /* set it to put the bottle somewhere with no splash */

  /* Kept by tarn_bottle_move() and tarn_bottle_pour(). */
  double seconds, velocity_x;
  tarn_flow inflow, outflow;
  float wave_height[TARN_SLOSH_MODES], wave_speed[TARN_SLOSH_MODES];
} tarn_bottle;

/* An empty bottle, upright at the origin, that sloshes. */
tarn_status tarn_bottle_init(tarn_bottle *bottle, tarn_outline outline, int32_t capacity);
/* Adds liquid on top. It joins the top layer if that has its colour. */
tarn_status tarn_bottle_add(tarn_bottle *bottle, uint32_t colour, int32_t volume);
int32_t tarn_bottle_volume(const tarn_bottle *bottle);

/* Carries the bottle to `pose` over 0 to 1 second, and lets its liquid answer. Call it each frame. */
tarn_status tarn_bottle_move(tarn_bottle *bottle, tarn_pose pose, double seconds);
/* The pose at `angle` that has the lower corner of the lip at `spout`. */
tarn_pose tarn_bottle_pose_at_spout(const tarn_bottle *bottle, tarn_vertex spout, double angle);

/* The volume that lies above the lip, and so would leave. */
int32_t tarn_bottle_overflow(const tarn_bottle *bottle);
/* Moves up to `volume` off the top of `from`, layer by layer, for as long as `to` has room. Every
 * colour's volume is kept exactly. A NULL `to` spills it. `moved` may be NULL. */
tarn_status tarn_bottle_pour(tarn_bottle *from, tarn_bottle *to, int32_t volume, int32_t *moved);

/* Counter-clockwise in the world. Where the liquid lies in pieces, edges of no width join them. */
typedef struct tarn_polygon {
  int count;
  tarn_vertex corners[TARN_POLYGON_MAX];
} tarn_polygon;

/* Where a bottle's liquid is, in the world. */
typedef struct tarn_contents {
  tarn_polygon liquid; /* all of it, with the waves on top */
  int layer_count;
  double tops[TARN_LAYERS_MAX]; /* each layer's height; the last is the middle of the waves */
} tarn_contents;

tarn_status tarn_bottle_contents(const tarn_bottle *bottle, tarn_contents *contents);
tarn_status tarn_contents_layer(const tarn_contents *contents, int layer, tarn_polygon *shape);

typedef struct tarn_viewport {
  double x, y;  /* the point of the world that is in the middle of the image */
  double scale; /* pixels to a bottle width */
  bool glass;   /* draw each bottle's glass and stream, and not its liquid alone */
} tarn_viewport;

/* Draws bottles in order, anti-aliased, over what the image holds, which may be transparent. If any
 * is refused, nothing is drawn. `compute` may be NULL. */
tarn_status tarn_bottles_draw(const tarn_bottle *bottles, size_t count, const tarn_viewport *viewport,
                              const tarn_image *target, const tarn_compute *compute);

TARN_END_API

#endif
