/* Writing and sorting the binary messages of docs/protocol.md. Deflate is the caller's, so that
 * the core needs no library; <tarn/deflate.h> does it with ISA-L. */
#ifndef TARN_STREAM_H
#define TARN_STREAM_H

#include <tarn/world.h>

TARN_BEGIN_API

enum {
  TARN_STREAM_VERSION = 1,
  TARN_TICKS_HEADER_MAX = 21,
  TARN_KEYFRAME_HEADER_SIZE = 24,
  TARN_SNAPSHOT_HEADER_SIZE = 16,
  TARN_SNAPSHOT_MAX_SCALE = 64,
  TARN_SNAPSHOT_MAX_SHIFT = 13
};

/* A message's first byte. */
typedef enum tarn_message_type {
  TARN_MESSAGE_KEYFRAME = 1, /* one part of a keyframe */
  TARN_MESSAGE_TICKS = 2,
  TARN_MESSAGE_SNAPSHOT = 3
} tarn_message_type;

/* A ticks message is this header and then `count` records back to back. The record of a tick with
 * no command and no checksum is one zero byte. Returns the header's size. */
size_t tarn_ticks_write_header(uint8_t header[TARN_TICKS_HEADER_MAX], uint64_t first_tick, uint64_t count);

typedef struct tarn_ticks {
  uint64_t first_tick, count;
  tarn_bytes records;
} tarn_ticks;

tarn_status tarn_ticks_parse(tarn_bytes message, tarn_ticks *ticks);
/* Takes the first record off a run of records. */
tarn_status tarn_ticks_next_record(tarn_bytes *records, tarn_bytes *record);

/* A keyframe's body is deflated, and then cut into parts of any size, each a message of this
 * header and its share. Other messages may come between the parts. */
typedef struct tarn_keyframe_part {
  uint64_t tick;
  bool setup_only; /* no water: the start of a preview, for snapshots to fill */
  uint32_t body_size, deflated_size, offset;
  tarn_bytes share;
} tarn_keyframe_part;

/* Appends the body. Call it between ticks, or on a tarn_world_copy() made then. */
tarn_status tarn_keyframe_write_body(tarn_world *world, bool setup_only, tarn_buffer *body);
/* Appends one message. */
void tarn_keyframe_write_part(const tarn_keyframe_part *part, tarn_buffer *message);
tarn_status tarn_keyframe_parse_part(tarn_bytes message, tarn_keyframe_part *part);

/* A snapshot holds every `scale`th height of `now`, in both directions, divided by 2^shift and
 * rounded. Scale 1 with shift 0 is lossless. */
typedef struct tarn_snapshot {
  uint64_t tick;
  int scale, shift;
  int width, height; /* in samples */
  tarn_bytes deflated;
} tarn_snapshot;

/* Appends the header to `message`, and to `body` what is to be deflated after it. */
tarn_status tarn_snapshot_write(const tarn_world *world, int scale, int shift, tarn_buffer *message,
                                tarn_buffer *body);
tarn_status tarn_snapshot_parse(tarn_bytes message, tarn_snapshot *snapshot);
/* Turns the inflated body, 2 bytes a sample, into width * height heights. */
tarn_status tarn_snapshot_read_body(const tarn_snapshot *snapshot, tarn_bytes body, int16_t *heights);

TARN_END_API

#endif
