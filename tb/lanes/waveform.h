/* One lane's signals as a value change dump (IEEE 1364, clause 18). */
#ifndef TORUS_TB_LANES_WAVEFORM_H
#define TORUS_TB_LANES_WAVEFORM_H

#include "tb/lanes/block.h"

struct waveform;

/* Begins with the rising edge before `cycle`. NULL if the file cannot be made. */
struct waveform *waveform_open(const char *path, const struct block *block, int lane,
                               int64_t cycle);

/* The signals half a cycle later, when the clock has changed. */
void waveform_dump(struct waveform *waveform);
void waveform_close(struct waveform *waveform);

#endif
