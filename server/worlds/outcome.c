#include "outcome.h"

#include <stdarg.h>
#include <stdio.h>
#include <tarn/status.h>

void answer_with(answer reply, const outcome *result) {
  reply.deliver(reply.context, result);
}

void answer_body(answer reply, blob *body) {
  if (body)
    answer_with(reply, &(outcome){.verdict = VERDICT_OK, .body = body});
  else
    answer_no_memory(reply);
  blob_release(body);
}

void answer_refuse(answer reply, verdict why, const char *format, ...) {
  outcome result = {.verdict = why};
  char raw[sizeof result.problem.text];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(raw, sizeof raw, format, arguments);
  va_end(arguments);
  tarn_fail(&result.problem, "%s", raw);
  answer_with(reply, &result);
}

void answer_no_memory(answer reply) {
  answer_refuse(reply, VERDICT_UNAVAILABLE, "%s", tarn_status_message(TARN_ERROR_MEMORY));
}
