#include <tarn/compute.h>

void tarn_jobs_run(const tarn_jobs *jobs, tarn_task *task, void *argument, int count) {
  if (jobs->run && count > 1) {
    jobs->run(jobs->context, task, argument, count);
    return;
  }
  for (int index = 0; index < count; index++) task(argument, index);
}
