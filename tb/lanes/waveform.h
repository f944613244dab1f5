/* Some routers' signals as a VCD file, under the names that synthesis has left. */
#ifndef TORUS_TB_LANES_WAVEFORM_H
#define TORUS_TB_LANES_WAVEFORM_H

#include "tb/engine/engine.h"
#include "tb/lanes/block.h"

struct waveform;

/* `blocks` are all of an engine's, and `shown` is in the order of the routers. It dumps the
 * beginning of `cycle`. NULL if it cannot be made. */
struct waveform *waveform_open(const char *path, const struct block *blocks,
                               const struct shown_router *shown, int count, int64_t cycle);

/* Half a cycle later: once the inputs are driven, and then after the edge. */
void waveform_dump(struct waveform *waveform);

/* False if the file could not be written. */
bool waveform_close(struct waveform *waveform);

#endif
