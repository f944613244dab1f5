/* How long packets take when nothing is in their way. */
#ifndef TORUS_SETTINGS_TIMING_H
#define TORUS_SETTINGS_TIMING_H

#include "model/common/network_settings.h"
#include "model/common/traffic_settings.h"

/* SPEC Z2, K16, Q6 */
int64_t idle_latency(const struct network_settings *network, int chunks, int hops);

int largest_chunks(const struct traffic_settings *traffic);

/* The bytes of a message that the largest packet carries. */
static inline int largest_payload(const struct traffic_settings *traffic)
{
    return payload_bytes(largest_chunks(traffic));
}

/* The idle latency of the largest packet on the longest path, with the hosts' pauses, the
 * retransmissions that bit errors cause on average and, with faults, a relay. */
int64_t crossing_cycles(const struct network_settings *network,
                        const struct traffic_settings *traffic);

/* The cycles in which a hot spot's traffic could fill one input of every node, which is about how
 * long its congestion takes to reach the background. 0 without a background, or if one link can
 * carry that traffic. */
int64_t congestion_cycles(const struct network_settings *network,
                          const struct traffic_settings *traffic);

/* The mean cycles from the start of one burst to the next; 0 without bursts. */
int64_t burst_period(const struct traffic_settings *traffic);

/* link_limit.c. What the tokens' round trip leaves of a link, for a stream between neighbours. */
struct link_limit {
    int round_trip;    /* in cycles */
    double share;      /* of the link's rate; 1 if the buffers cover the round trip */
    int buffer_tokens; /* the fewest that give `best_share` */
    double best_share; /* below 1 if the replay buffer is too small */
};

struct link_limit link_limit_of(const struct network_settings *network,
                                const struct traffic_settings *traffic);

/* algorithm.c. By an estimate of both, for a collective of `bytes`. */
enum algorithm faster_algorithm(const struct network_settings *network,
                                const struct traffic_settings *traffic);

/* Both are NaN without a clock. A megabyte is 10^6 bytes. */
double nanoseconds(const struct network_settings *network, double cycles);
double megabytes_a_second(const struct network_settings *network, double beats_a_cycle);

#endif
