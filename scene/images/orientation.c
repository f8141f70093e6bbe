/* Cameras store pixels as the sensor lay, and a tag that says which way is up. */
#include "image.h"

#include <stdlib.h>
#include <string.h>

#include <libexif/exif-data.h>

int tarn_exif_orientation(tarn_bytes segment) {
  ExifData *exif = exif_data_new_from_data(segment.data, (unsigned)segment.size);
  if (!exif) return 0;
  const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  int orientation = 0;
  if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
    orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
  exif_data_unref(exif);
  return orientation;
}

/* Where in the stored image the upright one starts, and the bytes to its next pixel and row. */
typedef struct walk {
  const uint8_t *start;
  ptrdiff_t across, down;
} walk;

static walk upright_walk(const tarn_image *stored, int orientation) {
  bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const uint8_t *start =
      image_pixel(stored, from_right ? stored->width - 1 : 0, from_bottom ? stored->height - 1 : 0);
  ptrdiff_t pixel = from_right ? -PIXEL_SIZE : PIXEL_SIZE;
  ptrdiff_t row = from_bottom ? -(ptrdiff_t)stored->stride : (ptrdiff_t)stored->stride;
  return orientation_swaps_axes(orientation) ? (walk){start, row, pixel} : (walk){start, pixel, row};
}

bool tarn_image_make_upright(tarn_image *image, int orientation, tarn_problem *problem) {
  if (orientation < 2 || orientation > 8) return true;
  bool swaps = orientation_swaps_axes(orientation);
  tarn_image upright;
  if (!tarn_image_create(swaps ? image->height : image->width, swaps ? image->width : image->height, &upright,
                         problem))
    return false;
  walk path = upright_walk(image, orientation);
  for (int y = 0; y < upright.height; y++)
    for (int x = 0; x < upright.width; x++)
      memcpy(image_pixel(&upright, x, y), path.start + y * path.down + x * path.across, PIXEL_SIZE);
  free(image->pixels);
  *image = upright;
  return true;
}
