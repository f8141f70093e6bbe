/* A room is a named world as the server offers it: ruled here, played from a recording, or followed
 * from an origin. Every call is quick, and safe from any thread that holds the room. */
#ifndef TARN_WORLDS_ROOM_H
#define TARN_WORLDS_ROOM_H

#include <jansson.h>
#include <tarn/command.h>

#include "clock.h"
#include "outcome.h"

enum { ROOM_NAME_SIZE = 256, ROOM_TITLE_SIZE = 256 };

typedef enum role { ROLE_NONE, ROLE_WATCH, ROLE_PLAY, ROLE_ADMIN } role;

typedef struct room room;

room *room_hold(room *room);
/* Accepts nullptr. */
void room_release(room *room);

/* Fixed for the room's life. */
typedef struct room_facts {
  char name[ROOM_NAME_SIZE], title[ROOM_TITLE_SIZE]; /* valid UTF-8 with no control characters */
  tarn_world_kind kind;
  int width, height; /* 0 for bottles */
} room_facts;

const room_facts *room_facts_of(const room *room);

typedef struct room_status {
  uint64_t tick;
  double tick_zero_ms; /* tick n is due at this Unix time + (n + 1) * 1000 / 60 */
  int viewers;         /* open cursors */
  double lag_seconds;  /* how late the last tick was */
  bool save_failing;
  /* Totals, for the metrics. */
  uint64_t ticks_run;
  double tick_seconds;    /* spent on those ticks */
  double slipped_seconds; /* given up because the world is too heavy for real time */
  uint64_t commands, commands_refused;
  uint64_t keyframes, snapshots; /* encoded */
  uint64_t fallen_behind;        /* times that a viewer had to catch up by keyframe */
  uint64_t saves, saves_failed;
} room_status;

room_status room_status_of(room *room);

/* A command that has been read and checked. */
typedef struct order {
  tarn_buffer encoded;
  uint64_t cost; /* tarn_command_cost(), for the sender's budget */
} order;

/* On success, pass the order to room_submit() or free its buffer. */
bool room_read_order(room *room, json_t *command, order *order, tarn_problem *problem);
/* Takes the order's buffer. Orders are applied in the order of these calls. The role and the
 * world's lock are checked here, and an edit is answered only once it is safe on disk. */
void room_submit(room *room, order *order, role sender, answer reply);

/* Holds `file` while it needs it. Answers with the image's name: its hash in hex. */
void room_upload_image(room *room, blob *file, const char *file_name, tarn_layer layer, role sender,
                       answer reply);
/* Answers with the text of a scene file. */
void room_export_scene(room *room, answer reply);
/* Answers with a PNG, which may be a few seconds old. */
void room_thumbnail(room *room, answer reply);

#endif
