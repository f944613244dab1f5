/* A schedule whose ranks all wait for messages that no rank will send. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "model/hosts/workload_state.h"
#include "util/fail.h"

enum { MOST_LISTED = 12 };

bool workload_is_stuck(const struct workload *workload)
{
    const struct packet_counts *counts = &workload->tally.packets;
    return counts->steps_done < counts->steps && counts->steps_due == 0 &&
           counts->injected == counts->to_inject && workload_is_empty(workload);
}

static int compare_steps(const void *left, const void *right)
{
    uint32_t one = *(const uint32_t *)left;
    uint32_t other = *(const uint32_t *)right;
    return (one > other) - (one < other);
}

static void list_step(const char *path, const struct step *step)
{
    struct label source =
        step->peer == ANY ? label_of("any rank") : label_of("rank %" PRIu32, step->peer);
    struct label tag =
        step->tag == ANY_TAG ? label_of("any tag") : label_of("tag %" PRIu64, step->tag);
    fail_report("%s\n  %s:%" PRIu32 ": rank %" PRIu32 " waits for %s, with %s", torus_last_error(),
                path, step->line, step->rank, source.text, tag.text);
}

torus_status workload_refuse_deadlock(const struct workload *workload, uint32_t *recvs,
                                      size_t count)
{
    const char *path = workload->plan.schedule->path;
    qsort(recvs, count, sizeof *recvs, compare_steps);
    fail_report("the schedule can never finish: every message has arrived, and recvs still wait");
    for (size_t at = 0; at < count && at < MOST_LISTED; at++)
        list_step(path, &workload->plan.schedule->steps[recvs[at]]);
    if (count > MOST_LISTED)
        fail_report("%s\n  and %zu more", torus_last_error(), count - MOST_LISTED);
    return failure(TORUS_BAD_INPUT,
                   "%s\n  Give each a send that fits it, and that does not itself wait for it.",
                   torus_last_error());
}
