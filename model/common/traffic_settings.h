/* The settings of what the hosts send, and when. */
#ifndef TORUS_COMMON_TRAFFIC_SETTINGS_H
#define TORUS_COMMON_TRAFFIC_SETTINGS_H

#include "model/common/geometry.h"

enum pattern {
    PATTERN_UNIFORM,
    PATTERN_TRANSPOSE,
    PATTERN_BITREV,
    PATTERN_BITCOMP,
    PATTERN_SHUFFLE,
    PATTERN_TORNADO,
    PATTERN_NEIGHBOR,
    PATTERN_RANDPERM,
    PATTERN_SHIFT,
    PATTERN_HOTSPOT,
    PATTERN_NEXT_GROUP,
    PATTERN_ALLTOALL,
    PATTERN_LINEFILL,
    PATTERN_HALO, /* these seven are schedules */
    PATTERN_BROADCAST,
    PATTERN_BROADCAST_TREE,
    PATTERN_ALLREDUCE,
    PATTERN_ALLGATHER,
    PATTERN_REDUCESCATTER,
    PATTERN_PINGPONG,
    PATTERN_NONE,
    PATTERN_TRACE,
    PATTERN_GOAL,
    PATTERN_FLOWS
};

enum algorithm { ALGORITHM_DOUBLING, ALGORITHM_BUCKET };

enum { MAX_RANKS_PER_NODE = 64 };

struct traffic_settings {
    enum pattern pattern;
    struct place argument; /* the offset of a shift, or the hot spot */
    double load;
    int burst_duty; /* % of the time in which a source is on */
    int burst_cycles;
    int hot_share; /* % of nodes that send to the hot spot; the others are the background */
    double background_load;
    unsigned chunk_sizes; /* bit n - 1 is set if packets of n chunks are drawn */
    int64_t warmup;
    int64_t cycles;
    int packets;
    int64_t bytes; /* in place of `packets`, or 0 */
    enum algorithm algorithm;
    int ranks_per_node;
    int priority_share;  /* % of packets sent on the priority VC */
    int deposit_share;   /* % of packets sent along a line, with the deposit bit */
    int malformed_share; /* % of packets whose header fails a check of SPEC H4 */
    int sender_duty;     /* % of cycles in which a sender has the next beat of its packet */
    int receiver_duty;   /* % of cycles in which a receiver is ready */
    int send_overhead, receive_overhead; /* a host's cycles for each packet */
};

static inline bool traffic_is_steady(const struct traffic_settings *traffic)
{
    return traffic->pattern < PATTERN_ALLTOALL || traffic->pattern == PATTERN_FLOWS;
}

static inline bool traffic_takes_messages(const struct traffic_settings *traffic)
{
    return traffic->pattern == PATTERN_NONE;
}

/* Its hosts send as their programs say, and these wait for each other. */
static inline bool traffic_has_schedule(const struct traffic_settings *traffic)
{
    enum pattern pattern = traffic->pattern;
    return (pattern >= PATTERN_HALO && pattern <= PATTERN_PINGPONG) || pattern == PATTERN_GOAL;
}

static inline bool pattern_is_broadcast(enum pattern pattern)
{
    return pattern == PATTERN_BROADCAST || pattern == PATTERN_BROADCAST_TREE;
}

static inline bool pattern_has_algorithms(enum pattern pattern)
{
    return pattern >= PATTERN_ALLREDUCE && pattern <= PATTERN_REDUCESCATTER;
}

static inline bool traffic_is_collective(const struct traffic_settings *traffic)
{
    return pattern_is_broadcast(traffic->pattern) || pattern_has_algorithms(traffic->pattern);
}

/* Not so a trace whose packets are corrupted, or sent elsewhere. */
static inline bool traffic_has_messages(const struct traffic_settings *traffic)
{
    return traffic_has_schedule(traffic) ||
           (traffic->pattern == PATTERN_TRACE &&
            traffic->malformed_share + traffic->deposit_share == 0);
}

#endif
