/* The built-in schedules of docs/guide/applications.md. */
#include <inttypes.h>

#include "model/apps/ring_shares.h"
#include "model/apps/schedule.h"
#include "model/settings/timing.h"
#include "util/fail.h"

/* The grid of ranks has the shape of the network, but is longer in X if nodes have several. */
static void write_halo(struct schedule *schedule, uint32_t rank)
{
    struct geometry grid = schedule->placement.network->geometry;
    grid.size[0] *= (int)schedule->placement.ranks / geometry_nodes(&grid);
    for (int port = 0; port < PORTS; port++) {
        int neighbor = geometry_neighbor(&grid, (int)rank, port);
        if (neighbor == NO_NODE)
            continue;
        struct step send = send_step(rank, (uint32_t)neighbor, schedule->bytes);
        send.way = port % 2 ? HINTS_MINUS : HINTS_PLUS;
        schedule_add(schedule, send);
        schedule_add(schedule, recv_step(rank, (uint32_t)neighbor));
    }
}

/* A broadcast passes each packet on as it arrives. These are some of one size, at one rank. */
struct stream {
    uint32_t rank;
    uint32_t packets;
    int bytes;     /* of each, and their tag */
    uint32_t recv; /* NO_KEY at the root */
};

static void receive_stream(struct schedule *schedule, struct stream *stream, uint32_t from)
{
    struct step recv = recv_step(stream->rank, from);
    recv.times = stream->packets;
    recv.tag = (uint64_t)stream->bytes;
    stream->recv = stream->rank > 0 ? schedule_add(schedule, recv) : NO_KEY;
}

static void forward_stream(struct schedule *schedule, struct stream stream, uint32_t to,
                           bool deposit)
{
    struct step send = send_step(stream.rank, to, stream.bytes);
    send.times = stream.packets;
    send.paced = stream.recv == NO_KEY ? 0 : stream.packets;
    send.tag = (uint64_t)stream.bytes;
    send.deposit = deposit;
    uint32_t added = schedule_add(schedule, send);
    if (stream.recv != NO_KEY)
        schedule_depend(schedule, (struct dependency){added, stream.recv, ON_EACH_RUN});
}

/* From coordinate 0, as far each way as the hardware's hints go. */
static void fill_line(struct schedule *schedule, struct stream stream, int dimension)
{
    const struct geometry *geometry = &schedule->placement.network->geometry;
    struct place end = geometry_place(geometry, (int)stream.rank);
    int size = geometry->size[dimension];
    int reach =
        geometry->mesh[dimension] ? size - 1 : geometry_plus_reach(geometry, end, dimension);
    for (end.at[dimension] = reach; end.at[dimension] <= reach + 1; end.at[dimension]++)
        if (end.at[dimension] > 0 && end.at[dimension] < size)
            forward_stream(schedule, stream, (uint32_t)geometry_node(geometry, end), true);
}

/* A node passes each packet on along the dimensions after the one by which it came. */
static void stream_along_lines(struct schedule *schedule, struct stream stream)
{
    struct place place = geometry_place(&schedule->placement.network->geometry, (int)stream.rank);
    receive_stream(schedule, &stream, ANY);
    for (int dimension = DIMENSIONS - 1; dimension >= 0 && place.at[dimension] == 0; dimension--)
        fill_line(schedule, stream, dimension);
}

/* A rank's parent lacks its lowest bit. The child with the most below it goes first. */
static void stream_down_tree(struct schedule *schedule, struct stream stream)
{
    uint32_t rank = stream.rank;
    uint32_t lowest_bit = rank > 0 ? rank & -rank : MAX_RANKS;
    receive_stream(schedule, &stream, rank - lowest_bit);
    for (uint32_t bit = lowest_bit / 2; bit > 0; bit /= 2)
        if (rank + bit < schedule->placement.ranks)
            forward_stream(schedule, stream, rank + bit, false);
}

static void write_broadcast(struct schedule *schedule, uint32_t rank)
{
    const struct stream streams[] = {
        {rank, (uint32_t)(schedule->bytes / schedule->payload), schedule->payload, NO_KEY},
        {rank, 1, (int)(schedule->bytes % schedule->payload), NO_KEY}};
    for (const struct stream *stream = streams; stream < streams + 2; stream++) {
        if (stream->packets == 0 || stream->bytes == 0)
            continue;
        if (schedule->traffic->pattern == PATTERN_BROADCAST)
            stream_along_lines(schedule, *stream);
        else
            stream_down_tree(schedule, *stream);
    }
}

static uint32_t write_round_trip(struct schedule *schedule, uint32_t after, uint32_t partner,
                                 int64_t bytes)
{
    schedule_add_after(schedule, after, send_step(0, partner, bytes));
    uint32_t ping = schedule_add(schedule, recv_step(partner, 0));
    schedule_add_after(schedule, ping, send_step(partner, 0, bytes));
    return schedule_add_after(schedule, after, recv_step(0, partner));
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
                    last = write_round_trip(schedule, last, partner, payload_bytes(chunks));
            if (schedule->traffic->packets > 1)
                last = write_round_trip(schedule, last, partner,
                                        (int64_t)schedule->traffic->packets * schedule->payload);
        }
    }
    return TORUS_OK;
}

static int most_steps_each(const struct schedule *schedule)
{
    enum { PHASES = 2 * (DIMENSIONS + 1), SEND_AND_RECV = 2 };
    if (!pattern_has_algorithms(schedule->traffic->pattern))
        return SEND_AND_RECV * PORTS;
    if (schedule->traffic->algorithm == ALGORITHM_BUCKET)
        return PHASES * (SEND_AND_RECV * MAX_SLICES + 1);
    return SEND_AND_RECV * (32 - __builtin_clz(schedule->placement.ranks));
}

static torus_status check_size(const struct schedule *schedule)
{
    enum pattern pattern = schedule->traffic->pattern;
    uint32_t ranks = schedule->placement.ranks;
    uint32_t nodes = (uint32_t)geometry_nodes(&schedule->placement.network->geometry);
    if (pattern == PATTERN_HALO ? ranks % nodes != 0 : ranks < 2)
        return failure(TORUS_BAD_INPUT,
                       "%s places %" PRIu32 " ranks, which does not fit this traffic\n"
                       "  halo needs a multiple of the %" PRIu32
                       " nodes, and the others two or more.",
                       schedule->placement.map, ranks, nodes);
    double steps_each = most_steps_each(schedule);
    if (steps_each * ranks > MAX_STEPS)
        return failure(TORUS_BAD_INPUT,
                       "this traffic takes up to %.3g steps, and a schedule holds at most %d\n"
                       "  Use fewer ranks.",
                       steps_each * ranks, MAX_STEPS);
    for (uint32_t rank = 0; rank < ranks; rank++)
        TRY(placement_check_rank(&schedule->placement, rank));
    return TORUS_OK;
}

torus_status built_in_write(struct schedule *schedule)
{
    const struct traffic_settings *traffic = schedule->traffic;
    if (traffic->pattern == PATTERN_PINGPONG)
        return write_pingpong(schedule);
    TRY(check_size(schedule));
    schedule->payload = largest_payload(traffic);
    schedule->bytes =
        traffic->bytes > 0 ? traffic->bytes : (int64_t)traffic->packets * schedule->payload;
    if (!pattern_has_algorithms(traffic->pattern))
        for (uint32_t rank = 0; rank < schedule->placement.ranks; rank++)
            (traffic->pattern == PATTERN_HALO ? write_halo : write_broadcast)(schedule, rank);
    else if (traffic->algorithm == ALGORITHM_DOUBLING)
        doubling_write(schedule);
    else
        return bucket_write(schedule);
    return TORUS_OK;
}
