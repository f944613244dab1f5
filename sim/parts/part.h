/* One part of a network (boundary.h), with its engines. */
#ifndef TORUS_SIM_PARTS_PART_H
#define TORUS_SIM_PARTS_PART_H

#include "model/router/model.h"
#include "sim/parts/setup.h"
#include "tb/bench/bench.h"

struct part {
    struct boundary boundary;
    const struct setup *setup;
    struct workload *workload;

    /* Each is there only if the engine and the checks need it. */
    struct model *model;
    struct bench *bench;

    const struct output_pins *model_pins;
    int mismatch;
    int64_t next_cycle; /* in which its model next has work */
    char *waveform_folder;
};

/* `part` starts as zeros but for its boundary and its setup. */
torus_status part_build(struct part *part);

/* Begins again at cycle 0, able to dump the waveform of that node. */
torus_status part_rewind(struct part *part, int dumped_node);
void part_release(struct part *part);

void part_take_event(struct part *part, const struct remote_event *remote);

/* waveform.c: a failure's waveform, which is added to `list`, and that of the setting `waveform`.
 */
torus_status part_start_waveform(struct part *part, int node);
torus_status part_take_waveform(struct part *part, struct bytes *list);
torus_status part_start_whole_waveform(struct part *part);
torus_status part_save_whole_waveform(struct part *part);

/* mismatch.c, for the last of that many cycles. */
struct label part_write_mismatch(const struct part *part, int node, int64_t cycles, FILE *text);

/* The workload whose results are the run's: the model's, if there is a model. */
static inline struct workload *part_workload(const struct part *part)
{
    return part->bench && !part->model ? part->bench->hosts.workload : part->workload;
}

static inline struct checkers *part_checkers(const struct part *part)
{
    return part->bench ? part->bench->hosts.checkers : NULL;
}

static inline struct rtl_network *part_rtl(const struct part *part)
{
    return part->bench ? part->bench->rtl : NULL;
}

#endif
