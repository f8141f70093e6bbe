/* Reads a server's side of a websocket, and keeps only the first bytes of each message.
 * libwebsockets' client parses and copies byte by byte, which would make the load generator
 * slower than the server that it measures. */
#ifndef TARN_CLI_SKIMMER_H
#define TARN_CLI_SKIMMER_H

#include <tarn/bytes.h>

enum { SKIMMER_HEAD_SIZE = 32, SKIMMER_CONTROL_SIZE = 125, SKIMMER_FRAME_HEADER_MAX = 10 };

typedef enum skimmed_type {
  SKIMMED_NOTHING,
  SKIMMED_TEXT = 1, /* these four are the protocol's opcodes */
  SKIMMED_BINARY = 2,
  SKIMMED_CLOSE = 8,
  SKIMMED_PING = 9,
  SKIMMED_RESPONSE = 16 /* to the upgrade request; it comes first */
} skimmed_type;

typedef struct skimmed {
  skimmed_type type;
  tarn_bytes head; /* all of the message, if it came in one piece */
  uint64_t size;
} skimmed;

/* Start from zeros. */
typedef struct skimmer {
  uint32_t last_four; /* bytes of the HTTP response, which ends with an empty line */
  bool upgraded, in_payload;
  uint8_t header_size, opcode, control_size;
  uint8_t header[SKIMMER_FRAME_HEADER_MAX];
  uint64_t remaining; /* of this frame's payload */
  uint64_t message_size;
  uint8_t head[SKIMMER_HEAD_SIZE], control[SKIMMER_CONTROL_SIZE];
} skimmer;

/* Takes bytes off the front of `in`, up to the end of one message. Call it until `in` is empty. */
skimmed skimmer_read(skimmer *self, tarn_bytes *in);

#endif
