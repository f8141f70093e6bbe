/* Every way in which a call to libtarn can fail, with its message. */
#ifndef TARN_STATUS_H
#define TARN_STATUS_H

#include <tarn/api.h>
#include <tarn/bottle_status.h>

TARN_BEGIN_API

/* clang-format off */
#define TARN_STATUSES(X) \
  X(TARN_OK, "no error") \
  X(TARN_ERROR_MEMORY, "out of memory") \
  X(TARN_ERROR_THREAD, "cannot start a thread") \
  X(TARN_ERROR_ARGUMENT, "an argument is out of range") \
  X(TARN_ERROR_KERNEL, "no such kernel on this CPU") \
  X(TARN_ERROR_SIZE, "width and height must each be from 3 to 16384") \
  X(TARN_ERROR_DAMAGED, "the data is damaged or cut short") \
  X(TARN_ERROR_VERSION, "the data is in a newer format than this version of Tarn reads") \
  X(TARN_ERROR_TOO_LARGE, "the data is larger than the limit") \
  X(TARN_ERROR_GAP, "ticks are missing from the stream") \
  X(TARN_ERROR_CHECKSUM, "the state does not match the stream's checksum") \
  X(TARN_ERROR_WORLD_KIND, "this command is for another kind of world") \
  X(TARN_ERROR_NOT_PAUSED, "a single step needs a paused world") \
  X(TARN_ERROR_NOTHING_TO_UNDO, "there is nothing to undo") \
  X(TARN_ERROR_NO_FREE_INDEX, "every index is in use; remove one, or name the index to replace") \
  TARN_BOTTLE_STATUSES(X)
/* clang-format on */

#define TARN_STATUS_NAME(name, message) name,
typedef enum tarn_status { TARN_STATUSES(TARN_STATUS_NAME) } tarn_status;
#undef TARN_STATUS_NAME

const char *tarn_status_message(tarn_status status);

TARN_END_API

#endif
