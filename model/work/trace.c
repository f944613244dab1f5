#include "trace.h"

#include <stdlib.h>

#include "fail.h"

static int compare_messages(const void *left, const void *right)
{
    const struct message *one = left;
    const struct message *other = right;
    if (one->cycle != other->cycle)
        return one->cycle < other->cycle ? -1 : 1;
    return (one->row > other->row) - (one->row < other->row);
}

/* A counting sort by source, then a sort of each source's messages by cycle. */
static torus_status sort_rows(const struct message *rows, uint32_t count, int nodes,
                              struct trace *trace)
{
    trace->first = calloc((size_t)nodes + 1, sizeof *trace->first);
    trace->messages = calloc(count, sizeof *trace->messages);
    if (!trace->first || !trace->messages)
        return out_of_memory();
    for (uint32_t row = 0; row < count; row++)
        trace->first[rows[row].source]++;
    for (int node = 1; node <= nodes; node++)
        trace->first[node] += trace->first[node - 1];
    for (uint32_t row = count; row-- > 0;) {
        struct message *message = &trace->messages[--trace->first[rows[row].source]];
        *message = rows[row];
        message->row = row;
        if ((int64_t)message->cycle > trace->last_cycle)
            trace->last_cycle = (int64_t)message->cycle;
    }
    for (int node = 0; node < nodes; node++)
        qsort(trace->messages + trace->first[node], trace->first[node + 1] - trace->first[node],
              sizeof *trace->messages, compare_messages);
    return TORUS_OK;
}

torus_status trace_load(const char *path, const struct settings *settings, struct trace *trace)
{
    *trace = (struct trace){0};
    struct message *rows;
    uint32_t count;
    torus_status status = trace_read_csv(path, settings, &rows, &count);
    if (status == TORUS_OK)
        status = sort_rows(rows, count, geometry_nodes(&settings->geometry), trace);
    free(rows);
    return status;
}

void trace_free(struct trace *trace)
{
    free(trace->messages);
    free(trace->first);
}
