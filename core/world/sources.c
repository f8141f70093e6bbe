/* Rain and oscillators. Saves and recordings freeze these rules, which docs/scenes.md gives. */
#include <stdlib.h>

#include "world/shapes.h"
#include "world/state.h"

enum {
  WHOLE = TARN_TICKS_PER_SECOND * TARN_THOUSANDTHS, /* a cycle, or a drop, in what one tick adds */
  FADE_STEPS = 64,                                  /* a sudden start would leave a lasting swell */
  CELL = 256                                        /* positions between cells keep moving sources quiet */
};

/* Bhaskara's sine, which is within 0.002 and needs no table. */
static int64_t times_sine(int64_t amount, int64_t angle) {
  const int64_t half = WHOLE / 2, within = angle % half, arch = within * (half - within);
  return (angle < half ? amount : -amount) * 16 * arch / (5 * half * half - 4 * arch);
}

static int push_at(const tarn_oscillator *oscillator, uint64_t step) {
  uint64_t age = step - oscillator->first_step;
  int64_t faded = oscillator->strength * (int64_t)(age < FADE_STEPS ? age : FADE_STEPS) / FADE_STEPS;
  int64_t angle = (int64_t)(step % WHOLE) * oscillator->frequency + (oscillator->phase + 360) * WHOLE / 360;
  return (int)times_sine(faded, angle % WHOLE);
}

/* How far along `shift` the oscillator is, in parts of a cell. */
static int64_t moved(const tarn_oscillator *oscillator, int32_t shift, uint64_t step) {
  int64_t travel = oscillator->travel;
  if (!travel) return 0;
  int64_t there_and_back = (int64_t)((step - oscillator->first_step) % (uint64_t)(2 * travel));
  return floor_divide((int64_t)shift * CELL * (travel - llabs(there_and_back - travel)), travel);
}

tarn_point tarn_oscillator_position(const tarn_oscillator *oscillator, uint64_t step) {
  return (tarn_point){oscillator->from.x + (int32_t)(moved(oscillator, oscillator->shift.x, step) / CELL),
                      oscillator->from.y + (int32_t)(moved(oscillator, oscillator->shift.y, step) / CELL)};
}

/* How a position is shared among three cells in a line, in parts of CELL. */
typedef struct spread {
  int first_cell, weights[3];
} spread;

/* Linear weights have a kink at each cell, which a moving source would turn into noise. */
static spread spread_of(int64_t position, bool moving) {
  if (moving) position -= CELL / 2;
  int cell = (int)floor_divide(position, CELL), past = (int)(position & (CELL - 1));
  if (!moving) return (spread){cell, {CELL - past, past, 0}};
  int first = (CELL - past) * (CELL - past) / (2 * CELL), last = past * past / (2 * CELL);
  return (spread){cell, {first, CELL - first - last, last}};
}

static void push_between_cells(tarn_pond *pond, spread across, spread down, int amount) {
  for (int dy = 0; dy < 3; dy++) {
    for (int dx = 0; dx < 3 && down.weights[dy]; dx++) {
      int share = amount * across.weights[dx] * down.weights[dy] / (CELL * CELL);
      if (share) tarn_pond_push(pond, across.first_cell + dx, down.first_cell + dy, share);
    }
  }
}

static int64_t along_line(int64_t extent, int64_t point, int64_t last) {
  return extent ? floor_divide(extent * CELL * point, last) : 0;
}

static void oscillate(tarn_pond *pond, const tarn_oscillator *oscillator, uint64_t step) {
  int amount = push_at(oscillator, step);
  int64_t x = (int64_t)oscillator->from.x * CELL + moved(oscillator, oscillator->shift.x, step);
  int64_t y = (int64_t)oscillator->from.y * CELL + moved(oscillator, oscillator->shift.y, step);
  int64_t run = oscillator->end.x - oscillator->from.x, rise = oscillator->end.y - oscillator->from.y;
  /* A line is a point for each cell of its longer extent. Only those near the pond are visited. */
  bool level = llabs(run) >= llabs(rise);
  int64_t last = level ? llabs(run) : llabs(rise), start = (level ? x : y) / CELL;
  int64_t size = level ? tarn_pond_width(pond) : tarn_pond_height(pond);
  int64_t enters = (level ? run : rise) >= 0 ? -start - 2 : start - size - 2;
  for (int64_t point = enters > 0 ? enters : 0; point <= last && point <= enters + size + 4; point++)
    push_between_cells(pond, spread_of(x + along_line(run, point, last), oscillator->travel),
                       spread_of(y + along_line(rise, point, last), oscillator->travel), amount);
}

bool tarn_has_oscillators(const tarn_settings *settings) {
  for (int i = 0; i < TARN_OSCILLATORS_MAX; i++)
    if (settings->oscillators[i].present) return true;
  return false;
}

void tarn_pond_world_step(tarn_world *world, uint64_t steps) {
  if (!steps) return;
  if (!tarn_has_oscillators(&world->settings)) {
    tarn_pond_step(world->pond, steps);
    return;
  }
  for (; steps; steps--) {
    for (int i = 0; i < TARN_OSCILLATORS_MAX; i++) {
      const tarn_oscillator *oscillator = &world->settings.oscillators[i];
      if (oscillator->present) oscillate(world->pond, oscillator, tarn_pond_steps_taken(world->pond));
    }
    tarn_pond_step(world->pond, 1);
  }
}

/* SplitMix64. */
static uint64_t next_random(uint64_t *state) {
  uint64_t bits = *state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

static int random_below(uint64_t *state, int limit) {
  return (int)((next_random(state) >> 32) * (uint64_t)limit >> 32);
}

static void rain_drop(tarn_pond *pond, const tarn_rain *rain, uint64_t *random) {
  int x = random_below(random, tarn_pond_width(pond));
  int y = random_below(random, tarn_pond_height(pond));
  int sixteenths = 8 + random_below(random, 9);
  tarn_pond_drop(pond, x, y, (rain->radius * sixteenths + 15) / 16, rain->strength * sixteenths / 16);
}

void tarn_pond_world_advance(tarn_world *world, uint64_t ticks) {
  const tarn_rain *rain = &world->settings.rain;
  uint64_t steps_per_tick = (uint64_t)world->settings.steps_per_tick, done = 0;
  for (uint64_t tick = 0; rain->rate && tick < ticks; tick++) {
    uint64_t random = ((uint64_t)rain->seed << 32) + world->tick + tick;
    int drops = (rain->rate + random_below(&random, WHOLE)) / WHOLE;
    if (!drops) continue;
    tarn_pond_world_step(world, (tick - done) * steps_per_tick);
    done = tick;
    while (drops--) rain_drop(world->pond, rain, &random);
  }
  tarn_pond_world_step(world, (ticks - done) * steps_per_tick);
}
