/* Inside a workload: workload.c hands out its packets, and statistics.c keeps its figures. */
#ifndef TORUS_WORK_STATE_H
#define TORUS_WORK_STATE_H

#include "histogram.h"
#include "source.h"
#include "workload.h"

enum { ORDINARY, PRIORITY, QUEUES };

/* Finite traffic is all window. */
enum phase { WARMUP, WINDOW, DRAIN, PHASES };

struct host {
    struct offer head[QUEUES];
    uint16_t fifos[QUEUES]; /* those that each head may go into */
    uint8_t next_fifo;
    bool has_injected;
    unsigned spoil_turn;
    int64_t window_chunks; /* of its packets, delivered in the window */
};

/* Offers, by the phase in which they were made. */
struct offer_counts {
    int64_t good_packets[PHASES];
    int64_t chunks[PHASES];
};

struct tally {
    struct offer_counts taken;
    int64_t injected, delivered, discarded, deposited, retries;
    int64_t delivered_in[PHASES];
    int64_t token_hops, measured_hops;
    int64_t longest_wait; /* -1 before the first */
    int64_t quiet_from;   /* the cycle after the last delivery or discard */
    uint64_t digest;
    struct histogram latency;
};

struct workload {
    struct plan plan;
    struct host *hosts;
    struct trace own_trace; /* empty in a twin */
    int64_t window_start;
    int64_t finite_packets;
    double peak_rate;
    struct tally tally;
};

static inline enum phase phase_of(const struct workload *workload, int64_t cycle)
{
    return cycle < workload->window_start ? WARMUP : cycle < workload->plan.end ? WINDOW : DRAIN;
}

static inline void count_offer(const struct workload *workload, const struct offer *offer,
                               struct offer_counts *counts)
{
    enum phase phase = phase_of(workload, offer->cycle);
    counts->good_packets[phase] += !offer->malformed;
    counts->chunks[phase] += offer->chunks;
}

#endif
