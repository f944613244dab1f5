/* A run's events in Chrome's trace format. A node is a process, and its links are threads. */
#ifndef TORUS_SIM_OBSERVE_TIMELINE_H
#define TORUS_SIM_OBSERVE_TIMELINE_H

#include "model/router/model.h"
#include "util/tools.h"

struct timeline {
    const struct settings *settings;
    struct new_file out;
    int64_t events; /* those left out too */
    bool *is_named; /* by node */
};

/* Release it also after a failure. */
torus_status timeline_open(struct timeline *timeline, const struct settings *settings);
void timeline_add_departure(struct timeline *timeline, const struct departure *departure);
void timeline_add_message(struct timeline *timeline, const struct delivery *delivery);
void timeline_add_calc(struct timeline *timeline, int node, const struct step *step, int64_t cycle);
torus_status timeline_finish(struct timeline *timeline);
void timeline_release(struct timeline *timeline);

#endif
