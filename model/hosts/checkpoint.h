/* A job stands still for its checkpoints, and goes back to the last after a failure.
 *
 * Engines count cycles from the latest boot, and results add `job_past.cycles` to those. Traces and
 * schedules go by the job's own time, which leaves out checkpoints and lost work.
 *
 * A checkpoint holds no copy of their state, but a journal of what the network has done for them.
 * Playing that again brings them to the same state, wherever their ranks then are. */
#ifndef TORUS_HOSTS_CHECKPOINT_H
#define TORUS_HOSTS_CHECKPOINT_H

#include <sys/param.h>

#include "model/common/job_settings.h"
#include "util/bytes.h"

struct job_clock {
    int64_t resumes_at, stops_at; /* the job runs from the one cycle to before the other */
    int64_t lag;                  /* the cycle less the job's time, while it runs */
};

static inline bool job_runs(const struct job_clock *clock, int64_t cycle)
{
    return cycle >= clock->resumes_at && cycle < clock->stops_at;
}

static inline int64_t job_time(const struct job_clock *clock, int64_t cycle)
{
    return MIN(MAX(cycle, clock->resumes_at), clock->stops_at) - clock->lag;
}

/* A message of which some packets have arrived. */
struct partial {
    uint32_t message, turn; /* as in its envelope */
    int64_t packets;
};

/* The job's start, if it is zeros. */
struct checkpoint {
    int64_t time;        /* of the job */
    int64_t cycle;       /* in which it was complete */
    size_t journal_size; /* the bytes that came before it */
    struct bytes partials;
    struct bytes account; /* the tally and the latencies of the work before it */
};

/* What a job has behind it when the network boots. All of its workloads share this. */
struct job_past {
    struct checkpoint checkpoint;
    struct bytes journal; /* of a schedule: an item for each send's end and each arrival */
    uint32_t *runs_ended; /* by message or step, as the journal has it; NULL before a failure */
    int32_t *first_nodes; /* by rank; NULL before a failure */
    int first_live_nodes;
    int64_t cycles, failed_in; /* up to the boot, and up to the latest failure */
    int64_t restarts, checkpoints, cycles_lost;
};

#endif
