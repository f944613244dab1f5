/* Everything that defines a run, with the preset and defaults applied and contradictions refused.
 * A plain value: copy it freely. */
#ifndef TORUS_COMMON_SETTINGS_H
#define TORUS_COMMON_SETTINGS_H

#include <limits.h>

#include "model/common/geometry.h"
#include "model/common/topology_settings.h"
#include "util/paths.h"

enum { MAX_LINK_DELAY = 1000, MAX_FAULTS = 1024, MAX_THREADS = 1024, FOLLOW_NONE = -1 };

enum engine { ENGINE_MODEL, ENGINE_RTL, ENGINE_COSIM };

enum check {
    CHECK_QUICK, /* the model alone: conservation and deadlock, which cost nothing a cycle */
    CHECK_RULES, /* the checkers, with no comparison of RTL and model */
    CHECK_ALL
};

enum routing {
    ROUTING_ADAPTIVE,
    ROUTING_DETERMINISTIC,
    ROUTING_MIXED,
    ROUTING_MIN, /* from here on, a Dragonfly's */
    ROUTING_VAL,
    ROUTING_UGAL_L,
    ROUTING_UGAL_G,
    ROUTING_PAR,
    ROUTING_PB,
    ROUTING_CRT,
    ROUTING_RES
};

enum break_rule { BREAK_NONE, BREAK_NO_BUBBLE, BREAK_TRUE_SIZE, BREAK_FREE_ENTRY, BREAK_FREE_TURN };

enum synth_target { TARGET_ASIC, TARGET_GENERIC, TARGET_XILINX, TARGET_ECP5 };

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
    PATTERN_HALO, /* these five are schedules */
    PATTERN_BROADCAST,
    PATTERN_BROADCAST_TREE,
    PATTERN_ALLREDUCE,
    PATTERN_PINGPONG,
    PATTERN_NONE,
    PATTERN_TRACE,
    PATTERN_GOAL
};

struct traffic {
    enum pattern pattern;
    struct place argument; /* the offset of a shift, or the hot spot */
};

/* A dead link, by either of its ends, or a dead node, whose `port` means nothing. */
struct fault {
    uint8_t at[DIMENSIONS];
    uint8_t port;
};

struct faults {
    int count;
    struct fault list[MAX_FAULTS];
};

/* The nodes from one corner to the other, both included. */
struct box {
    bool is_given;
    struct place low, high;
};

static inline bool box_has(const struct box *box, struct place place)
{
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (place.at[dimension] < box->low.at[dimension] ||
            place.at[dimension] > box->high.at[dimension])
            return false;
    return true;
}

static inline int box_nodes(const struct box *box)
{
    int nodes = 1;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        nodes *= box->high.at[dimension] - box->low.at[dimension] + 1;
    return nodes;
}

/* A path is empty where none was given. */
struct settings {
    struct hardware hardware;
    double clock_mhz; /* 0 for none */
    char rtl[PATH_MAX];
    int netlist;

    struct geometry geometry;
    int link_delay;
    enum routing routing;
    enum hint_mode hints;
    int inject_share;
    enum break_rule break_rule;
    double bit_error_rate;
    struct faults dead_links, dead_nodes;

    struct topology topology;
    struct fabric fabric;

    struct traffic traffic;
    char trace[PATH_MAX];
    char map[PATH_MAX]; /* a name, or a path */
    double load;
    int burst_duty; /* % of the time in which a source is on */
    int burst_cycles;
    int hot_share; /* % of nodes that send to the hot spot; the others are the background */
    double background_load;
    unsigned chunk_sizes; /* bit n - 1 is set if packets of n chunks are drawn */
    int64_t warmup;
    int64_t cycles;
    int packets;
    int priority_share;  /* % of packets sent on the priority VC */
    int deposit_share;   /* % of packets sent along a line, with the deposit bit */
    int malformed_share; /* % of packets whose header fails a check of SPEC H4 */
    int sender_duty;     /* % of cycles in which a sender has the next beat of its packet */
    int receiver_duty;   /* % of cycles in which a receiver is ready */
    uint64_t seed;

    enum engine engine;
    enum check check;
    struct box rtl_nodes; /* if it is not given, all */
    int qualify;
    int threads;   /* the most to use, or 0 */
    bool coverage; /* no setting: only the program asks for it */
    char record[PATH_MAX];
    char failure_dir[PATH_MAX];
    int waveform; /* of a failure */

    char link_csv[PATH_MAX], message_csv[PATH_MAX], timeline[PATH_MAX], plot[PATH_MAX];
    int64_t follow; /* a packet's id, or FOLLOW_NONE */

    struct paths liberty, ram_liberty;
    enum synth_target target;
    double ram_access_ns;
};

static inline bool settings_are_steady(const struct settings *settings)
{
    return settings->traffic.pattern < PATTERN_ALLTOALL;
}

static inline bool settings_take_messages(const struct settings *settings)
{
    return settings->traffic.pattern == PATTERN_NONE;
}

/* Its hosts send as their programs say, and these wait for each other. */
static inline bool settings_have_schedule(const struct settings *settings)
{
    enum pattern pattern = settings->traffic.pattern;
    return (pattern >= PATTERN_HALO && pattern <= PATTERN_PINGPONG) || pattern == PATTERN_GOAL;
}

/* Not so a trace whose packets are corrupted, or sent elsewhere. */
static inline bool settings_have_messages(const struct settings *settings)
{
    return settings_have_schedule(settings) ||
           (settings->traffic.pattern == PATTERN_TRACE &&
            settings->malformed_share + settings->deposit_share == 0);
}

static inline bool settings_are_observed(const struct settings *settings)
{
    return settings->link_csv[0] || settings->message_csv[0] || settings->timeline[0] ||
           settings->plot[0] || settings->follow != FOLLOW_NONE;
}

static inline bool settings_give_rtl_to(const struct settings *settings, int node)
{
    return !settings->rtl_nodes.is_given ||
           box_has(&settings->rtl_nodes, geometry_place(&settings->geometry, node));
}

static inline bool settings_target_fpga(const struct settings *settings)
{
    return settings->target >= TARGET_XILINX;
}

static inline bool settings_have_faults(const struct settings *settings)
{
    return settings->dead_links.count > 0 || settings->dead_nodes.count > 0;
}

#endif
