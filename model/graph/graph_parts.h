/* Inside the simulator.
 *
 * Routers move units: whole packets, or under wormhole switching single chunks. A granted unit
 * never stalls, so all that follows from a grant is booked at once. A queue's head sleeps until
 * the cycle in which it could move, or until a port that it needs gets tokens back. */
#ifndef TORUS_GRAPH_GRAPH_PARTS_H
#define TORUS_GRAPH_GRAPH_PARTS_H

#include <assert.h>

#include "model/common/calendar.h"
#include "model/graph/graph.h"
#include "model/topology/topology.h"

/* The RTL's cycles from choosing a packet: to its tokens upstream, less the wire, and to its first
 * beat at the host. A packet is chosen this long after its last beat was injected, at the soonest.
 */
enum { REFUND_CYCLES = 3, RECEIVE_CYCLES = 5, INJECT_CYCLES = 2 };

/* Packets, units and refunds are numbered from 1. */
enum { NONE = 0 };

enum { MOST_TRANSFERS = 4 };

/* A crossbar's times are in ticks, since with a speed-up a short packet crosses within a cycle. */
enum { TICK_BITS = 8 };

struct stock {
    uint32_t *returned;
    uint32_t returned_count, issued, room;
};

static inline uint32_t stock_take(struct stock *stock)
{
    assert(stock->returned_count > 0 || stock->issued + 1 < stock->room);
    return stock->returned_count ? stock->returned[--stock->returned_count] : ++stock->issued;
}

static inline void stock_return(struct stock *stock, uint32_t number)
{
    stock->returned[stock->returned_count++] = number;
}

struct routed_packet {
    struct trip trip;
    int64_t age; /* the cycle from which it headed its injection FIFO; the lowest goes first */
    int hops;
    int steered_hops;  /* its hops when it was last steered, or -1 */
    uint32_t fifo;     /* the queue in which it began */
    uint32_t trail;    /* a circuit's last output so far */
    bool has_reserved; /* its global link, under RES */
    struct packet packet;
};

struct unit {
    int64_t ready;
    int64_t granted; /* its last hop */
    uint32_t next, routed;
    uint8_t chunks, charge;
    bool is_head, is_tail;
};

/* A VC of a link, or a lane of an injection FIFO. */
struct queue {
    uint32_t first, last;
    int64_t free_from;
    int chunks; /* in a FIFO */
    int router;
    uint32_t output; /* the two that its last head took */
    int vc;
};

struct input {
    int64_t transfer_free[MOST_TRANSFERS]; /* ticks */
    int64_t written_by;                    /* a FIFO can take another packet from this cycle */
    uint32_t upstream;
};

/* A link, or a reception FIFO. */
struct output {
    int64_t switch_free; /* ticks */
    int64_t link_free;
    int16_t tokens[MAX_TOPOLOGY_VCS];
    unsigned held; /* the VCs that wait for the rest of a packet */
    int router;
    uint32_t input;
    int delay, capacity;
    uint32_t holder; /* the packet whose probe has taken it, while that is on its way */
    uint32_t trail;  /* its output before this one */

    /* What Dragonfly routings go by. */
    int overdue;  /* tokens that would be back by now if the next router were idle */
    int promised; /* chunks that wait for it in this router, or that RES has reserved */
    int lateness; /* of the last refund, in cycles */
    bool is_flagged, was_flagged;
};

/* The head of a queue. */
struct waiter {
    int64_t age, wake;
    uint64_t awaited; /* outputs whose refunds wake it, as bit(output) */
    uint32_t queue;

    /* Its only way, once known, so that most of its tries need not route it again. */
    uint16_t port;
    uint8_t vcs, chunks;
};

struct station {
    struct waiter *waiters; /* oldest first */
    uint32_t count;
    uint64_t awaited, refunded;
};

struct refund {
    int64_t granted;
    uint32_t output;
    uint8_t vc, tokens;
    bool is_only_due; /* it marks the cycle in which an idle router would have sent it */
};

enum { REFUNDS, DELIVERIES, HOSTS, STATIONS, CALENDARS };

struct graph {
    const struct network_settings *settings;
    int smallest_unit; /* in chunks */
    const struct topology *topology;
    struct workload *workload;
    int chunk_beats, header_beats;
    int largest;           /* chunks in a packet */
    int lanes, lane_limit; /* of an injection FIFO; a lane takes a packet up to this many chunks */
    bool is_steered;

    /* Outputs are the ports, then each node's reception FIFOs. Inputs are the ports, then its
     * injection FIFOs. Each input has room for `vcs` queues. */
    uint32_t *first_port;
    uint32_t ports, first_fifo;
    struct output *outputs;
    struct input *inputs;
    struct queue *queues;
    struct station *stations;
    struct waiter *waiters;
    int64_t *flagged_at; /* for each group, under PB */

    struct routed_packet *packets;
    struct unit *units;
    struct refund *refunds;
    struct stock packet_stock, unit_stock, refund_stock;

    struct way *ways; /* room for one router's */
    uint32_t *moved;  /* and for its queues */
    int64_t now;
    struct calendar calendars[CALENDARS];
    struct arena arena;
};

/* Where a head goes. */
struct pick {
    uint32_t output;
    int vc, charge;
};

/* arbitrate.c */
void station_enlist(struct graph *graph, uint32_t queue);
void station_offer(struct graph *graph, uint32_t output, int64_t cycle);
void station_visit(struct graph *graph, int router);

/* move.c */
void queue_push(struct graph *graph, uint32_t queue, uint32_t unit);
uint32_t queue_pop(struct graph *graph, uint32_t queue, int64_t free_from);
void refund_book(struct graph *graph, struct refund refund, int64_t cycle);
void refund_arrive(struct graph *graph, uint32_t number);
void move_head(struct graph *graph, uint32_t queue, struct pick pick);
int64_t *free_transfer(const struct graph *graph, uint32_t queue);

/* hosts.c */
void host_wake(struct graph *graph, int node, int64_t cycle);
void host_inject(struct graph *graph, int node);
void host_receive(struct graph *graph, uint32_t routed);
uint32_t reception_fifo(const struct graph *graph, uint32_t queue,
                        const struct routed_packet *routed);

/* circuit.c. Gives true if the head has left its queue, or has sent its probe. */
bool circuit_advance(struct graph *graph, struct waiter *waiter);

/* steer.c. The first gives the cycles that a new packet waits for its reservation. */
int steer_reserve(struct graph *graph, int router, struct routed_packet *routed);
void steer(struct graph *graph, int router, struct routed_packet *routed);
void steer_note_grant(struct graph *graph, const struct unit *unit, uint32_t output, int64_t start);
int steer_refund_delay(const struct graph *graph, uint32_t upstream, uint32_t output);

static inline bool is_fifo(const struct graph *graph, uint32_t queue)
{
    return queue >= graph->first_fifo;
}

static inline uint32_t input_of(const struct graph *graph, uint32_t queue)
{
    return queue / (uint32_t)graph->settings->fabric.vcs;
}

static inline uint32_t queue_at(const struct graph *graph, uint32_t input, int vc)
{
    return input * (uint32_t)graph->settings->fabric.vcs + (uint32_t)vc;
}

static inline uint32_t output_at(const struct graph *graph, int router, int port)
{
    return graph->first_port[router] + (uint32_t)port;
}

/* The RTL's reception FIFOs lie beside its crossbar (SPEC A2). */
static inline bool needs_transfer(const struct graph *graph, bool has_arrived)
{
    return !has_arrived || graph->topology->family->is_switched;
}

static inline int hop_cycles(const struct graph *graph, const struct output *output)
{
    return hardware_hop_cycles(&graph->settings->hardware, output->delay);
}

static inline int round_trip(const struct graph *graph, const struct output *output)
{
    return hop_cycles(graph, output) + REFUND_CYCLES + output->delay;
}

static inline void wake_by(struct graph *graph, int calendar, uint32_t number, int64_t cycle)
{
    const struct timer *timer = calendar_timer(&graph->calendars[calendar], number);
    if (!timer->running || cycle < timer->cycle)
        calendar_set(&graph->calendars[calendar], number, cycle);
}

/* If not, the waiter wakes by then. */
static inline bool has_come(const struct graph *graph, int64_t cycle, struct waiter *waiter)
{
    if (cycle > graph->now)
        waiter->wake = earlier(waiter->wake, cycle);
    return cycle <= graph->now;
}

#endif
