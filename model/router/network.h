/* The scheduler: all routers, all that is on its way between them, and the stages of a cycle.
 *
 * Choosing changes nothing unless it makes a request, so waking a source too often is harmless. A
 * source that cannot request sleeps until the first cycle in which that could change. */
#ifndef TORUS_ROUTER_NETWORK_H
#define TORUS_ROUTER_NETWORK_H

#include "model/common/calendar.h"
#include "model/common/registers.h"
#include "model/hosts/workload.h"
#include "model/router/delay_line.h"
#include "model/router/guard.h"
#include "model/router/link.h"
#include "model/router/link_statistics.h"
#include "model/router/long_links.h"
#include "model/router/tokens.h"
#include "model/router/wheel.h"

enum outcome {
    PENDING,
    GRANTED,
    LOST,
    DROPPED_TARGET_BUSY, /* these three by SPEC A5 */
    DROPPED_NO_TRANSFER,
    DROPPED_NO_TOKENS,
    DROPPED_NO_COPY_ROOM, /* these two by SPEC C3 */
    LOST_COPY_ROOM
};

enum {
    FULL_CREDIT = 100,  /* SPEC A6 */
    RECEPTION_DELAY = 3 /* from the switch to the pins (SPEC D2) */
};

struct request {
    uint32_t node;
    packet_handle packet;
    struct pick pick;
    uint16_t vc;
    uint8_t source;
    uint8_t rank; /* the backlog, the age or URGENT_RANK */
    uint8_t outcome;
    uint8_t age;    /* SPEC E2 */
    uint8_t winner; /* the source to which it lost */
};

/* One cycle's requests, in order of node and source. */
struct request_list {
    struct request *requests;
    size_t count;
};

/* The hosts' side of a node's injection FIFOs. */
struct injector {
    uint16_t open;    /* ready, with no packet partly taken */
    uint16_t filling; /* with a packet whose last beat is not taken before this cycle */
    uint8_t held[MAX_INJECT_PORTS];
    struct boot_registers boot;
    int64_t earliest_start[MAX_INJECT_PORTS]; /* by SPEC A3 alone */
    int64_t bad_header_end[MAX_INJECT_PORTS]; /* the last beat of the latest malformed header */
    uint8_t bad_header_flags[MAX_INJECT_PORTS];
};

struct network {
    int64_t now; /* the cycle being simulated, or between calls the next one */
    struct rules rules;
    struct router *routers;
    struct pool pool;

    struct wheel wheel;
    uint32_t *woken;
    size_t woken_count;
    struct request_list chosen, granted, started; /* by the stage that has them in this cycle */
    struct delay_line arrivals, link_refunds, reception_refunds;
    struct delay_line promised_arrivals; /* in injection FIFOs that cut through (SPEC Q4) */

    struct injector *injectors;
    struct packet_list *receiving; /* by node and reception FIFO */
    struct calendar senders;       /* by node: its host's next packet */
    struct calendar injections;    /* by node and FIFO: when it may open */
    struct calendar deliveries;    /* by node and FIFO: its oldest packet's last beat */
    struct calendar purges;        /* by node and FIFO: when a bad packet's tokens count again */
    uint8_t *purged_chunks;

    struct guard guard;
    struct links links; /* empty if they are direct */
    struct long_links long_links;
    struct packet_list lost; /* those that were sent onto a dead direct link */
    struct wide_port *wide_ports;
    struct wide_vc *wide_vcs;
    struct link_statistics statistics;

    const struct network_settings *settings;
    bool senders_pause, receivers_pause, receivers_take_time;
    struct workload *workload;
    struct boundary *boundary;
    uint32_t nodes; /* of this part. A `node` counts from its first, and an `id` is the whole's. */
    int first_id;
};

static inline int id_of(const struct network *network, uint32_t node)
{
    return network->first_id + (int)node;
}

static inline uint32_t node_of(const struct network *network, int id)
{
    return (uint32_t)(id - network->first_id);
}

/* Cycle x of the packets that this cycle's start stage starts. */
static inline int64_t start_cycle(const struct network *network)
{
    return network->now - network->rules.start_lag;
}

static inline void advance_arbiter(const struct rules *rules, struct longest_first_arbiter *arbiter,
                                   unsigned winner)
{
    if (rules->has_ages)
        oldest_first_grant(arbiter, winner);
    else
        longest_first_grant(arbiter, winner);
}

/* The choose stage of the requests that this cycle's grant stage has (SPEC A1, Q2). */
static inline int64_t choose_cycle(const struct network *network)
{
    return network->now - (network->rules.start_delay > 0);
}

/* The most packets that one node's buffers hold. */
size_t network_node_packets(const struct network_settings *settings);

/* `network` starts as zeros. */
void network_lay_out(struct network *network, struct arena *arena,
                     const struct network_settings *settings, struct span own);
void network_boot(struct network *network, struct workload *workload);

/* Simulates one cycle, and gives the next in which anything is due, but for remote events yet to be
 * taken. */
int64_t network_run_cycle(struct network *network);

/* The stages, in their order within a cycle. */
void inject_stage(struct network *network);
void deliver_stage(struct network *network);
void start_stage(struct network *network);
void choose_stage(struct network *network);
void grant_stage(struct network *network);

/* The ends of a packet's way, for boot and the start stage. */
void inject_boot(struct network *network, uint32_t node);
void inject_plan(struct network *network, uint32_t node, int64_t from);
void inject_release(struct network *network, uint32_t node, unsigned fifo,
                    const struct descriptor *packet);
void receive_packet(struct network *network, uint32_t node, unsigned fifo, packet_handle packet);
void receive_bad_packet(struct network *network, uint32_t node, unsigned fifo, uint8_t chunks);

/* Sets a packet's vc_class for its hop from `node`. */
void classify_packet(const struct network *network, uint32_t node, struct descriptor *packet);

/* The reception FIFO that gets the packet or its copy, as a target, or else NO_COPY. */
static inline unsigned fifo_target(struct pick pick)
{
    return is_port(pick.target) || pick.target == TARGET_DISCARD ? pick.copy : pick.target;
}

/* SPEC P4, H3 */
static inline void rewrite_header(const struct router *router, struct pick pick,
                                  struct header *header)
{
    unsigned port = pick.target;
    bool last_hop = header->destination[port / 2] == router->neighbor_coordinate[port];
    header->hints &= (uint8_t) ~(last_hop << port);
    header->vc = pick.next_vc < MAX_VCS ? (uint8_t)pick.next_vc : 0; /* voqnet's do not fit */
}

static inline void wake(struct network *network, int64_t cycle, uint32_t node, unsigned source)
{
    wheel_wake(&network->wheel, cycle, node, bit(source));
}

/* For a target that may have more to offer, once it is free. */
static inline void wake_waiters(struct network *network, uint32_t node, struct target *target)
{
    if (!target->waiters || target->free_from == NEVER)
        return;
    wheel_wake(&network->wheel, later(network->now, target->free_from), node, target->waiters);
    target->waiters = 0;
}

/* Tokens that count again from this cycle. */
static inline void return_tokens(struct network *network, uint32_t node, unsigned number,
                                 unsigned vc, int tokens)
{
    const struct rules *rules = &network->rules;
    struct target *target = &network->routers[node].targets[number];
    add_tokens(rules, &network->routers[node], number, vc, tokens);
    if (rules->dynamic_vcs && vc_is_dynamic((int)vc))
        target->roomiest_vc = outbid(rules, target, vc, target->roomiest_vc);
    wake_waiters(network, node, target);
}

/* The oldest packet of a queue that was not present is so from cycle `from`. */
static inline void make_present(struct network *network, uint32_t node, unsigned source,
                                unsigned vc, int64_t from)
{
    struct router *router = &network->routers[node];
    struct queue *queue = queue_of(&network->rules, router, source, vc);
    if ((*present_in(&network->rules, router, source, vc))++ > 0)
        return;
    flip_occupied(&network->rules, router, source, vc);
    queue->ready_from = later(queue->ready_from, from);
    wake(network, queue->ready_from, node, source);
}

#endif
