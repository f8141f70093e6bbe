/* Plays a pond case on targets that have no JSON library, once for each kernel and thread count.
 * The arguments are numbers: width, height, ticks, and then seven for each command (see cases.js).
 * Each run prints a line with its kernel, its threads and its heights in hex. */
#include <stdio.h>
#include <stdlib.h>

#include <tarn/authority.h>

enum { HEAD_WORDS = 4, COMMAND_WORDS = 7 };

static void require(tarn_status status) {
  if (!status) return;
  fprintf(stderr, "%s\n", tarn_status_message(status));
  exit(1);
}

static int number(const char *text) {
  return (int)strtol(text, nullptr, 10);
}

static tarn_command command_of(char **words) {
  tarn_command command = tarn_command_make((tarn_op)number(words[0]));
  command.x = command.x0 = command.damping = number(words[1]);
  command.y = command.y0 = number(words[2]);
  command.x1 = number(words[3]);
  command.y1 = command.strength = number(words[4]);
  command.erase = number(words[5]);
  if (command.op == TARN_OP_DROP) command.radius = command.x1;
  if (command.op == TARN_OP_SET && command.y) command.steps_per_tick = command.y;
  return command;
}

static void print_heights(const tarn_pond *pond) {
  for (int y = 0; y < tarn_pond_height(pond); y++) {
    for (int x = 0; x < tarn_pond_width(pond); x++) {
      unsigned height = (uint16_t)tarn_pond_height_at(pond, x, y);
      printf("%02x%02x", height & 0xff, height >> 8);
    }
  }
  putchar('\n');
}

static void play(int argc, char **argv, const tarn_compute *compute) {
  tarn_world *world = nullptr;
  tarn_authority *authority = nullptr;
  require(tarn_world_create_pond(number(argv[1]), number(argv[2]), compute, &world));
  require(tarn_authority_create(world, &authority));
  for (int word = HEAD_WORDS; word + COMMAND_WORDS <= argc; word += COMMAND_WORDS) {
    tarn_command command = command_of(argv + word + 1);
    require(tarn_authority_schedule(authority, (uint64_t)number(argv[word]), &command));
  }
  require(tarn_authority_run(authority, (uint64_t)number(argv[3])));
  printf("%s %d ", tarn_kernel_name(compute->kernel), compute->jobs.threads);
  print_heights(tarn_world_pond(world));
  tarn_authority_destroy(authority);
}

int main(int argc, char **argv) {
  if (argc < HEAD_WORDS) return 2;
  for (tarn_kernel kernel = TARN_KERNEL_SCALAR; kernel < TARN_KERNEL_COUNT; kernel++) {
    if (!tarn_kernel_available(kernel)) continue;
    play(argc, argv, &(tarn_compute){.kernel = kernel, .jobs.threads = 1});
#ifndef __wasm__
    tarn_pool *pool = nullptr;
    require(tarn_pool_create(3, &pool));
    play(argc, argv, &(tarn_compute){kernel, tarn_pool_jobs(pool)});
    tarn_pool_destroy(pool);
#endif
  }
  return 0;
}
