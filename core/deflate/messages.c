#include <tarn/deflate.h>

tarn_status tarn_keyframe_encode(tarn_world *world, bool setup_only, tarn_keyframe *keyframe) {
  keyframe->tick = tarn_world_tick(world);
  keyframe->setup_only = setup_only;
  tarn_buffer_clear(&keyframe->body);
  tarn_buffer_clear(&keyframe->deflated);
  tarn_status status = tarn_keyframe_write_body(world, setup_only, &keyframe->body);
  return status ? status : tarn_deflate(tarn_buffer_bytes(&keyframe->body), &keyframe->deflated);
}

size_t tarn_keyframe_message(const tarn_keyframe *keyframe, size_t offset, size_t most,
                             tarn_buffer *message) {
  size_t left = keyframe->deflated.size - offset;
  tarn_keyframe_part part = {.tick = keyframe->tick,
                             .setup_only = keyframe->setup_only,
                             .body_size = (uint32_t)keyframe->body.size,
                             .deflated_size = (uint32_t)keyframe->deflated.size,
                             .offset = (uint32_t)offset,
                             .share = {keyframe->deflated.data + offset, left < most ? left : most}};
  tarn_keyframe_write_part(&part, message);
  return offset + part.share.size;
}

void tarn_keyframe_free(tarn_keyframe *keyframe) {
  tarn_buffer_free(&keyframe->body);
  tarn_buffer_free(&keyframe->deflated);
}

tarn_status tarn_snapshot_encode(const tarn_world *world, int scale, int shift, tarn_buffer *scratch,
                                 tarn_buffer *message) {
  tarn_buffer_clear(scratch);
  tarn_status status = tarn_snapshot_write(world, scale, shift, message, scratch);
  return status ? status : tarn_deflate(tarn_buffer_bytes(scratch), message);
}

tarn_status tarn_snapshot_decode(const tarn_snapshot *snapshot, tarn_buffer *scratch, int16_t *heights) {
  size_t size = (size_t)snapshot->width * snapshot->height * sizeof *heights;
  tarn_buffer_clear(scratch);
  uint8_t *body = tarn_buffer_extend(scratch, size);
  tarn_status status = body ? tarn_inflate(snapshot->deflated, body, size) : TARN_ERROR_MEMORY;
  return status ? status : tarn_snapshot_read_body(snapshot, tarn_buffer_bytes(scratch), heights);
}

tarn_status tarn_follower_take(tarn_follower *follower, tarn_bytes message) {
  tarn_inflation inflation;
  tarn_status status = tarn_follower_receive(follower, message, &inflation);
  if (status || !inflation.into) return status;
  status = tarn_inflate(inflation.deflated, inflation.into, inflation.size);
  return status ? status : tarn_follower_inflated(follower);
}
