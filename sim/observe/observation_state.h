/* What is behind a `struct observation`. */
#ifndef TORUS_SIM_OBSERVE_OBSERVATION_STATE_H
#define TORUS_SIM_OBSERVE_OBSERVATION_STATE_H

#include "sim/observe/observation.h"
#include "sim/observe/path.h"
#include "sim/observe/throughput.h"
#include "sim/observe/timeline.h"
#include "sim/plot/plot.h"

struct observation {
    const struct settings *settings;
    const struct model *model;
    const struct workload *workload;
    struct observer observer;
    struct host_observer host_observer;
    int64_t cycles; /* once the run is over */
    struct path path;
    struct throughput throughput;
    struct timeline timeline;
    struct new_file links, messages;
    struct new_file plotted_links; /* open from the start, so that a bad folder shows at once */
};

/* picture.c */
torus_status picture_prepare(struct observation *observation);
plot_preparer picture_fill;
void observation_write_links(struct observation *observation, FILE *csv);

#endif
