/* The built-in schedules of docs/guide/applications.md. */
#include <inttypes.h>
#include <stdio.h>

#include "model/apps/schedule.h"
#include "model/settings/timing.h"
#include "util/fail.h"

static int64_t whole_message(const struct schedule *schedule)
{
    return (int64_t)schedule->traffic->packets * schedule->payload;
}

/* `after` may be NO_KEY. */
static uint32_t add_after(struct schedule *schedule, uint32_t after, struct step step)
{
    uint32_t added = schedule_add(schedule, step);
    if (after != NO_KEY)
        schedule_depend(schedule, (struct dependency){.step = added, .on = after});
    return added;
}

static uint32_t send(struct schedule *schedule, uint32_t after, uint32_t rank, uint32_t to,
                     int64_t bytes)
{
    return add_after(schedule, after, (struct step){bytes, rank, to, .kind = STEP_SEND});
}

static uint32_t receive(struct schedule *schedule, uint32_t after, uint32_t rank, uint32_t from)
{
    return add_after(schedule, after, (struct step){0, rank, from, .kind = STEP_RECV});
}

static void write_halo(struct schedule *schedule, uint32_t rank)
{
    for (int port = 0; port < PORTS; port++) {
        int neighbor = geometry_neighbor(&schedule->placement.network->geometry, (int)rank, port);
        if (neighbor == NO_NODE)
            continue;
        send(schedule, NO_KEY, rank, (uint32_t)neighbor, whole_message(schedule));
        receive(schedule, NO_KEY, rank, (uint32_t)neighbor);
    }
}

/* From coordinate 0, as far each way as the hardware's hints go. */
static void fill_line(struct schedule *schedule, uint32_t after, uint32_t node, int dimension)
{
    const struct geometry *geometry = &schedule->placement.network->geometry;
    struct place end = geometry_place(geometry, (int)node);
    int size = geometry->size[dimension];
    int reach =
        geometry->mesh[dimension] ? size - 1 : geometry_plus_reach(geometry, end, dimension);
    for (end.at[dimension] = reach; end.at[dimension] <= reach + 1; end.at[dimension]++)
        if (end.at[dimension] > 0 && end.at[dimension] < size)
            add_after(schedule, after,
                      (struct step){schedule->payload, node, (uint32_t)geometry_node(geometry, end),
                                    .kind = STEP_SEND, .deposit = true});
}

/* A node passes each packet on along the dimensions after the one by which it came. */
static void write_broadcast(struct schedule *schedule, uint32_t node)
{
    struct place place = geometry_place(&schedule->placement.network->geometry, (int)node);
    for (int packet = 0; packet < schedule->traffic->packets; packet++) {
        uint32_t arrival = node > 0 ? receive(schedule, NO_KEY, node, ANY) : NO_KEY;
        for (int dimension = DIMENSIONS - 1; dimension >= 0 && place.at[dimension] == 0;
             dimension--)
            fill_line(schedule, arrival, node, dimension);
    }
}

/* A rank's parent lacks its lowest bit. The child with the most below it goes first. */
static void write_tree(struct schedule *schedule, uint32_t rank)
{
    uint32_t lowest_bit = rank > 0 ? rank & -rank : MAX_RANKS;
    for (int packet = 0; packet < schedule->traffic->packets; packet++) {
        uint32_t arrival = rank > 0 ? receive(schedule, NO_KEY, rank, rank - lowest_bit) : NO_KEY;
        for (uint32_t bit = lowest_bit / 2; bit > 0; bit /= 2)
            if (rank + bit < schedule->placement.ranks)
                send(schedule, arrival, rank, rank + bit, schedule->payload);
    }
}

/* Recursive doubling among a power of two. Each rank beyond that has one of those stand in for it.
 */
static void write_allreduce(struct schedule *schedule, uint32_t rank)
{
    uint32_t ranks = schedule->placement.ranks;
    uint32_t doubling = 1U << (31 - __builtin_clz(ranks));
    int64_t bytes = whole_message(schedule);
    if (rank >= doubling) {
        send(schedule, NO_KEY, rank, rank - doubling, bytes);
        receive(schedule, NO_KEY, rank, rank - doubling);
        return;
    }
    bool stands_in = rank + doubling < ranks;
    uint32_t sum = stands_in ? receive(schedule, NO_KEY, rank, rank + doubling) : NO_KEY;
    for (uint32_t bit = 1; bit < doubling; bit *= 2) {
        send(schedule, sum, rank, rank ^ bit, bytes);
        sum = receive(schedule, sum, rank, rank ^ bit);
    }
    if (stands_in)
        send(schedule, sum, rank, rank + doubling, bytes);
}

static uint32_t write_round_trip(struct schedule *schedule, uint32_t after, uint32_t partner,
                                 int64_t bytes)
{
    send(schedule, after, 0, partner, bytes);
    send(schedule, receive(schedule, NO_KEY, partner, 0), partner, 0, bytes);
    return receive(schedule, after, 0, partner);
}

/* The partners lie on a path from node 0 to the farthest node. */
static torus_status write_pingpong(struct schedule *schedule)
{
    const struct geometry *geometry = &schedule->placement.network->geometry;
    struct place place = {0};
    uint32_t last = NO_KEY;
    TRY(placement_check_rank(&schedule->placement, 0));
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int size = geometry->size[dimension];
        while (place.at[dimension] < (geometry->mesh[dimension] ? size - 1 : size / 2)) {
            place.at[dimension]++;
            uint32_t partner = (uint32_t)geometry_node(geometry, place);
            TRY(placement_check_rank(&schedule->placement, partner));
            for (int chunks = 1; chunks <= MAX_CHUNKS; chunks++)
                if (schedule->traffic->chunk_sizes >> (chunks - 1) & 1)
                    last = write_round_trip(schedule, last, partner,
                                            chunks * CHUNK_BYTES - PACKET_OVERHEAD);
            if (schedule->traffic->packets > 1)
                last = write_round_trip(schedule, last, partner, whole_message(schedule));
        }
    }
    return TORUS_OK;
}

static torus_status check_size(const struct schedule *schedule)
{
    enum pattern pattern = schedule->traffic->pattern;
    uint32_t ranks = schedule->placement.ranks;
    int nodes = geometry_nodes(&schedule->placement.network->geometry);
    if (pattern == PATTERN_HALO ? ranks != (uint32_t)nodes : ranks < 2)
        return failure(TORUS_BAD_INPUT,
                       "%s places %" PRIu32 " ranks, which does not fit this traffic\n"
                       "  halo needs one for each of the %d nodes, and the others two or more.",
                       schedule->placement.map, ranks, nodes);
    double steps_each = pattern == PATTERN_HALO        ? 2 * PORTS
                        : pattern == PATTERN_ALLREDUCE ? 2 * (32 - __builtin_clz(ranks))
                                                       : 2.0 * schedule->traffic->packets;
    if (steps_each * ranks > MAX_STEPS)
        return failure(TORUS_BAD_INPUT,
                       "this traffic takes %.3g steps, and a schedule holds at most %d\n"
                       "  Use fewer nodes or, for a broadcast, fewer packets.",
                       steps_each * ranks, MAX_STEPS);
    return TORUS_OK;
}

torus_status collective_write(struct schedule *schedule)
{
    enum pattern pattern = schedule->traffic->pattern;
    if (pattern == PATTERN_PINGPONG)
        return write_pingpong(schedule);
    TRY(check_size(schedule));
    schedule->payload = largest_chunks(schedule->traffic) * CHUNK_BYTES - PACKET_OVERHEAD;
    void (*write)(struct schedule *, uint32_t) = pattern == PATTERN_HALO        ? write_halo
                                                 : pattern == PATTERN_BROADCAST ? write_broadcast
                                                 : pattern == PATTERN_ALLREDUCE ? write_allreduce
                                                                                : write_tree;
    for (uint32_t rank = 0; rank < schedule->placement.ranks; rank++) {
        TRY(placement_check_rank(&schedule->placement, rank));
        write(schedule, rank);
    }
    return TORUS_OK;
}
