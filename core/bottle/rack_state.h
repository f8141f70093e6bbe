/* What a world needs of its rack. A tarn_rack holds no pointer, so assignment copies it. */
#ifndef TARN_BOTTLE_RACK_STATE_H
#define TARN_BOTTLE_RACK_STATE_H

#include <tarn/command.h>
#include <tarn/rack.h>

#include "stream/wire.h"

/* Applies a checked pour, tilt, undo, reset or deal at `tick`, or refuses it and changes nothing. */
tarn_status tarn_rack_apply(tarn_rack *rack, const tarn_command *command, uint64_t tick);
void tarn_rack_write(const tarn_rack *rack, tarn_buffer *out);
tarn_status tarn_rack_read(wire_reader *in, tarn_rack *rack);

#endif
