#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <tarn/deflate.h>
#include <tarn/recording.h>

#include "chunk.h"
#include "stream/wire.h"

enum {
  TICKS_PER_CHUNK = 30, /* the most that a crash can lose */
  LEAST_SEEK_INTERVAL = 10 * TARN_TICKS_PER_SECOND,
  /* Seek points may take this many bytes a tick, which is 91 MB an hour. */
  SEEK_BYTES_PER_TICK = 420,
  FULL_HD_CELLS = 1920 * 1080
};

/* Beyond full HD at one step a tick, that allowance would make seeks slow. There a seek replays at
 * most this many cell steps, whatever the seek points then cost. */
static constexpr uint64_t MOST_SEEK_WORK = 10000000000;

struct tarn_recorder {
  FILE *file;
  tarn_assets *assets;
  uint64_t seek_interval;
  uint64_t tick;
  tarn_buffer records; /* of the last `pending` ticks, which are not written yet */
  uint64_t pending;
  tarn_keyframe keyframe; /* the last seek point */
  uint64_t work;          /* cell steps since then */
  tarn_buffer images;     /* the hashes of those written */
  tarn_image_hash shown[2];
  tarn_buffer header, message;
};

static bool write_bytes(tarn_recorder *recorder, tarn_bytes bytes, tarn_problem *problem) {
  if (!bytes.size || fwrite(bytes.data, 1, bytes.size, recorder->file) == bytes.size) return true;
  return tarn_fail(problem, "%s", strerror(errno));
}

static bool succeeded(tarn_status status, tarn_problem *problem) {
  return !status || tarn_fail(problem, "%s", tarn_status_message(status));
}

static bool is_whole(const tarn_buffer *buffer, tarn_problem *problem) {
  return succeeded(buffer->failed ? TARN_ERROR_MEMORY : TARN_OK, problem);
}

static bool write_chunk(tarn_recorder *recorder, chunk_type type, tarn_bytes payload, tarn_problem *problem) {
  if (payload.size > UINT32_MAX) return succeeded(TARN_ERROR_TOO_LARGE, problem);
  chunk_header header = {type, (uint32_t)payload.size, recorder->tick, tarn_chunk_hash(payload)};
  tarn_buffer_clear(&recorder->header);
  tarn_chunk_write_header(&header, &recorder->header);
  return is_whole(&recorder->header, problem) &&
         write_bytes(recorder, tarn_buffer_bytes(&recorder->header), problem) &&
         write_bytes(recorder, payload, problem) &&
         (fflush(recorder->file) == 0 || tarn_fail(problem, "%s", strerror(errno)));
}

static bool write_message(tarn_recorder *recorder, chunk_type type, tarn_problem *problem) {
  bool written = is_whole(&recorder->message, problem) &&
                 write_chunk(recorder, type, tarn_buffer_bytes(&recorder->message), problem);
  tarn_buffer_clear(&recorder->message);
  return written;
}

static bool write_pending_ticks(tarn_recorder *recorder, tarn_problem *problem) {
  if (!recorder->pending) return true;
  uint8_t header[TARN_TICKS_HEADER_MAX];
  size_t size = tarn_ticks_write_header(header, recorder->tick - recorder->pending, recorder->pending);
  tarn_buffer_append(&recorder->message, header, size);
  tarn_buffer_append(&recorder->message, recorder->records.data, recorder->records.size);
  tarn_buffer_clear(&recorder->records);
  recorder->pending = 0;
  return write_message(recorder, CHUNK_TICKS, problem);
}

static bool has_written_image(const tarn_recorder *recorder, const tarn_image_hash *hash) {
  for (size_t at = 0; at < recorder->images.size; at += sizeof *hash)
    if (memcmp(recorder->images.data + at, hash, sizeof *hash) == 0) return true;
  return false;
}

/* An image goes in before the first tick that shows it, so that no cut can leave it out. */
static bool write_new_images(tarn_recorder *recorder, const tarn_world *world, tarn_problem *problem) {
  const tarn_settings *settings = tarn_world_settings(world);
  if (!settings || memcmp(settings->images, recorder->shown, sizeof recorder->shown) == 0) return true;
  for (tarn_layer layer = TARN_LAYER_FLOOR; layer <= TARN_LAYER_BARRIER; layer++) {
    const tarn_image_hash *hash = &settings->images[layer];
    recorder->shown[layer] = *hash;
    char name[TARN_IMAGE_NAME_SIZE];
    tarn_image_name(hash, name);
    if (!name[0] || has_written_image(recorder, hash)) continue;
    const tarn_asset *asset = recorder->assets ? tarn_assets_find(recorder->assets, name) : nullptr;
    if (!asset) return tarn_fail(problem, "the image %s is missing", name);
    chunk_type type = layer == TARN_LAYER_FLOOR ? CHUNK_FLOOR : CHUNK_BARRIER;
    if (!write_chunk(recorder, type, tarn_buffer_bytes(&asset->png), problem)) return false;
    tarn_buffer_append(&recorder->images, hash, sizeof *hash);
  }
  return true;
}

bool tarn_recorder_jump(tarn_recorder *recorder, tarn_world *world, tarn_problem *problem) {
  if (tarn_world_tick(world) < recorder->tick) return tarn_fail(problem, "the world's ticks went back");
  if (!write_pending_ticks(recorder, problem) || !write_new_images(recorder, world, problem)) return false;
  if (!succeeded(tarn_keyframe_encode(world, false, &recorder->keyframe), problem)) return false;
  recorder->tick = tarn_world_tick(world);
  recorder->work = 0;
  tarn_keyframe_message(&recorder->keyframe, 0, recorder->keyframe.deflated.size, &recorder->message);
  return write_message(recorder, CHUNK_KEYFRAME, problem);
}

static uint64_t work_of_tick(const tarn_world *world) {
  const tarn_pond *pond = tarn_world_pond(world);
  if (!pond || tarn_world_is_still(world)) return 0;
  return (uint64_t)tarn_pond_width(pond) * tarn_pond_height(pond) *
         tarn_world_settings(world)->steps_per_tick;
}

static bool seek_point_is_due(const tarn_recorder *recorder) {
  uint64_t ticks = recorder->tick - recorder->keyframe.tick;
  if (recorder->seek_interval) return ticks >= recorder->seek_interval;
  bool paid_for = ticks * SEEK_BYTES_PER_TICK >= recorder->keyframe.deflated.size;
  bool heavy = recorder->work > ticks * FULL_HD_CELLS && recorder->work >= MOST_SEEK_WORK;
  return heavy || (paid_for && ticks >= LEAST_SEEK_INTERVAL);
}

bool tarn_recorder_add_tick(tarn_recorder *recorder, tarn_bytes record, tarn_world *world,
                            tarn_problem *problem) {
  if (tarn_world_tick(world) != recorder->tick + 1) return succeeded(TARN_ERROR_GAP, problem);
  if (!write_new_images(recorder, world, problem)) return false;
  tarn_buffer_append(&recorder->records, record.data, record.size);
  if (!is_whole(&recorder->records, problem)) return false;
  recorder->tick++;
  recorder->pending++;
  recorder->work += work_of_tick(world);
  if (seek_point_is_due(recorder)) return tarn_recorder_jump(recorder, world, problem);
  return recorder->pending < TICKS_PER_CHUNK || write_pending_ticks(recorder, problem);
}

bool tarn_recorder_finish(tarn_recorder *recorder, tarn_problem *problem) {
  return write_pending_ticks(recorder, problem) && write_chunk(recorder, CHUNK_END, (tarn_bytes){}, problem);
}

static bool write_start(tarn_recorder *recorder, const char *title, tarn_problem *problem) {
  tarn_buffer_append(&recorder->header, RECORDING_MAGIC, RECORDING_MAGIC_SIZE);
  tarn_wire_put_fixed(&recorder->header, RECORDING_VERSION, 4);
  return is_whole(&recorder->header, problem) &&
         write_bytes(recorder, tarn_buffer_bytes(&recorder->header), problem) &&
         write_chunk(recorder, CHUNK_TITLE, (tarn_bytes){(const uint8_t *)title, strlen(title)}, problem);
}

tarn_recorder *tarn_recorder_create(FILE *file, const tarn_recorder_options *options, tarn_world *world,
                                    tarn_problem *problem) {
  tarn_recorder *recorder = malloc(sizeof *recorder);
  if (!recorder) {
    succeeded(TARN_ERROR_MEMORY, problem);
    return nullptr;
  }
  *recorder = (tarn_recorder){.file = file,
                              .assets = options->assets,
                              .seek_interval = options->seek_interval,
                              .tick = tarn_world_tick(world)};
  if (write_start(recorder, options->title ? options->title : "", problem) &&
      tarn_recorder_jump(recorder, world, problem))
    return recorder;
  tarn_recorder_destroy(recorder);
  return nullptr;
}

void tarn_recorder_destroy(tarn_recorder *recorder) {
  if (!recorder) return;
  tarn_buffer_free(&recorder->records);
  tarn_buffer_free(&recorder->images);
  tarn_buffer_free(&recorder->header);
  tarn_buffer_free(&recorder->message);
  tarn_keyframe_free(&recorder->keyframe);
  free(recorder);
}
