#include "contents.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "stream/wire.h"

static bool read_at(FILE *file, uint64_t offset, void *into, size_t size) {
  return fseeko(file, (off_t)offset, SEEK_SET) == 0 && fread(into, 1, size, file) == size;
}

static bool has_magic(FILE *file) {
  uint8_t magic[RECORDING_MAGIC_SIZE];
  return read_at(file, 0, magic, sizeof magic) && memcmp(magic, RECORDING_MAGIC, sizeof magic) == 0;
}

bool tarn_is_recording(const char *path) {
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : nullptr;
  if (!file) return false;
  bool found = has_magic(file);
  fclose(file);
  return found;
}

static bool fail_damaged(uint64_t offset, tarn_problem *problem) {
  return tarn_fail(problem, "the recording is damaged at byte %" PRIu64, offset);
}

bool tarn_contents_read(recording_contents *contents, const chunk_place *place, tarn_problem *problem) {
  tarn_buffer *payload = &contents->payload;
  size_t size = place->header.size;
  tarn_buffer_clear(payload);
  if (size && !tarn_buffer_extend(payload, size))
    return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  if (size && !read_at(contents->file, place->offset, payload->data, size))
    return tarn_fail(problem, "%s", ferror(contents->file) ? strerror(errno) : "the file has shrunk");
  return tarn_chunk_hash(tarn_buffer_bytes(payload)) == place->header.payload_hash ||
         fail_damaged(place->offset - CHUNK_HEADER_SIZE, problem);
}

static bool read_title(recording_contents *contents, const chunk_place *place, tarn_problem *problem) {
  if (!tarn_contents_read(contents, place, problem)) return false;
  size_t size = contents->payload.size;
  if (!size || size >= sizeof contents->info.title) return true;
  tarn_problem printable; /* which makes any bytes safe to show */
  tarn_fail(&printable, "%.*s", (int)size, (const char *)contents->payload.data);
  memcpy(contents->info.title, printable.text, strlen(printable.text) + 1);
  return true;
}

static bool read_image(recording_contents *contents, const chunk_place *place, tarn_assets *assets,
                       tarn_problem *problem) {
  tarn_layer layer = place->header.type == CHUNK_FLOOR ? TARN_LAYER_FLOOR : TARN_LAYER_BARRIER;
  return tarn_contents_read(contents, place, problem) &&
         tarn_assets_add_file(assets, tarn_buffer_bytes(&contents->payload), layer, 0, 0, problem);
}

static bool add_to_timeline(recording_contents *contents, const chunk_place *place, tarn_problem *problem) {
  tarn_recording_info *info = &contents->info;
  bool keyframe = place->header.type == CHUNK_KEYFRAME;
  uint64_t tick = place->header.tick;
  bool in_order = keyframe ? tick >= info->last_tick : contents->count && tick > info->last_tick;
  if (!in_order || tick > INT64_MAX) return fail_damaged(place->offset - CHUNK_HEADER_SIZE, problem);
  tarn_buffer_append(&contents->places, place, sizeof *place);
  if (contents->places.failed) return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  contents->timeline = (const chunk_place *)contents->places.data;
  if (!contents->count++) info->first_tick = tick;
  info->last_tick = tick;
  info->seek_points += keyframe;
  return true;
}

static bool take_chunk(recording_contents *contents, const chunk_place *place, tarn_assets *assets,
                       tarn_problem *problem) {
  switch (place->header.type) {
  case CHUNK_TITLE:
    return read_title(contents, place, problem);
  case CHUNK_FLOOR:
  case CHUNK_BARRIER:
    return !assets || read_image(contents, place, assets, problem);
  case CHUNK_KEYFRAME:
  case CHUNK_TICKS:
    return add_to_timeline(contents, place, problem);
  case CHUNK_END:
    contents->info.cut = false;
    return true;
  }
  return true;
}

/* A power cut can leave a last chunk whose header reached the disk, and whose payload did not. */
static void drop_torn_chunk(recording_contents *contents) {
  const chunk_place *last = &contents->timeline[contents->count - 1];
  tarn_problem ignored;
  if (contents->count == 1 || tarn_contents_read(contents, last, &ignored)) return;
  contents->info.seek_points -= last->header.type == CHUNK_KEYFRAME;
  contents->info.last_tick = last[-1].header.tick;
  contents->count--;
}

static bool ends_with_end_chunk(const recording_contents *contents) {
  uint8_t bytes[CHUNK_HEADER_SIZE];
  chunk_header header;
  return read_at(contents->file, contents->info.size - sizeof bytes, bytes, sizeof bytes) &&
         tarn_chunk_read_header(bytes, &header) && header.type == CHUNK_END;
}

static bool walk_chunks(recording_contents *contents, tarn_assets *assets, tarn_problem *problem) {
  uint8_t bytes[CHUNK_HEADER_SIZE];
  uint64_t offset = RECORDING_SIGNATURE_SIZE;
  contents->info.cut = true;
  while (contents->info.cut && read_at(contents->file, offset, bytes, sizeof bytes)) {
    chunk_place place = {.offset = offset + sizeof bytes};
    if (!tarn_chunk_read_header(bytes, &place.header)) {
      if (ends_with_end_chunk(contents)) return fail_damaged(offset, problem);
      break;
    }
    offset = place.offset + place.header.size;
    if (offset > contents->info.size) break;
    if (!take_chunk(contents, &place, assets, problem)) return false;
  }
  if (ferror(contents->file)) return tarn_fail(problem, "%s", strerror(errno));
  if (!contents->count) return tarn_fail(problem, "the recording ends before its first frame");
  if (contents->info.cut) drop_torn_chunk(contents);
  return true;
}

static bool check_signature(FILE *file, tarn_problem *problem) {
  uint8_t bytes[RECORDING_SIGNATURE_SIZE - RECORDING_MAGIC_SIZE];
  if (!has_magic(file) || !read_at(file, RECORDING_MAGIC_SIZE, bytes, sizeof bytes))
    return tarn_fail(problem, "this is not a Tarn recording");
  wire_reader in = {.rest = {bytes, sizeof bytes}};
  uint64_t version = tarn_wire_get_fixed(&in, sizeof bytes);
  return version == RECORDING_VERSION ||
         tarn_fail(problem,
                   "the recording is in format %" PRIu64 ", and this version of Tarn reads format %d",
                   version, RECORDING_VERSION);
}

bool tarn_contents_open(recording_contents *contents, const char *path, tarn_assets *assets,
                        tarn_problem *problem) {
  struct stat status;
  if (stat(path, &status)) return tarn_fail(problem, "%s", strerror(errno));
  if (!S_ISREG(status.st_mode)) return tarn_fail(problem, "a recording must be a regular file");
  contents->file = fopen(path, "rbe");
  if (!contents->file) return tarn_fail(problem, "%s", strerror(errno));
  contents->info.size = status.st_size;
  return check_signature(contents->file, problem) && walk_chunks(contents, assets, problem);
}

void tarn_contents_close(recording_contents *contents) {
  if (contents->file) fclose(contents->file);
  tarn_buffer_free(&contents->places);
  tarn_buffer_free(&contents->payload);
}
