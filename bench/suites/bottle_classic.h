/* Bottles as they are usually written: the baselines. */
#ifndef TARN_BENCH_BOTTLE_CLASSIC_H
#define TARN_BENCH_BOTTLE_CLASSIC_H

#include <tarn/bottle.h>

/* These two branch on the angle's tangent, and are right only between -90 and 90 degrees. */
void classic_surfaces(const tarn_surface_batch *batch);
void classic_levels(const tarn_layer_batch *batch);

/* As a shader does it: each pixel is turned into the bottle's frame, and looks for the lowest layer
 * whose surface is above it. For a rectangle with a sine wave; no anti-aliasing. It writes every pixel
 * of `target`, which has the bottle in its middle. */
void classic_picture(const tarn_bottle *bottle, float scale, const tarn_image *target);

#endif
