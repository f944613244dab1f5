/* The settings of a job's checkpoints, and of the failures that it meets. */
#ifndef TORUS_COMMON_JOB_SETTINGS_H
#define TORUS_COMMON_JOB_SETTINGS_H

#include "model/common/network_settings.h"

struct node_failure {
    int64_t cycle;
    struct fault node;
};

/* The earliest first. */
struct node_failures {
    int count;
    struct node_failure list[MAX_FAULTS];
};

struct job_settings {
    struct node_failures failures;
    struct geometry midplane;
    int64_t checkpoint_every; /* 0 for never */
    int64_t checkpoint_cycles, restart_cycles;
};

static inline bool job_is_interrupted(const struct job_settings *job)
{
    return job->checkpoint_every > 0 || job->failures.count > 0;
}

static inline int64_t job_next_failure(const struct job_settings *job)
{
    return job->failures.count > 0 ? job->failures.list[0].cycle : NEVER;
}

#endif
