/* Inside a workload: host.c hands out its packets, statistics.c counts what becomes of them,
 * totals.c sums them up, and figures.c makes the results. */
#ifndef TORUS_HOSTS_WORKLOAD_STATE_H
#define TORUS_HOSTS_WORKLOAD_STATE_H

#include "model/apps/event_queue.h"
#include "model/bounds/load_meter.h"
#include "model/hosts/checkpoint.h"
#include "model/hosts/workload.h"
#include "model/traffic/message_queue.h"
#include "model/traffic/outbox.h"
#include "model/traffic/relay.h"
#include "util/histogram.h"

/* Finite traffic is all window. */
enum phase { WARMUP, WINDOW, DRAIN, PHASES };

/* The terms of a message's time. */
enum { TERM_ONE, TERM_HOPS, TERM_BYTES, TERMS };

/* Those of parts add up. */
struct message_tally {
    int64_t count, bytes, hop_bytes, longest_time;
    __uint128_t time;
    double products[TERMS][TERMS + 1]; /* for pingpong: each term times each, and times the time */
};

struct host {
    uint8_t next_fifo[MAX_INJECT_PORTS]; /* for each queue */
    bool has_injected;
    unsigned corruption_turn;
    uint32_t rows_read;    /* of a trace */
    int64_t window_chunks; /* of its packets, delivered in the window */
    int64_t sends_from;    /* the cycle from which it is free to */
};

/* A host that has a receive_overhead. */
struct receiver {
    int64_t free_from;
    int64_t after_last_beat[MAX_RECEIVE_PORTS]; /* of the latest packet that it has booked */
};

/* Those of parts add up. */
struct flow_tally {
    int64_t offered[PHASES], delivered[PHASES]; /* packets */
    int64_t offered_chunks, delivered_chunks;   /* in the window */
    int64_t measured, longest_latency;
    __uint128_t latency;
};

struct offer_counts {
    int64_t good_packets[PHASES]; /* by the phase in which they were offered */
    int64_t window_chunks[ROLES];
};

struct tally {
    struct offer_counts taken;
    struct packet_counts packets;
    int64_t relayed, retries;
    int64_t delivered_in[PHASES];
    int64_t token_hops, measured_hops;
    int64_t chunks_before_boot;
    int64_t longest_wait;    /* -1 before the first */
    int64_t quiet_from;      /* the cycle after the last delivery or discard */
    int64_t slowest_latency; /* -1 before the first */
    uint64_t slowest_packet;
    uint64_t digest;
    struct message_tally messages;
};

/* What the hosts have offered and had delivered so far. */
struct offered_load {
    struct offer_counts offers; /* of steady traffic */
    int64_t unsent, unreachable;
    int64_t finite_packets; /* offered so far */
    double finite_chunks;
    int live_nodes[ROLES];
    int64_t delivered_chunks[ROLES];
    double least_delivered_chunks; /* NaN if no host has offered anything */
    struct load_reading load;
};

struct workload {
    struct plan plan;
    struct span own; /* this part's nodes */
    struct boundary *boundary;
    enum recipient recipient; /* of the remote events to its like in other parts */
    struct host *hosts;
    struct receiver *receivers; /* NULL without a receive_overhead */
    struct bytes *event_queues; /* by node; NULL but for a schedule or flows */
    struct flow_tally *flow_tallies;
    struct offer *heads;                /* of each node's queues, or of each flow */
    struct outboxes *outboxes;          /* NULL under a pattern */
    struct relays *relays;              /* NULL without faults */
    struct message_queue message_queue; /* for traffic = none */
    struct player *player;              /* NULL but for a schedule */
    struct amount posted;               /* by either */
    void *partials;                     /* the messages of which some packets have arrived */
    const struct host_observer *host_observer;
    struct histogram *role_latency; /* of each role; NULL but for a hot spot */
    int64_t window_start;
    double peak_rate;
    double collective_cycles; /* the bound of a built-in collective */
    struct load_meter *meter; /* of the window; NULL where it could not change the bound */

    const struct job_settings *job;
    const struct job_past *past;
    struct job_clock clock;
    int64_t checkpoints;          /* since the boot */
    struct checkpoint checkpoint; /* the latest of those, if a failure is to come */
    struct bytes journal;         /* since the boot, if a failure is to come */

    /* What `plan`, `past` and `boundary` point to. A part or a twin borrows them. */
    struct trace own_trace;
    struct flow_table own_flows;
    struct schedule own_schedule;
    struct fault_map *own_fault_map;
    struct job_past own_past;
    struct boundary own_boundary;

    struct tally tally;
    struct histogram latency;
};

struct offered_load workload_sum_offers(const struct workload *workload, int64_t now);
struct results workload_figures(const struct workload *workload, const struct offered_load *offered,
                                int64_t now);

/* posting.c. Sets the workload's outboxes, and its message queue or player. */
torus_status posting_start(struct workload *workload);

/* Posts the node's messages up to those of `now`. These two go by the job's time. */
void posting_advance(struct workload *workload, int node, int64_t now);

/* The next cycle in which that has something to do, or NEVER. */
int64_t posting_next_due(const struct workload *workload, int node);

/* Tells a packet that goes out in cycle `now` what it is part of. */
void posting_label(struct workload *workload, const struct segment *segment, int64_t now,
                   struct packet *packet);

/* checkpoint.c. The first brings hosts that have just started to the state of the job's past. */
void checkpoint_restore(struct workload *workload);
void checkpoint_release(struct checkpoint *checkpoint);
void checkpoint_note(struct workload *workload, struct item item);

/* For a cycle from `stops_at` on. Lets the job go on, if the network has drained. */
void checkpoint_if_drained(struct workload *workload, int64_t now);

/* flow_sources.c. A flow has one packet at a time in its node's outbox, so flows take turns. */
torus_status flows_start(struct workload *workload);
void flows_advance(struct workload *workload, int node, int64_t now);
struct send flow_send(const struct workload *workload, uint32_t flow);
void flow_take(struct workload *workload, uint32_t flow);
void flow_count_delivery(struct workload *workload, const struct packet *packet, int64_t cycle);

/* With the packets that it has offered before `now` and not sent, which it adds to the last two. */
struct flow_tally flow_tally_of(const struct workload *workload, uint32_t flow, int64_t now,
                                struct offer_counts *offers, int64_t *unsent);

/* figures.c */
bool flow_falls_behind(const struct plan *plan, uint32_t flow, const struct flow_tally *tally);

/* player.c. Sets the workload's player, and makes the first steps ready. */
torus_status player_start(struct workload *workload);
void player_free(struct player *player);

/* Plays the journal of the job's past, and posts the sends that it leaves unfinished. */
void player_restore(struct workload *workload);

/* Plays what is due up to `now`, in the job's time. */
void player_advance(struct workload *workload, int node, int64_t now);

/* What a send that has begun has posted. */
struct send player_send(const struct workload *workload, uint32_t send);

/* Gives the envelope for a packet that goes out in cycle `now`. */
struct envelope player_take(struct workload *workload, const struct segment *segment, int64_t now);

/* A whole message is at `node`, and counts from the next cycle. */
void player_arrive(struct workload *workload, int node, struct envelope envelope, int64_t cycle);

/* assembly.c. For a packet with an envelope, at its destination. Gives whether it was its message's
 * last. */
bool assembly_add(struct workload *workload, const struct packet *packet, int hops, int64_t cycle);

/* The messages of which some packets have arrived, as a `struct partial` each. */
void assembly_list_partials(const struct workload *workload, struct bytes *partials);
void assembly_add_partial(struct workload *workload, struct partial partial);
int64_t assembly_packets_arrived(const struct workload *workload, struct envelope envelope);

void message_tally_add(struct message_tally *sum, const struct message_tally *more);
struct message_results message_tally_results(const struct message_tally *tally);

static inline struct host *host_of(const struct workload *workload, int node)
{
    return &workload->hosts[node - workload->own.first];
}

static inline struct bytes *event_queue_of(const struct workload *workload, int node)
{
    return &workload->event_queues[node - workload->own.first];
}

static inline struct offer *heads_of(const struct workload *workload, int node)
{
    return workload->heads + (size_t)(node - workload->own.first) * (size_t)workload->plan.queues;
}

/* Of equally slow packets, the lowest id counts. */
static inline void note_latency(struct tally *tally, int64_t latency, uint64_t packet)
{
    if (latency > tally->slowest_latency ||
        (latency == tally->slowest_latency && packet < tally->slowest_packet)) {
        tally->slowest_latency = latency;
        tally->slowest_packet = packet;
    }
}

static inline void count_posted(struct workload *workload, struct length length)
{
    workload->tally.packets.to_inject += length_packets(length);
    workload->posted.packets += length_packets(length);
    workload->posted.chunks += (double)length_chunks(length);
}

static inline void post_message(struct workload *workload, int node, uint32_t id)
{
    workload->tally.packets.memory_failures += !outbox_post(workload->outboxes, node, id);
}

/* No packet is in the network or at a relay, and no copy is still to come. */
static inline bool workload_is_empty(const struct workload *workload)
{
    const struct packet_counts *counts = &workload->tally.packets;
    return workload_in_flight(workload) == 0 && counts->held == 0 &&
           counts->deposited >= counts->copies_due;
}

static inline bool is_steady(const struct workload *workload)
{
    return traffic_is_steady(workload->plan.traffic);
}

static inline enum phase phase_of(const struct workload *workload, int64_t cycle)
{
    return cycle < workload->window_start ? WARMUP : cycle < workload->plan.end ? WINDOW : DRAIN;
}

static inline void count_offer(const struct workload *workload, const struct offer *offer,
                               struct offer_counts *counts)
{
    enum phase phase = phase_of(workload, offer->cycle);
    counts->good_packets[phase] += !offer->malformed;
    counts->window_chunks[offer->role] += phase == WINDOW ? offer->header.chunks : 0;
}

#endif
