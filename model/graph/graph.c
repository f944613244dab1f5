/* Goes from one cycle in which something is due to the next. */
#include "model/graph/graph_parts.h"

static int64_t next_cycle(const struct graph *graph)
{
    int64_t next = NEVER;
    for (int at = 0; at < CALENDARS; at++)
        next = earlier(next, calendar_next(&graph->calendars[at]));
    return next;
}

static bool take_due(struct graph *graph, int calendar, uint32_t *number)
{
    return calendar_take(&graph->calendars[calendar], graph->now, number);
}

int64_t graph_run(struct graph *graph, int64_t until)
{
    for (int64_t next; (next = next_cycle(graph)) < until;) {
        graph->now = next;
        uint32_t number;
        while (take_due(graph, REFUNDS, &number))
            refund_arrive(graph, number);
        while (take_due(graph, DELIVERIES, &number))
            host_receive(graph, number);
        while (take_due(graph, HOSTS, &number))
            host_inject(graph, (int)number);
        while (take_due(graph, STATIONS, &number))
            station_visit(graph, (int)number);
    }
    return graph->now;
}

bool graph_is_still(const struct graph *graph)
{
    return next_cycle(graph) == NEVER;
}
