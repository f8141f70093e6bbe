/* A picture in coloured half blocks, two square dots to a character, above one line of text. */
#ifndef TARN_CLI_MOSAIC_H
#define TARN_CLI_MOSAIC_H

#include <tarn/world.h>

/* Start from zeros. */
typedef struct mosaic {
  int columns, rows;                 /* of the terminal */
  int picture_width, picture_height; /* in pixels */
  int left, top;                     /* the picture's first character */
  int width, height;                 /* in dots; the height is even */
  uint32_t *shown;                   /* each dot's 0xRRGGBB, so that only changes are sent */
} mosaic;

/* `pond` may be nullptr. Its heights are added as light, since shrinking blurs the picture's own. */
void mosaic_draw(mosaic *self, const tarn_image *picture, const tarn_pond *pond, const char *caption);
/* The pixel under a character. False if that is outside the picture. */
bool mosaic_locate(const mosaic *self, int column, int row, tarn_point *pixel);
void mosaic_free(mosaic *self);

#endif
