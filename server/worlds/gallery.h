/* A room's images: those of its scene, which stay, and a bounded number of uploads. Thread-safe. */
#ifndef TARN_WORLDS_GALLERY_H
#define TARN_WORLDS_GALLERY_H

#include <tarn/images.h>

#include "blob.h"

typedef struct gallery gallery;

gallery *gallery_create(void);
void gallery_destroy(gallery *gallery);

/* No image is removed between these two calls. What is added through the assets stays for good. */
tarn_assets *gallery_enter(gallery *gallery);
void gallery_leave(gallery *gallery);

/* Adds an upload, which is slow, and may forget old ones: first those that were never shown. */
bool gallery_add(gallery *gallery, tarn_bytes file, tarn_layer layer, int width, int height,
                 char name[TARN_IMAGE_NAME_SIZE], tarn_problem *problem);
/* Notes the images that the world shows, by layer. They are not forgotten. */
void gallery_show(gallery *gallery, const tarn_image_hash images[2]);
/* A held PNG that all who ask share, or nullptr. */
blob *gallery_png(gallery *gallery, const char *name);

#endif
