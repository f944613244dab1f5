#include "model/apps/trace.h"

#include <stdlib.h>
#include <sys/param.h>

#include "model/common/settings.h"
#include "util/fail.h"

static int compare_messages(const void *left, const void *right)
{
    const struct message *one = left;
    const struct message *other = right;
    if (one->cycle != other->cycle)
        return one->cycle < other->cycle ? -1 : 1;
    return (one->row > other->row) - (one->row < other->row);
}

/* A counting sort, in place, since the messages are most of a run's memory. */
static void group_by_source(struct trace *trace, uint32_t count, int nodes)
{
    struct message *messages = trace->messages;
    for (uint32_t at = 0; at < count; at++)
        trace->first[messages[at].source]++;
    for (int node = 1; node <= nodes; node++)
        trace->first[node] += trace->first[node - 1];
    for (uint32_t at = count; at-- > 0;)
        messages[at].row = --trace->first[messages[at].source];
    for (uint32_t at = 0; at < count; at++)
        while (messages[at].row != at) {
            struct message moved = messages[at];
            messages[at] = messages[moved.row];
            messages[moved.row] = moved;
        }
}

/* qsort takes as much memory again, and most traces are in order. */
static void sort_by_cycle(struct message *messages, uint32_t count)
{
    for (uint32_t at = 1; at < count; at++)
        if (messages[at].cycle < messages[at - 1].cycle) {
            qsort(messages, count, sizeof *messages, compare_messages);
            return;
        }
}

static torus_status read_and_sort(const char *path, const struct placement *placement,
                                  struct trace *trace)
{
    int nodes = geometry_nodes(&placement->network->geometry);
    uint32_t count;
    TRY(trace_read_csv(path, placement, &trace->messages, &count));
    ALLOCATE(trace->first, nodes + 1);
    group_by_source(trace, count, nodes);
    for (int node = 0; node < nodes; node++)
        sort_by_cycle(trace->messages + trace->first[node],
                      trace->first[node + 1] - trace->first[node]);
    for (uint32_t at = 0; at < count; at++)
        trace->last_cycle = MAX(trace->last_cycle, (int64_t)trace->messages[at].cycle);
    return TORUS_OK;
}

torus_status trace_load(const char *path, const struct settings *settings, struct trace *trace)
{
    *trace = (struct trace){0};
    struct placement placement;
    torus_status status = placement_make(settings, &placement);
    if (status == TORUS_OK)
        status = read_and_sort(path, &placement, trace);
    placement_release(&placement);
    return status;
}

void trace_free(struct trace *trace)
{
    free(trace->messages);
    free(trace->first);
}
