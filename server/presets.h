/* The built-in scenes, as the hub takes them. */
#ifndef TARN_SERVER_PRESETS_H
#define TARN_SERVER_PRESETS_H

#include "worlds/hub.h"

/* Sets the options' presets: the lily pond, the bottles, and then the rest by name. */
void presets_offer(hub_options *options);

#endif
