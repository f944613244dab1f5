/* The results of synthesis, read from what the tools left in the work folder. */
#ifndef TORUS_SYNTH_FIGURES_H
#define TORUS_SYNTH_FIGURES_H

#include "flow.h"

enum { SIGNAL_NAME_BYTES = 256 };

struct figures {
    int64_t cells; /* flip-flops included, RAMs not */
    int64_t flip_flops;
    int64_t rams;
    int64_t ram_bits;
    double area_um2; /* this and what follows exist for the target asic only */
    double period_ns;
    char path_start[SIGNAL_NAME_BYTES];
    char path_end[SIGNAL_NAME_BYTES];
};

/* After flow_map. A cell that would be missing from the totals is bad input. */
torus_status figures_read_size(const struct settings *settings, struct figures *figures);

/* After flow_time. */
torus_status figures_read_timing(const struct settings *settings, struct figures *figures);

#endif
