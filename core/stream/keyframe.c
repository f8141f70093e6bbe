#include "stream/codec.h"
#include "world/state.h"

tarn_status tarn_keyframe_write_body(tarn_world *world, bool setup_only, tarn_buffer *body) {
  tarn_bytes setup;
  tarn_status status = tarn_world_setup(world, &setup);
  if (status) return status;
  tarn_wire_put_varint(body, world->pond ? tarn_pond_steps_taken(world->pond) : 0);
  tarn_wire_put_blob(body, setup);
  if (world->pond && !setup_only) status = tarn_water_write(world->pond, body);
  if (body->failed) return TARN_ERROR_MEMORY;
  return body->size > INT32_MAX ? TARN_ERROR_TOO_LARGE : status;
}

tarn_status tarn_keyframe_read_body(const tarn_keyframe_part *part, tarn_bytes body,
                                    const tarn_compute *compute, tarn_world **world) {
  wire_reader in = {.rest = body};
  uint64_t steps_taken = tarn_wire_get_varint(&in, UINT64_MAX);
  tarn_status status = tarn_world_from_setup(tarn_wire_get_blob(&in), steps_taken, compute, world);
  if (status) return status;
  (*world)->tick = part->tick;
  if ((*world)->pond && !part->setup_only) status = tarn_water_read(&in, (*world)->pond);
  if (!status && in.rest.size) status = TARN_ERROR_DAMAGED;
  if (status) {
    tarn_world_destroy(*world);
    *world = nullptr;
  }
  return status;
}

void tarn_keyframe_write_part(const tarn_keyframe_part *part, tarn_buffer *message) {
  tarn_wire_put_fixed(message, TARN_MESSAGE_KEYFRAME, 1);
  tarn_wire_put_fixed(message, TARN_STREAM_VERSION, 1);
  tarn_wire_put_fixed(message, part->setup_only, 2);
  tarn_wire_put_fixed(message, part->body_size, 4);
  tarn_wire_put_fixed(message, part->deflated_size, 4);
  tarn_wire_put_fixed(message, part->offset, 4);
  tarn_wire_put_fixed(message, part->tick, 8);
  tarn_buffer_append(message, part->share.data, part->share.size);
}

tarn_status tarn_keyframe_parse_part(tarn_bytes message, tarn_keyframe_part *part) {
  wire_reader in = {.rest = message};
  tarn_status status = read_message_start(&in, TARN_MESSAGE_KEYFRAME);
  if (status) return status;
  uint64_t flags = tarn_wire_get_fixed(&in, 2);
  part->setup_only = flags;
  part->body_size = (uint32_t)tarn_wire_get_fixed(&in, 4);
  part->deflated_size = (uint32_t)tarn_wire_get_fixed(&in, 4);
  part->offset = (uint32_t)tarn_wire_get_fixed(&in, 4);
  part->tick = tarn_wire_get_fixed(&in, 8);
  part->share = in.rest;
  if (in.failed || flags > 1 || part->tick > WORLD_COUNT_MAX || !part->share.size || !part->body_size ||
      (uint64_t)part->offset + part->share.size > part->deflated_size ||
      !could_inflate(part->deflated_size, part->body_size))
    return TARN_ERROR_DAMAGED;
  return part->body_size > INT32_MAX || part->deflated_size > INT32_MAX ? TARN_ERROR_TOO_LARGE : TARN_OK;
}
