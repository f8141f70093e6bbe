#include <tarn/deflate.h>

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

typedef struct compressor {
  struct isal_zstream stream;
  uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
} compressor;

tarn_status tarn_deflate(tarn_bytes plain, tarn_buffer *out) {
  if (plain.size > INT32_MAX) return TARN_ERROR_TOO_LARGE;
  size_t room = plain.size + plain.size / 1024 + 1024; /* enough for stored blocks */
  uint8_t *into = tarn_buffer_extend(out, room);
  compressor *state = into ? malloc(sizeof *state) : nullptr;
  if (!state) return TARN_ERROR_MEMORY;
  struct isal_zstream *stream = &state->stream;
  isal_deflate_stateless_init(stream);
  stream->level = 1;
  /* Residuals are noise and runs. Distant matches in noise cost more time and bits than they save. */
  stream->hist_bits = 1;
  stream->level_buf = state->level_buffer;
  stream->level_buf_size = sizeof state->level_buffer;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = (uint8_t *)plain.data;
  stream->avail_in = (uint32_t)plain.size;
  stream->next_out = into;
  stream->avail_out = (uint32_t)room;
  int result = isal_deflate_stateless(stream);
  out->size -= stream->avail_out;
  free(state);
  return result == COMP_OK ? TARN_OK : TARN_ERROR_TOO_LARGE;
}

tarn_status tarn_inflate(tarn_bytes deflated, uint8_t *into, size_t size) {
  if (deflated.size > INT32_MAX || size > INT32_MAX) return TARN_ERROR_TOO_LARGE;
  struct inflate_state *state = malloc(sizeof *state);
  if (!state) return TARN_ERROR_MEMORY;
  isal_inflate_init(state);
  state->crc_flag = ISAL_ZLIB;
  state->next_in = (uint8_t *)deflated.data;
  state->avail_in = (uint32_t)deflated.size;
  state->next_out = into;
  state->avail_out = (uint32_t)size;
  bool whole = isal_inflate_stateless(state) == ISAL_DECOMP_OK && state->avail_out == 0;
  free(state);
  return whole ? TARN_OK : TARN_ERROR_DAMAGED;
}
