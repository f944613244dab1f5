/* What each rank of an application does, and in which order: a GOAL file, or a built-in one. */
#ifndef TORUS_APPS_SCHEDULE_H
#define TORUS_APPS_SCHEDULE_H

#include "model/apps/trace.h"
#include "model/common/traffic_settings.h"
#include "model/faults/fault_map.h"
#include "util/bytes.h"

struct settings;

#define ANY UINT32_MAX /* source */
#define ANY_TAG UINT64_MAX
#define NO_KEY UINT32_MAX

enum { MAX_STEPS = 100000000, MAX_DEPENDENCIES = 4 * MAX_STEPS };

/* Steps that become ready together begin in this order. */
enum step_kind { STEP_SEND, STEP_RECV, STEP_CALC };

struct step {
    int64_t size; /* bytes, or the cycles of a calc */
    uint32_t rank, peer;
    uint64_t tag;
    uint32_t line; /* 0 in a built-in schedule */
    uint16_t cpu;
    uint8_t kind;
    bool deposit;

    /* From schedule_complete. */
    uint32_t needs;
    uint32_t first_dependency; /* of those on it; they end at the next step's first */
    uint32_t processor;
    uint32_t key; /* a send's among the pairs, a recv's among the channels */
};

struct dependency {
    uint32_t step, on;
    bool on_start; /* irequires */
};

struct key {
    uint32_t rank, peer;
    uint64_t tag;
};

/* Sorted, each once. */
struct keys {
    struct key *keys;
    uint32_t count;
};

struct schedule {
    const struct traffic_settings *traffic;
    const char *path; /* empty for a built-in schedule */
    struct placement placement;
    int payload; /* of a full packet */
    struct bytes step_list, dependency_list;

    /* From schedule_complete. */
    const struct step *steps; /* and one more */
    const struct dependency *dependencies;
    uint32_t step_count;
    struct keys processors, pairs, channels;
};

/* Release it also after a failure. `fault_map` may be NULL. */
torus_status schedule_make(const struct settings *settings, const struct fault_map *fault_map,
                           struct schedule *schedule);
void schedule_release(struct schedule *schedule);

/* The index of `key`, or NO_KEY. */
uint32_t keys_find(const struct keys *keys, struct key key);

static inline int schedule_node(const struct schedule *schedule, uint32_t rank)
{
    return schedule->placement.nodes[rank];
}

static inline struct length schedule_length(const struct schedule *schedule, uint32_t send)
{
    return (struct length){schedule->steps[send].size, schedule->payload};
}

/* For goal.c and collectives.c. Neither fails: schedule_make sees whether memory ran out. */
uint32_t schedule_add(struct schedule *schedule, struct step step);
void schedule_depend(struct schedule *schedule, struct dependency dependency);

torus_status goal_read(struct schedule *schedule);
torus_status collective_write(struct schedule *schedule);

#endif
