/* The stream's compressed messages, through ISA-L. Target tarn_deflate. */
#ifndef TARN_DEFLATE_H
#define TARN_DEFLATE_H

#include <tarn/follower.h>

TARN_BEGIN_API

/* Appends a zlib stream. */
tarn_status tarn_deflate(tarn_bytes plain, tarn_buffer *out);
/* Inflates a zlib stream that must come to exactly `size` bytes. */
tarn_status tarn_inflate(tarn_bytes deflated, uint8_t *into, size_t size);

/* A whole keyframe. Start from zeros; encoding into it again reuses its memory. */
typedef struct tarn_keyframe {
  uint64_t tick;
  bool setup_only;
  tarn_buffer body, deflated;
} tarn_keyframe;

tarn_status tarn_keyframe_encode(tarn_world *world, bool setup_only, tarn_keyframe *keyframe);
/* Appends the message that carries up to `most` deflated bytes from `offset`, and returns the next
 * offset. The last part has been written when that is `deflated.size`. */
size_t tarn_keyframe_message(const tarn_keyframe *keyframe, size_t offset, size_t most, tarn_buffer *message);
void tarn_keyframe_free(tarn_keyframe *keyframe);

/* Appends a snapshot message. `scratch` is the caller's, to be reused. */
tarn_status tarn_snapshot_encode(const tarn_world *world, int scale, int shift, tarn_buffer *scratch,
                                 tarn_buffer *message);
/* Fills width * height heights from a parsed snapshot. */
tarn_status tarn_snapshot_decode(const tarn_snapshot *snapshot, tarn_buffer *scratch, int16_t *heights);

/* tarn_follower_receive(), with the inflation done. */
tarn_status tarn_follower_take(tarn_follower *follower, tarn_bytes message);

TARN_END_API

#endif
