/* All of libtarn. docs/library.md is the guide. */
#ifndef TARN_TARN_H
#define TARN_TARN_H

#include <tarn/authority.h>
#include <tarn/bottle.h>
#include <tarn/follower.h>
#include <tarn/picture.h>
#include <tarn/pond.h>
#include <tarn/rack_picture.h>
#include <tarn/stream.h>
#include <tarn/world.h>

#endif
