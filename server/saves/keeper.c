#include "keeper.h"

#include <stdlib.h>
#include <string.h>

#include "world_files.h"
#include "worlds/log.h"
#include "worlds/room_state.h"

enum { LEASE_TICKS = 60 * TARN_TICKS_PER_SECOND, MOST_HELD = 16384 };
static constexpr nanoseconds RETRY_INTERVAL = 250 * MILLISECOND;

typedef struct held_answer {
  answer reply;
  uint64_t tick;
  bool is_edit;
} held_answer;

/* The saver's from workers_add() until it sets `done`. */
typedef struct writing {
  job job;
  keeper *keeper;
  tarn_buffer file, answers;
  tarn_image_hash images[2];
  uint64_t lease;
  bool succeeded;
  tarn_problem problem;
} writing;

struct keeper {
  room *room;
  tarn_authority *authority;
  uint64_t meaning;
  world_files files;

  bool has_save; /* until somebody sends a command, a scene is its own save */
  bool dirty, busy, failing;
  uint64_t lease;
  size_t script_done;
  tarn_buffer held; /* of held_answer, for the next write */
  tarn_problem failure;
  nanoseconds retry_at;
  uint64_t saves, saves_failed;

  writing writing;
  pthread_mutex_t lock; /* guards `done` */
  pthread_cond_t finished;
  bool done;
};

keeper *keeper_create(room *room, const tarn_scene *scene, save *save) {
  keeper *keeper = malloc(sizeof *keeper);
  if (!keeper) return nullptr;
  *keeper = (struct keeper){.room = room,
                            .authority = scene->authority,
                            .meaning = scene->meaning,
                            .files = {.save = save, .gallery = room->gallery, .facts = &room->facts}};
  pthread_mutex_init(&keeper->lock, nullptr);
  pthread_cond_init(&keeper->finished, nullptr);
  return keeper;
}

bool keeper_resume(keeper *keeper, tarn_problem *problem) {
  if (!keeper->files.save) return true;
  bool resumed = false;
  if (!world_files_resume(&keeper->files, keeper->authority, keeper->meaning, &resumed, problem))
    return false;
  keeper->has_save = resumed || save_is_made(keeper->files.save);
  keeper->script_done = tarn_authority_script_done(keeper->authority);
  return true;
}

void keeper_destroy(keeper *keeper) {
  tarn_buffer_free(&keeper->held);
  pthread_cond_destroy(&keeper->finished);
  pthread_mutex_destroy(&keeper->lock);
  free(keeper);
}

/* The system's own words, without the path: that is for the log, and not for a stranger. */
static const char *cause_of(const tarn_problem *problem) {
  const char *colon = strrchr(problem->text, ':');
  return colon ? colon + strlen(": ") : problem->text;
}

static void give_answer(held_answer held, const tarn_problem *failure) {
  if (failure && held.is_edit)
    answer_refuse(held.reply, VERDICT_UNAVAILABLE,
                  "the edit was applied at tick %llu, but is not saved yet and a crash would lose it: %s",
                  (unsigned long long)held.tick, cause_of(failure));
  else
    answer_with(held.reply, &(outcome){.verdict = VERDICT_OK, .tick = held.tick});
}

static void give_answers(tarn_buffer *answers, const tarn_problem *failure) {
  const held_answer *each = (const held_answer *)answers->data;
  for (size_t i = 0; i < answers->size / sizeof *each; i++) give_answer(each[i], failure);
  tarn_buffer_free(answers);
}

static void write_save(job *job) {
  writing *writing = (struct writing *)job;
  keeper *keeper = writing->keeper;
  writing->succeeded = writing->file.failed
                           ? tarn_fail(&writing->problem, "out of memory")
                           : world_files_write(&keeper->files, tarn_buffer_bytes(&writing->file),
                                               writing->images, &writing->problem);
  tarn_buffer_free(&writing->file);
  give_answers(&writing->answers, writing->succeeded ? nullptr : &writing->problem);
  pthread_mutex_lock(&keeper->lock);
  keeper->done = true;
  pthread_cond_signal(&keeper->finished);
  sleeper_poke(&keeper->room->thread);
  pthread_mutex_unlock(&keeper->lock);
}

static void prepare_write(keeper *keeper, uint64_t lease_ticks) {
  tarn_world *world = tarn_authority_world(keeper->authority);
  const tarn_settings *settings = tarn_world_settings(world);
  saved_world saved = {.meaning = keeper->meaning,
                       .tick = tarn_world_tick(world) + lease_ticks,
                       .script_tick = tarn_authority_script_tick(keeper->authority)};
  writing *writing = &keeper->writing;
  *writing =
      (struct writing){.job.run = write_save, .keeper = keeper, .answers = keeper->held, .lease = saved.tick};
  if (settings) memcpy(writing->images, settings->images, sizeof writing->images);
  writing->file.failed = tarn_world_setup(world, &saved.setup) != TARN_OK;
  saved_world_write(&saved, &writing->file);
  keeper->held = (tarn_buffer){};
  keeper->script_done = tarn_authority_script_done(keeper->authority);
  keeper->dirty = false;
  keeper->busy = true;
}

static void collect_write(keeper *keeper, bool wait) {
  if (!keeper->busy) return;
  pthread_mutex_lock(&keeper->lock);
  while (wait && !keeper->done) pthread_cond_wait(&keeper->finished, &keeper->lock);
  keeper->busy = !keeper->done;
  keeper->done = false;
  pthread_mutex_unlock(&keeper->lock);
  if (keeper->busy) return;

  const writing *writing = &keeper->writing;
  const char *name = keeper->room->facts.name;
  if (writing->succeeded) {
    if (keeper->failing) log_line("%s: saved; edits are taken again", name);
    keeper->lease = writing->lease;
    keeper->saves++;
  } else {
    if (!keeper->failing)
      log_line("%s: edits are refused until it can be saved: %s", name, writing->problem.text);
    keeper->failure = writing->problem;
    keeper->retry_at = services_now(keeper->room->services) + RETRY_INTERVAL;
    keeper->dirty = true;
    keeper->saves_failed++;
  }
  keeper->failing = !writing->succeeded;
}

bool keeper_accepts_edits(keeper *keeper, tarn_problem *problem) {
  collect_write(keeper, false);
  if (keeper->failing)
    return tarn_fail(problem, "the edit was not made, because the server cannot save it: %s",
                     cause_of(&keeper->failure));
  return keeper->held.size < MOST_HELD * sizeof(held_answer) ||
         tarn_fail(problem, "the edit was not made, because the server's disk is too slow");
}

void keeper_acknowledge(keeper *keeper, answer reply, uint64_t tick, bool is_edit) {
  held_answer held = {reply, tick, is_edit};
  if (!keeper->files.save) {
    give_answer(held, nullptr);
    return;
  }
  keeper->has_save = true;
  /* A lease is renewed well before its end, so that a steady player never waits for the disk. */
  keeper->dirty |= is_edit || (!keeper->busy && tick + LEASE_TICKS / 2 >= keeper->lease);
  /* Waves go on when the disk does not. */
  bool disk_stuck = keeper->failing || keeper->held.size >= MOST_HELD * sizeof held;
  if (!is_edit && (tick < keeper->lease || disk_stuck)) {
    give_answer(held, nullptr);
    return;
  }
  keeper->dirty = true;
  tarn_buffer_append(&keeper->held, &held, sizeof held);
  if (keeper->held.failed) give_answer(held, &(tarn_problem){"out of memory"});
  keeper->held.failed = false;
}

nanoseconds keeper_run(keeper *keeper, nanoseconds now) {
  collect_write(keeper, false);
  keeper->dirty |= keeper->has_save && keeper->script_done != tarn_authority_script_done(keeper->authority);
  if (keeper->busy || !keeper->dirty) return NEVER;
  if (keeper->failing && now < keeper->retry_at) return keeper->retry_at;
  prepare_write(keeper, LEASE_TICKS);
  if (!workers_add(keeper->room->services->savers, &keeper->writing.job)) write_save(&keeper->writing.job);
  return NEVER;
}

void keeper_close(keeper *keeper, bool erase) {
  collect_write(keeper, true);
  if (keeper->has_save && !erase) {
    prepare_write(keeper, 0); /* after an orderly stop, ticks go on with no jump */
    write_save(&keeper->writing.job);
    collect_write(keeper, true);
  }
  give_answers(&keeper->held, nullptr);
  if (keeper->files.save && erase) save_erase(keeper->files.save);
  save_close(keeper->files.save);
}

void keeper_report(const keeper *keeper, room_status *status) {
  status->save_failing = keeper->failing;
  status->saves = keeper->saves;
  status->saves_failed = keeper->saves_failed;
}
