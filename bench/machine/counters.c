#include "machine/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

counter_set counters_open_events(uint32_t type, const uint64_t events[COUNTER_COUNT]) {
  counter_set opened = {};
  for (; opened.count < COUNTER_COUNT; opened.count++) {
    struct perf_event_attr event = {.type = type,
                                    .size = sizeof event,
                                    .config = events[opened.count],
                                    .inherit = 1,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1};
    int file = (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (file < 0) break;
    opened.files[opened.count] = file;
  }
  if (opened.count == 0)
    opened.absence = errno == EACCES || errno == EPERM
                         ? "perf_event is not allowed (kernel.perf_event_paranoid)"
                         : "perf_event offers none on this machine";
  return opened;
}

counter_set counters_open(void) {
  static const uint64_t events[COUNTER_COUNT] = {PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS,
                                                 PERF_COUNT_HW_CACHE_MISSES};
  return counters_open_events(PERF_TYPE_HARDWARE, events);
}

void counters_close(counter_set *counters) {
  while (counters->count) close(counters->files[--counters->count]);
}

void counters_accumulate(const counter_set *counters, int sign, counter_values *total) {
  for (int i = 0; i < counters->count; i++) {
    uint64_t count = 0;
    if (read(counters->files[i], &count, sizeof count) == sizeof count) total->of[i] += sign * (double)count;
  }
}
