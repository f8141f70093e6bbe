#include "common.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum { MOST_THREADS = 1024 };

static atomic_bool signalled;

void require(bool succeeded, const tarn_problem *problem) {
  if (!succeeded) exit_failure("%s", problem->text);
}

void require_ok(tarn_status status) {
  if (status) exit_failure("%s", tarn_status_message(status));
}

void *require_memory(void *memory) {
  if (!memory) exit_failure("%s", tarn_status_message(TARN_ERROR_MEMORY));
  return memory;
}

void warn_user(const char *format, ...) {
  char text[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  fprintf(stderr, "%s: %s\n", program_invocation_name, text);
}

option_spec kernel_option(tarn_kernel *kernel) {
  return (option_spec){"kernel", "K", "Use this kernel, from `tarn kernels' (default: the fastest)",
                       .kernel = kernel};
}

option_spec threads_option(workers *crew) {
  return (option_spec){"threads", "T", "Use up to T threads (default, or 0: one for each usable CPU)",
                       .integer = &crew->threads, .most = MOST_THREADS};
}

void workers_start(workers *crew) {
  if (crew->threads == 1) return;
  require_ok(tarn_pool_create((int)crew->threads, &crew->pool));
  crew->compute.jobs = tarn_pool_jobs(crew->pool);
}

void workers_stop(workers *crew) {
  if (crew->pool) tarn_pool_destroy(crew->pool);
  crew->pool = nullptr;
}

pthread_t start_thread(void *(*run)(void *), void *argument) {
  pthread_t thread;
  if (pthread_create(&thread, nullptr, run, argument))
    exit_failure("%s", tarn_status_message(TARN_ERROR_THREAD));
  return thread;
}

double monotonic_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void sleep_until(double seconds) {
  struct timespec due = {.tv_sec = (time_t)seconds};
  due.tv_nsec = (long)((seconds - (double)due.tv_sec) * 1e9);
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, nullptr);
}

static void on_signal([[maybe_unused]] int number) {
  signalled = true;
}

void catch_interrupts(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    struct sigaction before;
    sigaction(numbers[i], nullptr, &before);
    bool under_nohup = numbers[i] == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(numbers[i], &action, nullptr);
  }
}

bool interrupted(void) {
  return signalled;
}
