/* One part of a network (border.h), with its engines. It may be on another thread or another
 * machine, so a simulation only ever asks it questions, which it answers with bytes. */
#ifndef TORUS_COSIM_PART_H
#define TORUS_COSIM_PART_H

#include "bench.h"
#include "model.h"
#include "setup.h"

/* What a part does, and after the colon what it answers. Without one, that is a part_state. */
enum job {
    JOB_BUILD,
    JOB_STATE,
    JOB_RUN,             /* runs the model, which has no pins, up to `until` */
    JOB_SHOW,            /* runs the model for a cycle, and compares its pins with the RTL's */
    JOB_TICK,            /* ends that cycle on the bench */
    JOB_EXPECT_PROGRESS, /* `until` is the last sign of life in any part */
    JOB_EXPECT_REST,

    JOB_NEXT_TAKE,     /* : the int64_t cycle in which a host of an empty network next sends */
    JOB_AUDIT,         /* : an audit */
    JOB_REST,          /* : a part_rest */
    JOB_PINS,          /* : the output_pins of each node */
    JOB_BUFFERS,       /* : a held_buffer for each that holds a packet */
    JOB_HOTTEST,       /* : the hottest of its links */
    JOB_WAITING,       /* : the uint32_t step of each recv that waits */
    JOB_ACCOUNT,       /* : the account of the workload whose results are the run's */
    JOB_BENCH_ACCOUNT, /* : that of the bench's */
    JOB_FINDING,       /* : the finding of its checkers or else of its RTL, if there is one */
    JOB_FAILED_LINK,   /* : the finding of its model's first, if there is one */
    JOB_MISMATCH,      /* : the label of the signal that differs at `node`, and a text */
    JOB_HISTORY,       /* : a text on the latest packets through `node` */

    JOB_REWIND,   /* begins again at cycle 0, able to film `node` */
    JOB_FILM,     /* films `node` from the present cycle */
    JOB_WAVEFORM, /* releases its engines : the film, as an FST file */
    JOB_LEAVE     /* for a rank that follows; no part is asked this */
};

struct question {
    enum job job;
    int node;
    int64_t cycle; /* the next to be simulated */
    int64_t until;
};

struct part_state {
    struct packet_counts counts;
    int mismatch; /* the first node that has one, or NO_NODE */
    bool violated, asserted;
    int64_t last_life;
};

struct audit {
    int64_t packets; /* that its model holds */
    bool tokens_are_home;
};

struct part_rest {
    bool is_busy; /* a packet begins on a link's pins or, without pins, the model is not at rest */
    int node, port; /* the first that lacks tokens, if pins show it */
};

struct part {
    struct border border;
    const struct setup *setup;
    struct workload *workload;

    /* Each is there only if the engine and the checks need it. */
    struct model *model;
    struct bench *bench;

    const struct output_pins *model_pins;
    int mismatch;
    int64_t next_cycle; /* for which it wants JOB_RUN again */
    char *film_folder;
};

/* `part` starts as zeros but for its border and its setup. */
torus_status part_build(struct part *part);
torus_status part_rewind(struct part *part, int filmed);
void part_release(struct part *part);

void part_take_note(struct part *part, const struct note *note);

/* answers.c */
torus_status part_answer(struct part *part, const struct question *question, struct bytes *answer);

/* mismatch.c */
struct label part_write_mismatch(const struct part *part, int node, FILE *text);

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
