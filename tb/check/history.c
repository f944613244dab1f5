/* The latest packets through each node, for failure reports. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tb/check/watch.h"

void remember(struct checkers *checkers, int node, struct event event)
{
    struct node_watch *watched = watch_of(checkers, node);
    watched->history[watched->events++ % HISTORY_EVENTS] = event;
}

static int by_cycle(const void *left, const void *right)
{
    const struct event *a = left;
    const struct event *b = right;
    if (a->cycle != b->cycle)
        return a->cycle < b->cycle ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static void write_event(const struct event *event, FILE *text)
{
    fprintf(text, "  %-9" PRId64 " packet %" PRIu64 " ", event->cycle, event->id);
    switch (event->kind) {
    case EVENT_INJECTED:
        fprintf(text, "goes into injection FIFO %d\n", event->where);
        break;
    case EVENT_ARRIVED:
        fprintf(text, "arrives at input %s, %s\n", port_name(event->where),
                vc_label(event->vc).text);
        break;
    case EVENT_SENT:
        fprintf(text, "leaves by %s, %s, which has %d tokens left\n", port_name(event->where),
                vc_label(event->vc).text, event->tokens_left);
        break;
    case EVENT_RECEIVED:
        fprintf(text, "comes out of reception FIFO %d\n", event->where);
        break;
    }
}

void checkers_write_history(const struct checkers *checkers, int node, FILE *text)
{
    const struct node_watch *watched = watch_of(checkers, node);
    struct label place = node_label(&checkers->settings->geometry, node);
    if (watched->events == 0) {
        fprintf(text, "  No packet has passed %s yet.\n", place.text);
        return;
    }
    struct event events[HISTORY_EVENTS];
    size_t count = watched->events < HISTORY_EVENTS ? watched->events : HISTORY_EVENTS;
    memcpy(events, watched->history, sizeof events);
    qsort(events, count, sizeof *events, by_cycle);
    fprintf(text, "  cycle     first beats at %s\n", place.text);
    for (size_t at = 0; at < count; at++)
        write_event(&events[at], text);
}
