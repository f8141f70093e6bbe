#include "subjects.h"

#include <inttypes.h>
#include <stdarg.h>

[[gnu::format(printf, 2, 3)]] static subject under_prefix(const bus *bus, const char *format, ...) {
  subject made;
  int length = snprintf(made.text, sizeof made.text, "%s.", bus_prefix(bus));
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(made.text + length, sizeof made.text - length, format, arguments);
  va_end(arguments);
  return made;
}

subject subject_of_worlds(const bus *bus) {
  return under_prefix(bus, "worlds");
}

subject subject_of_origins(const bus *bus) {
  return under_prefix(bus, "origins");
}

subject subject_of_origin(const bus *bus, uint64_t origin) {
  return under_prefix(bus, "origin.%016" PRIx64, origin);
}

subject subject_of_ticks(const bus *bus, uint64_t origin, uint64_t world) {
  return under_prefix(bus, "ticks.%016" PRIx64 ".%" PRIu64, origin, world);
}

subject subject_of_call(const bus *bus, uint64_t call) {
  return under_prefix(bus, "edge.%016" PRIx64 ".%" PRIu64, bus_id(bus), call);
}

subject subject_of_all_calls(const bus *bus) {
  return under_prefix(bus, "edge.%016" PRIx64 ".*", bus_id(bus));
}
