#include "refusals.h"

#include <stdarg.h>
#include <stdio.h>

#include "worlds/outcome.h"

bool refuse(refusal *refused, int status, refusal_reason reason, const char *format, ...) {
  char text[sizeof refused->problem.text];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  refused->status = status;
  refused->reason = reason;
  refused->retry_ms = 0;
  return tarn_fail(&refused->problem, "%s", text);
}

static refusal_reason reason_of_status(int status) {
  switch (status) {
  case VERDICT_FORBIDDEN:
    return REFUSED_ROLE;
  case VERDICT_TOO_LARGE:
    return REFUSED_SIZE;
  case VERDICT_TOO_MANY:
  case VERDICT_UNAVAILABLE:
    return REFUSED_BUSY;
  default:
    return REFUSED_INVALID;
  }
}

refusal refusal_of_problem(int status, const tarn_problem *problem) {
  return (refusal){.status = status, .reason = reason_of_status(status), .problem = *problem};
}

const char *refusal_reason_name(refusal_reason reason) {
  static const char *const NAMES[REFUSAL_REASONS] = {
      "host", "origin", "token", "role", "invalid", "size", "rate", "cost", "resync", "connections", "busy"};
  return NAMES[reason];
}

void refusal_record(refusal_counts *counts, const refusal *refused) {
  uint64_t total = ++counts->totals[refused->reason];
  /* A mistake in a request is its sender's business, and may quote anything. */
  if (refused->reason != REFUSED_INVALID && log_due(&counts->logs[refused->reason]))
    log_line("refused (%s, %llu so far): %s", refusal_reason_name(refused->reason), (unsigned long long)total,
             refused->problem.text);
}
