/* Looks at the network after each cycle, and changes nothing in it. */
#ifndef TORUS_ROUTER_LINK_STATISTICS_H
#define TORUS_ROUTER_LINK_STATISTICS_H

#include "model/common/traffic_settings.h"
#include "model/router/observer.h"
#include "util/arena.h"

struct network;
struct head;

/* Times are those of the choose stage. */
struct link_watch {
    struct link_use use;
    int64_t counted_until; /* or busy until then */
    uint16_t stalled;      /* the sources that lack its tokens */
};

/* Where the packet that is followed is next to be found. */
struct packet_trace {
    uint32_t node;
    uint8_t input; /* PORTS for any injection FIFO */
    uint16_t vc;
    bool has_ended;
    bool has_left_host;
    int64_t relay_has_it_from;
};

struct link_statistics {
    struct link_watch *links; /* NULL if none are kept */
    int64_t from, until;      /* the window */
    const struct observer *observer;
    int64_t followed; /* a packet's id, or FOLLOW_NONE */
    struct packet_trace trace;
};

void link_statistics_lay_out(struct link_statistics *statistics, struct arena *arena,
                             const struct traffic_settings *traffic, size_t nodes);
void link_statistics_cycle(struct network *network);

/* The targets that a head could take: those that have the tokens for it, and those that have not.
 */
struct prospects {
    uint32_t open, closed;
};

struct prospects prospects_of(const struct network *network, const struct head *head);

/* packet_trace.c */
void packet_trace_begin(struct network *network);
void packet_trace_follow(struct network *network);

#endif
