/* Steps and draws a pond on this program's own threads, into part of its own larger screen. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include <tarn/tarn.h>

enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080, WIDTH = 1280, HEIGHT = 720, THREADS = 4 };

typedef struct batch {
  tarn_task *task;
  void *argument;
  int count;
  atomic_int next;
} batch;

static void *take_tasks(void *shared) {
  batch *work = shared;
  for (int index; (index = work->next++) < work->count;) work->task(work->argument, index);
  return nullptr;
}

/* A game would hand the tasks to its scheduler here, and wait for them. */
static void run_tasks(void *tasks_run, tarn_task *task, void *argument, int count) {
  batch work = {task, argument, count, 0};
  pthread_t helpers[THREADS - 1];
  int started = 0;
  while (started < THREADS - 1 && pthread_create(&helpers[started], nullptr, take_tasks, &work) == 0)
    started++;
  take_tasks(&work);
  while (started) pthread_join(helpers[--started], nullptr);
  *(int *)tasks_run += count;
}

int main(void) {
  static uint32_t screen[SCREEN_HEIGHT][SCREEN_WIDTH];
  tarn_image window = {(uint8_t *)&screen[180][320], WIDTH, HEIGHT, .stride = sizeof screen[0]};
  tarn_look look = {TARN_VIEW_PICTURE, TARN_REFRACTION_DEFAULT, .light = true};
  int tasks_run = 0;
  tarn_compute compute = {.jobs = {run_tasks, &tasks_run, THREADS}};

  tarn_pond *pond = nullptr;
  tarn_painter *painter = nullptr;
  tarn_status status = tarn_pond_create(WIDTH, HEIGHT, &compute, &pond);
  if (!status) status = tarn_painter_create(WIDTH, HEIGHT, &compute, &painter);
  if (!status) status = tarn_pond_drop(pond, WIDTH / 2, HEIGHT / 2, 300, -4000);
  for (int frame = 0; frame < 30 && !status; frame++) {
    tarn_pond_step(pond, 1);
    status = tarn_painter_draw(painter, pond, &look, &window);
  }
  printf("%d tasks ran on our threads: %s\n", tasks_run, tarn_status_message(status));
  tarn_painter_destroy(painter);
  tarn_pond_destroy(pond);
  return status != TARN_OK;
}
