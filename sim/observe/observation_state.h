/* What is behind a `struct observation`. */
#ifndef TORUS_SIM_OBSERVE_OBSERVATION_STATE_H
#define TORUS_SIM_OBSERVE_OBSERVATION_STATE_H

#include "model/common/settings.h"
#include "sim/observe/observation.h"
#include "sim/plot/plot.h"

/* path.c. Starts as zeros. */
struct path {
    json_t *hops;
    json_t *waits;  /* since the last hop */
    json_t *reason; /* for which it waits now, or NULL */
    int64_t since;
    struct packet packet;
    bool lacks_memory;
};

void path_wait(void *observation, int64_t cycle, const char *reason);
void path_depart(struct path *path, const struct settings *settings,
                 const struct departure *departure);
json_t *path_json(const struct path *path, const struct settings *settings);

/* throughput.c */
enum { THROUGHPUT_SPANS = 128 };

/* Starts as zeros. */
struct throughput {
    int doublings;
    struct span_chunks {
        int64_t injected, received;
    } spans[THROUGHPUT_SPANS];
};

void throughput_add(struct throughput *throughput, const struct departure *departure);
void throughput_write(struct throughput *throughput, const struct network_settings *settings,
                      int64_t cycles, FILE *csv);

/* timeline.c */
struct timeline {
    const struct settings *settings;
    struct new_file out;
    int64_t events; /* those left out too */
    bool *is_named; /* by node */
};

torus_status timeline_open(struct timeline *timeline, const struct settings *settings);
void timeline_add_departure(struct timeline *timeline, const struct departure *departure);
void timeline_add_message(struct timeline *timeline, const struct delivery *delivery);
void timeline_add_calc(void *observation, int node, const struct step *step, int64_t cycle);
torus_status timeline_finish(struct timeline *timeline);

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
    struct bytes unsaved_messages; /* since the last checkpoint, while a failure may undo them */
    struct new_file plotted_links; /* open from the start, so that a bad folder shows at once */
};

/* picture.c */
torus_status picture_prepare(struct observation *observation);
plot_preparer picture_fill;
void observation_write_links(struct observation *observation, FILE *csv);

#endif
