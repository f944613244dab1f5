#include "model/apps/trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/apps/csv_table.h"
#include "model/common/settings.h"
#include "model/settings/table.h"
#include "util/bytes.h"
#include "util/fail.h"

enum { CYCLE, SOURCE, DESTINATION, BYTES, COLUMNS };

struct reader {
    const struct placement *placement;
    struct bytes messages;
};

static torus_status read_count(const char *name, const char *text, int64_t most, const char *remedy,
                               int64_t *value)
{
    TRY(csv_read_whole(name, text, "it", value));
    if (*value < 0 || *value > most)
        return failure(TORUS_BAD_INPUT, "%s = %s is out of range\n  Use 0 to %" PRId64 "; %s.",
                       name, text, most, remedy);
    return TORUS_OK;
}

static torus_status take_message(void *user, const struct csv_row *row)
{
    struct reader *reader = user;
    int64_t cycle;
    int64_t bytes;
    uint32_t source;
    uint32_t destination;
    TRY(read_count("cycle", row->text[CYCLE], MAX_CYCLE, "count from the start of the run",
                   &cycle));
    TRY(csv_read_rank(reader->placement, "source", row->text[SOURCE], &source));
    TRY(csv_read_rank(reader->placement, "destination", row->text[DESTINATION], &destination));
    TRY(read_count("bytes", row->text[BYTES], MAX_MESSAGE_BYTES, "split a longer message", &bytes));
    if (ITEM_COUNT(struct message, reader->messages) == MAX_MESSAGES)
        return failure(TORUS_BAD_INPUT, "a trace holds at most %d messages\n  Split it by cycle.",
                       MAX_MESSAGES);
    struct message message = message_of(cycle, source, destination, (uint32_t)bytes);
    bytes_add(&reader->messages, &message, sizeof message);
    return reader->messages.incomplete ? out_of_memory() : TORUS_OK;
}

static int compare_messages(const void *left, const void *right)
{
    const struct message *one = left;
    const struct message *other = right;
    if (one->cycle != other->cycle)
        return one->cycle < other->cycle ? -1 : 1;
    return (one->row > other->row) - (one->row < other->row);
}

/* A counting sort, in place, since the messages are most of a run's memory. */
static void group_by_source(struct trace *trace, int nodes, uint32_t *file_rows)
{
    struct message *messages = trace->messages;
    uint32_t count = trace->count;
    for (uint32_t at = 0; at < count; at++)
        trace->first[messages[at].source]++;
    for (int node = 1; node <= nodes; node++)
        trace->first[node] += trace->first[node - 1];
    for (uint32_t at = count; at-- > 0;)
        messages[at].row = --trace->first[messages[at].source];
    for (uint32_t at = 0; file_rows && at < count; at++)
        file_rows[messages[at].row] = at;
    for (uint32_t at = 0; at < count; at++)
        while (messages[at].row != at) {
            struct message moved = messages[at];
            messages[at] = messages[moved.row];
            messages[moved.row] = moved;
        }
    for (uint32_t at = 0; file_rows && at < count; at++)
        messages[at].row = file_rows[at];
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

/* `messages` are between ranks, in the order of the file. */
static torus_status place_and_sort(struct trace *trace)
{
    struct message *messages = trace->messages;
    const int32_t *node_of = trace->placement.nodes;
    int nodes = geometry_nodes(&trace->placement.network->geometry);
    for (struct message *at = messages; at < messages + trace->count; at++) {
        trace->last_cycle = MAX(trace->last_cycle, (int64_t)at->cycle);
        *at = message_of((int64_t)at->cycle, (uint32_t)node_of[at->source],
                         (uint32_t)node_of[at->destination], at->bytes);
    }
    free(trace->first);
    ALLOCATE(trace->first, nodes + 1);
    uint32_t *file_rows = NULL;
    if (trace->between_ranks)
        ALLOCATE(file_rows, trace->count + 1);
    group_by_source(trace, nodes, file_rows);
    free(file_rows);
    for (int node = 0; node < nodes; node++)
        sort_by_cycle(messages + trace->first[node], trace->first[node + 1] - trace->first[node]);
    return TORUS_OK;
}

torus_status trace_place_again(struct trace *trace)
{
    memcpy(trace->messages, trace->between_ranks, trace->count * sizeof *trace->messages);
    return place_and_sort(trace);
}

torus_status trace_load(const char *path, const struct settings *settings, struct trace *trace)
{
    static const struct csv_table table = {"trace",
                                           "message",
                                           "four whole numbers",
                                           COLUMNS,
                                           {"cycle", "source", "destination", "bytes"},
                                           take_message};
    *trace = (struct trace){0};
    TRY(placement_make(settings, &trace->placement));
    struct reader reader = {.placement = &trace->placement};
    torus_status status = csv_table_read(path, &table, &reader);
    trace->messages = ITEMS(struct message, reader.messages);
    trace->count = ITEM_COUNT(struct message, reader.messages);
    TRY(status);
    if (settings->job.failures.count == 0)
        return place_and_sort(trace);
    trace->between_ranks = trace->messages;
    ALLOCATE(trace->messages, trace->count);
    return trace_place_again(trace);
}

void trace_free(struct trace *trace)
{
    placement_release(&trace->placement);
    free(trace->between_ranks);
    free(trace->messages);
    free(trace->first);
}
