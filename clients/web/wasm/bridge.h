/* What the files of the bridge between the core and the page share. A page shows one world, so
 * each instance of the module holds one follower. */
#ifndef TARN_WEB_BRIDGE_H
#define TARN_WEB_BRIDGE_H

#include <tarn/follower.h>

/* Begins a function that the page can call: `EXPORT(int, answer, (void)) { return 42; }`. */
#define EXPORT(type, name, parameters)                                                                       \
  [[clang::export_name(#name)]] type name parameters;                                                        \
  type name parameters

/* Sets one property of the object that the page's Core.read() returns. `name` must be a literal. */
[[clang::import_module("page"), clang::import_name("report")]] void report(const char *name, double value);

/* nullptr before the first keyframe. The next keyframe destroys it, so do not keep it. */
tarn_world *bridge_world(void);

#endif
