/* Cuts steps into passes, and a pass into slices for threads.
 *
 * A slice cannot see past its edges, so it gives up a row at each of them with every step. The
 * wedges that this leaves between slices are stepped afterwards. No cell is stepped twice.
 *
 *     step 3   ========....========
 *     step 2   =========..=========      = slices     . a wedge
 *     step 1   ====================
 *              -------- y -------->
 */
#include "pond/pass.h"

enum {
  MOST_SLICES = 512,
  /* Spare slices let the others make up for a thread that is late or slow. */
  MOST_SLICES_PER_THREAD = 4,
  /* Less work than this does not repay a thread, or the wedge and cold cache of a spare slice. */
  LEAST_UPDATES_PER_THREAD = 100000,
  LEAST_CELLS_PER_SPARE_SLICE = 100000
};

typedef struct sliced_pass {
  pond_pass pass;
  int slices, slices_per_thread;
  int edges[MOST_SLICES + 1]; /* each is the upper row of a pair in the first step */
} sliced_pass;

static void step_slice(void *argument, int slice) {
  const sliced_pass *cut = argument;
  /* Single steps go down and up by turns, and so begin on the rows that are still in the cache. */
  if (cut->pass.steps == 1 && cut->pass.pond->now_plane == 1) {
    tarn_pass_sweep_up(&cut->pass, (tarn_span){cut->edges[slice], cut->edges[slice + 1]});
    return;
  }
  pass_shape shape = {.rows = {cut->edges[slice], cut->edges[slice + 1]},
                      .top_slope = slice == 0 ? -1 : 1,
                      .bottom_slope = slice == cut->slices - 1 ? 1 : -1};
  tarn_pass_sweep(&cut->pass, shape);
}

static void step_wedge(void *argument, int wedge) {
  const sliced_pass *cut = argument;
  int edge = cut->edges[wedge + 1];
  tarn_pass_sweep(&cut->pass, (pass_shape){.rows = {edge, edge}, .top_slope = -1, .bottom_slope = 1});
}

static int threads_worth_using(const tarn_pond *pond, int64_t updates) {
  /* While a lone drop spreads over untouched pages, each fault would interrupt every other thread. */
  if (pond->grid.awaiting_huge_pages) return 1;
  int threads = pond->jobs.run ? smaller(pond->jobs.threads, MOST_SLICES / MOST_SLICES_PER_THREAD) : 1;
  return larger(smaller(threads, (int)(updates / LEAST_UPDATES_PER_THREAD)), 1);
}

/* How many threads' shares of the work lie above a slice. A share's slices halve in size, so that a fast
 * thread can take over small ones at the end. */
static double shares_above(const sliced_pass *cut, int slice) {
  int thread = slice / cut->slices_per_thread, within = slice % cut->slices_per_thread;
  return thread + 1 - 1.0 / (1 << within);
}

/* Cuts the awake bands into slices, each tall enough for the wedges at its edges. */
static void cut_slices(sliced_pass *cut) {
  const pond_pass *pass = &cut->pass;
  const pond_activity *activity = &pass->pond->activity;
  int64_t cells = (int64_t)activity->awake_tiles * RIPPLE_COLUMN * BAND_ROWS;
  int threads = threads_worth_using(pass->pond, cells * pass->steps);
  /* In a short pass, moving a slice between cores' caches costs more than its steps. Its owner is then
   * late in the next pass too, so it moves again and again. */
  int affordable = threads > 1 && pass->in_cache ? (int)(cells / threads / LEAST_CELLS_PER_SPARE_SLICE) : 1;
  cut->slices_per_thread = larger(smaller(affordable, MOST_SLICES_PER_THREAD), 1);
  int wanted = threads * cut->slices_per_thread, least_bands = divide_up(2 * pass->steps, BAND_ROWS);

  tarn_span bands = activity->awake_bands;
  cut->edges[0] = tarn_pass_band_top(pass, bands.begin);
  cut->slices = 1;
  double tiles_above = 0, tiles_per_thread = (double)activity->awake_tiles / threads;
  for (int band = bands.begin, start = band; cut->slices < wanted && band + least_bands <= bands.end;
       band++) {
    if (band - start >= least_bands && tiles_above >= tiles_per_thread * shares_above(cut, cut->slices)) {
      cut->edges[cut->slices++] = tarn_pass_band_top(pass, band);
      start = band;
    }
    tiles_above += activity->awake_in_band[band];
  }
  cut->edges[cut->slices] = tarn_pass_band_top(pass, bands.end);
}

void tarn_pond_take_backlog(tarn_pond *pond) {
  int steps = pond->backlog.steps;
  tarn_activity_prepare(&pond->activity, &pond->grid, steps);
  tarn_backlog_prepare(&pond->backlog, &pond->activity);
  pond_ready_pages(pond, &pond->activity);
  sliced_pass cut;
  tarn_pass_plan(&cut.pass, pond, steps);
  cut_slices(&cut);
  tarn_jobs_run(&pond->jobs, step_slice, &cut, cut.slices);
  if (steps > 1) tarn_jobs_run(&pond->jobs, step_wedge, &cut, cut.slices - 1);
  pond->now_plane ^= steps & 1;
  pond->steps_taken += steps;
  tarn_backlog_finish(&pond->backlog, &pond->grid, pond->now_plane);
}

void tarn_pond_step(tarn_pond *pond, uint64_t steps) {
  while (steps > 0 && !tarn_pond_is_still(pond)) {
    int room = BACKLOG_MOST_STEPS - pond->backlog.steps, more = steps < (uint64_t)room ? (int)steps : room;
    pond->backlog.steps += more;
    steps -= more;
    if (more == room || pond->open_batches == 0) tarn_pond_take_backlog(pond);
  }
  pond->steps_taken += steps;
}

void tarn_pond_begin_batch(tarn_pond *pond) {
  pond->open_batches++;
}

void tarn_pond_end_batch(tarn_pond *pond) {
  if (--pond->open_batches == 0) pond_catch_up(pond);
}
