#include <inttypes.h>
#include <stdlib.h>

#include "feed.h"
#include "film.h"
#include "output.h"
#include "progress.h"
#include "subcommands.h"

enum { PNG_FRAMES_PER_SECOND = 30 }; /* each is megabytes, and slow to compress */

/* Frame k, from 1, shows the world after k / fps seconds. */
static uint64_t tick_of_frame(const feed *source, uint64_t frame, int fps) {
  return source->first_tick + frame * TARN_TICKS_PER_SECOND / fps;
}

/* Frames whose ticks were missed are left out, so a break is a cut and not a long freeze. */
static uint64_t first_frame_after(const feed *source, uint64_t tick, int fps) {
  return ((tick - source->first_tick + 1) * fps + TARN_TICKS_PER_SECOND - 1) / TARN_TICKS_PER_SECOND;
}

static void shoot(feed *source, int fps, film *reel) {
  tarn_camera *camera = require_memory(tarn_camera_create(source->assets, &source->crew.compute));
  progress meter = progress_start(source->first_tick, source->last_tick);
  uint64_t tick = source->first_tick, frames = 0;
  catch_interrupts();
  while (feed_run_to(source, tick_of_frame(source, first_frame_after(source, tick, fps), fps))) {
    tarn_problem problem;
    tarn_image picture;
    require(tarn_camera_draw(camera, feed_world(source), &picture, &problem), &problem);
    reel->add(reel, &picture);
    frames++;
    tick = tarn_world_tick(feed_world(source));
    progress_update(&meter, tick);
  }
  progress_erase(&meter);
  if (!frames) exit_failure("the source ended before the first frame");
  reel->finish(reel);
  tarn_camera_destroy(camera);

  char outcome[64];
  snprintf(outcome, sizeof outcome, "wrote %" PRIu64 " frame%s", frames, frames == 1 ? "" : "s");
  progress_finish(&meter, tick, outcome);
}

int run_render(int argc, char **argv) {
  feed_options stretch = feed_default_options();
  const char *directory = nullptr, *video = nullptr;
  int64_t fps = 0;
  const option_spec options[] = {{"png", "DIR", "Write DIR/000001.png and so on", .text = &directory},
                                 {"y4m", "F", "Write Y4M video to F (default: - for stdout)", .text = &video},
                                 {"fps", "R",
                                  "Draw R frames for each second of water (default: 60, or 30 with --png)",
                                  .integer = &fps, .least = 1, .most = TARN_TICKS_PER_SECOND},

                                 FEED_OPTION_SPECS(&stretch),
                                 {}};
  program_spec program = {.name = "tarn render",
                          .operand_names = "SOURCE",
                          .summary = "Turn water into PNG frames or Y4M video.\v" FEED_HELP URL_HELP
                                     "\n\nExample:\n  tarn render pond.json | ffmpeg -i - pond.mp4",
                          .options = options,
                          .least_operands = 1,
                          .most_operands = 1};
  const char *name = options_parse(&program, argc, argv).items[0];
  if (directory && video) exit_wrong_call("give --png or --y4m, not both");
  if (!directory && !video) video = "-";
  if (!fps) fps = directory ? PNG_FRAMES_PER_SECOND : TARN_TICKS_PER_SECOND;
  output_check(video);
  if (directory) png_film_check(directory);

  feed source;
  feed_open(&source, name, &stretch);
  const tarn_jobs *jobs = &source.crew.compute.jobs;
  shoot(&source, (int)fps,
        directory ? png_film_create(directory, jobs) : y4m_film_create(video, (int)fps, jobs));
  return feed_close(&source) ? EXIT_SUCCESS : EXIT_FAILURE;
}
