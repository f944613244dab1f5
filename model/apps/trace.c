#include "model/apps/trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/apps/csv_table.h"
#include "model/common/settings.h"
#include "model/settings/table.h"
#include "util/bytes.h"
#include "util/fail.h"
#include "util/words.h"

enum { CYCLE, SOURCE, DESTINATION, BYTES, COLUMNS };

struct reader {
    const struct placement *placement;
    struct bytes messages;
};

static torus_status read_count(const char *name, const char *text, int64_t most, const char *remedy,
                               int64_t *value)
{
    if (!parse_whole(text, value))
        return failure(TORUS_BAD_INPUT,
                       "%s = %s is not a whole number\n"
                       "  Write it in plain digits, with no unit or thousands separator.",
                       name, text);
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
    const int32_t *nodes = reader->placement->nodes;
    struct message message =
        message_of(cycle, (uint32_t)nodes[source], (uint32_t)nodes[destination], (uint32_t)bytes);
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
    static const struct csv_table table = {"trace",
                                           "message",
                                           "four whole numbers",
                                           COLUMNS,
                                           {"cycle", "source", "destination", "bytes"},
                                           take_message};
    struct reader reader = {.placement = placement};
    torus_status status = csv_table_read(path, &table, &reader);
    trace->messages = ITEMS(struct message, reader.messages);
    uint32_t count = ITEM_COUNT(struct message, reader.messages);
    TRY(status);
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
