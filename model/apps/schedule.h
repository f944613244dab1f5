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

/* A built-in step may run several times, one after the other, so that a schedule's size does not
 * grow with that of its messages. */
struct step {
    int64_t size; /* bytes, or the cycles of a calc */
    uint32_t rank, peer;
    uint64_t tag;
    uint32_t line; /* 0 in a built-in schedule */
    uint32_t times;
    uint32_t paced; /* its last so many runs each wait for one more run of another step */
    uint16_t cpu;
    uint8_t kind;
    bool deposit : 1;
    enum hint_mode way : 2; /* where both links of a ring lead to the peer */

    /* From schedule_make. */
    uint32_t needs;
    uint32_t first_dependency; /* of those on it; they end at the next step's first */
    uint32_t processor;
    uint32_t key; /* a send's among the pairs, a recv's among the channels */
};

struct dependency {
    uint32_t step, on;
    enum trigger { ON_END, ON_START, ON_EACH_RUN } trigger; /* the last is for `paced` */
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
    int payload;   /* of a full packet */
    int64_t bytes; /* a built-in collective's vector, or a halo's message */
    struct bytes step_list, dependency_list;

    /* From schedule_make. */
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

/* For those that write a schedule. None fails: schedule_make sees whether memory ran out. */
uint32_t schedule_add(struct schedule *schedule, struct step step);
void schedule_depend(struct schedule *schedule, struct dependency dependency);

/* The step begins once `after` has ended, unless that is NO_KEY. */
uint32_t schedule_add_after(struct schedule *schedule, uint32_t after, struct step step);

static inline struct step send_step(uint32_t rank, uint32_t to, int64_t bytes)
{
    return (struct step){bytes, rank, to, .times = 1, .kind = STEP_SEND};
}

static inline struct step recv_step(uint32_t rank, uint32_t from)
{
    return (struct step){0, rank, from, .times = 1, .kind = STEP_RECV};
}

torus_status goal_read(struct schedule *schedule);
torus_status built_in_write(struct schedule *schedule);

/* Each writes the collective for all ranks. */
void doubling_write(struct schedule *schedule);
torus_status bucket_write(struct schedule *schedule);

/* A collective's vector has a block of this many bytes for each rank. */
static inline int64_t schedule_block_bytes(const struct schedule *schedule)
{
    return (schedule->bytes - 1) / schedule->placement.ranks + 1;
}

#endif
