/* The scheduler: all routers, all that is on its way between them, and the stages of a cycle.
 *
 * Choosing changes nothing unless it makes a request, so waking a source too often is harmless. A
 * source that cannot request sleeps until the first cycle in which that could change. */
#ifndef TORUS_ROUTER_NETWORK_H
#define TORUS_ROUTER_NETWORK_H

#include "calendar.h"
#include "delay_line.h"
#include "registers.h"
#include "router.h"
#include "wheel.h"
#include "workload.h"

enum outcome {
    PENDING,
    GRANTED,
    LOST,
    DROPPED_TARGET_BUSY, /* these three by SPEC A5 */
    DROPPED_NO_TRANSFER,
    DROPPED_NO_TOKENS
};

enum {
    FULL_DUTY = 100,
    RECEPTION_DELAY = 3 /* from the switch to the pins (SPEC D2) */
};

/* The next_vc of a request by SPEC R3, until its grant. */
enum { ANY_DYNAMIC_VC = MAX_VCS };

struct pick {
    uint8_t target;
    uint8_t next_vc;
    uint8_t tokens_needed;
};

struct request {
    uint32_t node;
    packet_handle packet;
    struct pick pick;
    uint8_t source;
    uint8_t vc;
    uint8_t backlog;
    uint8_t outcome;
    uint8_t winner; /* the source to which it LOST */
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
};

/* The settings in the form that the stages look up. */
struct rules {
    int64_t chunk_beats;
    int64_t arrival_delay; /* from a start until the packet is present next door (SPEC L3) */
    int64_t refund_delay;  /* from a start until its refund counts (SPEC T6) */
    unsigned transfers;
    unsigned priority_source;
    unsigned priority_target;
    unsigned inject_share;
    unsigned dynamic_vcs; /* a set */
    enum break_rule break_rule;
    uint8_t escape_port[1 << PORTS]; /* by hints (SPEC R4) */
    uint8_t reception[MAX_SOURCES];  /* by source (SPEC R2) */
};

struct network {
    int64_t now; /* the cycle being simulated, or between calls the next one */
    struct rules rules;
    struct router *routers;
    struct pool pool;

    struct wheel wheel;
    uint32_t *woken;
    struct request_list chosen, granted, started; /* made in this cycle, 1 and 2 cycles ago */
    struct delay_line arrivals, link_refunds, reception_refunds;

    struct injector *injectors;
    struct packet_list *receiving; /* by node and reception FIFO */
    struct calendar senders;       /* by node: its host's next packet */
    struct calendar injections;    /* by node and FIFO: when it may open */
    struct calendar deliveries;    /* by node and FIFO: its oldest packet's last beat */

    const struct settings *settings;
    struct workload *workload;
    uint32_t nodes;
};

/* The most packets that one node's buffers hold. */
size_t network_node_packets(const struct settings *settings);

/* `network` starts as zeros. */
void network_lay_out(struct network *network, struct arena *arena, const struct settings *settings);
void network_boot(struct network *network, struct workload *workload);

/* Simulates the cycles before `until`. The state is then that of the last of them. */
void network_run(struct network *network, int64_t until);

/* The stages, in their order within a cycle. */
void inject_stage(struct network *network);
void deliver_stage(struct network *network);
void start_stage(struct network *network);
void choose_stage(struct network *network);
void grant_stage(struct network *network);

/* The ends of a packet's way, for boot and the start stage. */
void inject_boot(struct network *network, uint32_t node);
void inject_release(struct network *network, uint32_t node, unsigned fifo,
                    const struct descriptor *packet);
void receive_packet(struct network *network, uint32_t node, unsigned fifo, packet_handle packet);

static inline void wake(struct network *network, int64_t cycle, uint32_t node, unsigned source)
{
    wheel_wake(&network->wheel, cycle, node, bit(source));
}

/* The oldest packet of a queue that was not present is so from cycle `from`. */
static inline void make_present(struct network *network, uint32_t node, unsigned source,
                                unsigned vc, int64_t from)
{
    struct router *router = &network->routers[node];
    if (router->sources[source].present[vc]++ > 0)
        return;
    struct queue *queue = &router->queues[queue_index(source, vc)];
    router->sources[source].occupied |= (uint16_t)bit(vc);
    queue->ready_from = later(queue->ready_from, from);
    wake(network, queue->ready_from, node, source);
}

#endif
