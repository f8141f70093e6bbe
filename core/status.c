#include <tarn/status.h>

#define MESSAGE(name, message) [name] = (message),

const char *tarn_status_message(tarn_status status) {
  static const char *const messages[] = {TARN_STATUSES(MESSAGE)};
  return (size_t)status < sizeof messages / sizeof *messages ? messages[status] : "unknown error";
}
