#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "feed.h"
#include "output.h"
#include "progress.h"
#include "subcommands.h"

/* A live world's past cannot be recorded twice. */
static void refuse_to_replace(const char *path) {
  struct stat status;
  if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size)
    exit_failure("%s exists; --overwrite replaces it", path);
}

static void require_written(bool written, const char *path, const tarn_problem *problem) {
  if (!written) exit_failure("cannot write %s: %s", path, problem->text);
}

static void record_ticks(feed *source, tarn_recorder *recorder, const char *path) {
  progress meter = progress_start(source->first_tick, source->last_tick);
  uint64_t reached = source->first_tick;
  tarn_problem problem;
  tarn_bytes record;
  for (feed_change change; (change = feed_step(source, &record)) != FEED_END;) {
    tarn_world *world = feed_world(source);
    uint64_t tick = tarn_world_tick(world);
    if (change == FEED_JUMP && tick > reached) {
      progress_erase(&meter);
      warn_user("ticks %" PRIu64 " to %" PRIu64 " are missing", reached, tick - 1);
    }
    require_written(change == FEED_JUMP ? tarn_recorder_jump(recorder, world, &problem)
                                        : tarn_recorder_add_tick(recorder, record, world, &problem),
                    path, &problem);
    reached = tick;
    progress_update(&meter, tick);
  }
  require_written(tarn_recorder_finish(recorder, &problem), path, &problem);

  char outcome[96];
  snprintf(outcome, sizeof outcome, "recorded from tick %" PRIu64 " to %" PRIu64, source->first_tick,
           reached);
  progress_finish(&meter, reached, outcome);
}

static void record_to_file(feed *source, const char *path, uint64_t seek_interval) {
  tarn_problem problem;
  tarn_recorder_options options = {source->title, source->assets, seek_interval};
  catch_interrupts();
  output out = output_open(path);
  tarn_recorder *recorder = tarn_recorder_create(out.file, &options, feed_world(source), &problem);
  require_written(recorder, path, &problem);
  /* From here a crash leaves all up to the cut. Only a live world is worth an older file for that. */
  if (source->live.client || access(path, F_OK) != 0) output_publish(&out);
  record_ticks(source, recorder, path);
  tarn_recorder_destroy(recorder);
  output_close(&out);
}

int run_record(int argc, char **argv) {
  feed_options stretch = feed_default_options();
  double seek_seconds = 0;
  bool overwrite = false;
  const option_spec options[] = {
      {"seek-every", "S", "Put a seek point every S seconds (default: as often as 100 MB an hour allow)",
       .number = &seek_seconds, .least = 0.1, .most = 1e6},
      {"overwrite", nullptr, "Replace FILE if it exists", .flag = &overwrite},
      FEED_OPTION_SPECS(&stretch),
      {}};
  program_spec program = {.name = "tarn record",
                          .operand_names = "SOURCE FILE",
                          .summary =
                              "Save a world's stream, with its images, as a recording (FILE.tarnrec, or - "
                              "for stdout).\v" FEED_HELP URL_HELP,
                          .options = options,
                          .least_operands = 2,
                          .most_operands = 2};
  operand_list operands = options_parse(&program, argc, argv);
  const char *path = operands.items[1];
  if (!overwrite) refuse_to_replace(path);
  output_check(path);

  feed source;
  feed_open(&source, operands.items[0], &stretch);
  record_to_file(&source, path, llround(seek_seconds * TARN_TICKS_PER_SECOND));
  return feed_close(&source) ? EXIT_SUCCESS : EXIT_FAILURE;
}
