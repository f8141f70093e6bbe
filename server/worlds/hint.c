#include "hint.h"

#include <stdlib.h>
#include <tarn/rack.h>

typedef struct hint {
  job job;
  tarn_board board;
  uint64_t tick;
  answer reply;
} hint;

static void solve(job *job) {
  hint *hint = (struct hint *)job;
  tarn_move move;
  tarn_status status = tarn_board_hint(&hint->board, nullptr, &move);
  if (status == TARN_OK)
    answer_with(
        hint->reply,
        &(outcome){
            .verdict = VERDICT_OK, .tick = hint->tick, .is_hint = true, .from = move.from, .to = move.to});
  else
    answer_refuse(hint->reply, VERDICT_CONFLICT, "%s", tarn_status_message(status));
  free(hint);
}

void hint_request(workers *solvers, const tarn_world *world, answer reply) {
  hint *hint = malloc(sizeof *hint);
  if (hint)
    *hint = (struct hint){{.run = solve}, tarn_world_rack(world)->board, tarn_world_tick(world), reply};
  if (hint && workers_add(solvers, &hint->job)) return;
  free(hint);
  answer_refuse(reply, VERDICT_TOO_MANY, "the solver is busy; try again shortly");
}
