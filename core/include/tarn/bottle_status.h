/* The bottle's and the rack's part of the list in status.h. */
#ifndef TARN_BOTTLE_STATUS_H
#define TARN_BOTTLE_STATUS_H

/* clang-format off */
#define TARN_BOTTLE_STATUSES(X) \
  X(TARN_ERROR_FILL, "a fill must be a number from 0 to 1") \
  X(TARN_ERROR_ASPECT, "an aspect must be a number from 0.000001 to 1000000") \
  X(TARN_ERROR_ANGLE, "an angle must be a finite number") \
  X(TARN_ERROR_OUTLINE, "an outline needs 2 to 256 points, heights that start at 0 and never fall, and " \
                        "half-widths above 0 (only the first may be 0), all at most 1000000") \
  X(TARN_ERROR_LAYERS, "a bottle holds at most 16 layers, and a batch has at least 1") \
  X(TARN_ERROR_VOLUME, "a volume must be from 0 to the room that the bottle has") \
  X(TARN_ERROR_POSE, "a bottle's position must be finite, and within 1000000 widths of the origin") \
  X(TARN_ERROR_SLOSH, "sloshing needs finite numbers, a length, depth and gravity above 0, a stream from 0 " \
                      "to 1 along the surface, and from 0 to 1 second") \
  X(TARN_ERROR_NO_SUCH_BOTTLE, "the rack has no bottle of that number; bottles are numbered from 0") \
  X(TARN_ERROR_SAME_BOTTLE, "a bottle cannot be poured into itself") \
  X(TARN_ERROR_SOURCE_EMPTY, "the bottle to pour from is empty") \
  X(TARN_ERROR_TARGET_FULL, "the bottle to pour into is full") \
  X(TARN_ERROR_COLOURS_DIFFER, "the top colours differ: pour onto the same colour or into an empty bottle") \
  X(TARN_ERROR_BOTTLE_BUSY, "that bottle is busy with another pour; try again when it has finished") \
  X(TARN_ERROR_ALREADY_SOLVED, "the rack is already solved") \
  X(TARN_ERROR_UNSOLVABLE, "the rack cannot be solved from here; undo or reset") \
  X(TARN_ERROR_SOLVER_BUDGET, "the solver ran out of budget before it had an answer")
/* clang-format on */

#endif
