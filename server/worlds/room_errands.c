/* A room's slow work: uploads, exports and thumbnails. */
#include <stdlib.h>
#include <string.h>
#include <tarn/scene.h>

#include "json_text.h"
#include "room_state.h"

/* Each holds a file or a copy of the world. */
enum { MOST_ERRANDS = 8 };
enum { THUMBNAIL_WIDTH = 480, THUMBNAIL_HEIGHT = 270 };
static constexpr nanoseconds THUMBNAIL_AGE = 3 * SECOND;

typedef struct errand errand;
/* Fills `result`, or says why it cannot. */
typedef bool errand_work(errand *errand, tarn_buffer *result, tarn_problem *problem);

struct errand {
  job job;
  errand_work *work;
  room *room;
  answer reply;
  tarn_world *copy;
  blob *file; /* of an upload, with the next two */
  char file_name[ROOM_NAME_SIZE];
  tarn_layer layer;
};

static void errand_free(errand *errand) {
  tarn_world_destroy(errand->copy);
  blob_release(errand->file);
  atomic_fetch_sub(&errand->room->errands, 1);
  room_release(errand->room);
  free(errand);
}

static void run_errand(job *job) {
  errand *errand = (struct errand *)job;
  tarn_buffer result = {};
  outcome failure = {.verdict = errand->file ? VERDICT_INVALID : VERDICT_UNAVAILABLE};
  if (errand->work(errand, &result, &failure.problem))
    answer_body(errand->reply, blob_take(&result));
  else
    answer_with(errand->reply, &failure);
  tarn_buffer_free(&result);
  errand_free(errand);
}

/* nullptr once the request has been refused. */
static errand *errand_create(room *room, errand_work *work, answer reply) {
  bool allowed = atomic_fetch_add(&room->errands, 1) < MOST_ERRANDS;
  errand *errand = allowed ? malloc(sizeof *errand) : nullptr;
  if (errand) {
    *errand = (struct errand){.job.run = run_errand, .work = work, .room = room_hold(room), .reply = reply};
    return errand;
  }
  atomic_fetch_sub(&room->errands, 1);
  answer_refuse(reply, VERDICT_TOO_MANY, "this world has %d uploads and exports under way; try again shortly",
                MOST_ERRANDS);
  return nullptr;
}

static void hand_over(errand *errand) {
  if (workers_add(errand->room->services->chores, &errand->job)) return;
  answer_refuse(errand->reply, VERDICT_UNAVAILABLE, "the server is busy; try again shortly");
  errand_free(errand);
}

static job *next_awaiting_copy(room *room) {
  pthread_mutex_lock(&room->lock);
  job *next = STAILQ_FIRST(&room->awaiting_copy);
  if (next) STAILQ_REMOVE_HEAD(&room->awaiting_copy, link);
  pthread_mutex_unlock(&room->lock);
  return next;
}

void room_start_errands(room *room, const tarn_world *world) {
  for (errand *next; (next = (errand *)next_awaiting_copy(room));) {
    if (world && tarn_world_copy(world, &next->copy) == TARN_OK) {
      hand_over(next);
      continue;
    }
    (world ? answer_no_memory : answer_closed)(next->reply);
    errand_free(next);
  }
}

static void work_on_copy(room *room, errand_work *work, answer reply) {
  errand *errand = errand_create(room, work, reply);
  if (!errand) return;
  pthread_mutex_lock(&room->lock);
  bool closed = room->closed;
  if (!closed) STAILQ_INSERT_TAIL(&room->awaiting_copy, &errand->job, link);
  pthread_mutex_unlock(&room->lock);
  sleeper_poke(&room->thread);
  if (!closed) return;
  answer_closed(reply);
  errand_free(errand);
}

static bool write_scene(errand *errand, tarn_buffer *result, tarn_problem *problem) {
  room *room = errand->room;
  json_t *scene = tarn_scene_export(errand->copy, room->facts.title, gallery_enter(room->gallery), problem);
  gallery_leave(room->gallery);
  if (!scene) return false;
  json_append(scene, JSON_INDENT(2) | JSON_REAL_PRECISION(15), result);
  tarn_buffer_append(result, "\n", 1);
  json_decref(scene);
  return true;
}

void room_export_scene(room *room, answer reply) {
  if (room->source->fetch)
    room->source->fetch(room->source, "scene", reply);
  else
    work_on_copy(room, write_scene, reply);
}

static bool write_thumbnail(errand *errand, tarn_buffer *result, tarn_problem *problem) {
  gallery *gallery = errand->room->gallery;
  tarn_camera *camera = tarn_camera_create(gallery_enter(gallery), nullptr);
  tarn_image picture, small = {};
  bool written = (camera || tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY))) &&
                 tarn_camera_draw(camera, errand->copy, &picture, problem) &&
                 tarn_image_scale(&picture, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, &small, problem) &&
                 tarn_image_encode_png(&small, result, problem);
  free(small.pixels);
  tarn_camera_destroy(camera);
  gallery_leave(gallery);
  return written;
}

void room_thumbnail(room *room, answer reply) {
  if (!memo_ask(&room->thumbnail, services_now(room->services), THUMBNAIL_AGE, reply)) return;
  if (room->source->fetch)
    room->source->fetch(room->source, "thumbnail", memo_filler(&room->thumbnail));
  else
    work_on_copy(room, write_thumbnail, memo_filler(&room->thumbnail));
}

static bool take_upload(errand *errand, tarn_buffer *result, tarn_problem *problem) {
  const room *room = errand->room;
  char name[TARN_IMAGE_NAME_SIZE];
  if (!gallery_add(room->gallery, errand->file->bytes, errand->layer, room->facts.width, room->facts.height,
                   name, problem))
    return tarn_fail_within(problem, "%s", errand->file_name);
  tarn_buffer_append(result, name, strlen(name));
  return true;
}

void room_upload_image(room *room, blob *file, const char *file_name, tarn_layer layer, role sender,
                       answer reply) {
  if (sender < ROLE_PLAY) {
    answer_refuse(reply, VERDICT_FORBIDDEN, "you are watching only; uploads need the play or admin token");
  } else if (room->facts.kind != TARN_WORLD_POND) {
    answer_refuse(reply, VERDICT_INVALID, "only a pond takes images");
  } else if (room->source->upload) {
    room->source->upload(room->source, file, file_name, layer, sender, reply);
  } else if (sender < ROLE_ADMIN && !atomic_load(&room->players_may_edit)) {
    answer_locked(reply);
  } else {
    errand *errand = errand_create(room, take_upload, reply);
    if (!errand) return;
    errand->file = blob_hold(file);
    errand->layer = layer;
    snprintf(errand->file_name, sizeof errand->file_name, "%s",
             file_name && *file_name ? file_name : "image");
    hand_over(errand);
  }
}
