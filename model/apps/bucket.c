/* The bucket algorithm: a reduce-scatter round the rings of one axis after the other, an allgather
 * that retraces it, or both. The vector is cut into slices that take the axes in different orders
 * and directions, so that all links work at once. */
#include <stdlib.h>
#include <sys/param.h>

#include "model/apps/ring_shares.h"
#include "model/apps/schedule.h"
#include "model/settings/table.h"

/* The ranks as their nodes lie, whatever their numbers. T changes fastest, and then X. */
struct grid {
    struct ring_axis axes[MAP_AXIS_COUNT];
    uint32_t stride[MAP_AXIS_COUNT];
    uint32_t *ranks;
};

struct slice {
    int axes[MAP_AXIS_COUNT];
    int axis_count;
    int direction; /* 1 or -1 */
    int64_t bytes; /* of each rank's block */
    int number;
};

/* Those that the ranks' nodes have. The single row of a topology may be longer than any axis. */
static int count_coordinates(const struct placement *placement, int axis)
{
    const struct geometry *geometry = &placement->network->geometry;
    if (geometry->size[axis] > MAX_AXIS_NODES)
        return geometry->size[axis];
    bool is_used[MAX_AXIS_NODES] = {0};
    int used = 0;
    for (uint32_t rank = 0; rank < placement->ranks; rank++) {
        int at = geometry_place(geometry, placement->nodes[rank]).at[axis];
        used += !is_used[at];
        is_used[at] = true;
    }
    return used;
}

static void measure_grid(const struct placement *placement, struct grid *grid)
{
    const struct geometry *geometry = &placement->network->geometry;
    int each = (int)placement->ranks;
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        int used = count_coordinates(placement, axis);
        grid->axes[axis] =
            (struct ring_axis){used, geometry->mesh[axis] || used < geometry->size[axis]};
        each /= MAX(used, 1);
    }
    grid->axes[AXIS_T].size = each;
}

static int compare_by_node(const void *left, const void *right, void *nodes)
{
    uint32_t one = *(const uint32_t *)left;
    uint32_t other = *(const uint32_t *)right;
    int apart = ((const int32_t *)nodes)[one] - ((const int32_t *)nodes)[other];
    return apart != 0 ? apart : (int)one - (int)other;
}

/* Whether each point of the grid is a node that has as many ranks as the others. */
static bool fills_grid(const struct placement *placement, const struct grid *grid)
{
    uint32_t each = (uint32_t)grid->axes[AXIS_T].size;
    if (each * (uint32_t)(grid->axes[0].size * grid->axes[1].size * grid->axes[2].size) !=
        placement->ranks)
        return false;
    for (uint32_t at = 1; at < placement->ranks; at++)
        if ((placement->nodes[grid->ranks[at]] != placement->nodes[grid->ranks[at - 1]]) !=
            (at % each == 0))
            return false;
    return true;
}

/* Ranks that fill no grid make a single ring. */
static void lay_out_grid(const struct placement *placement, struct grid *grid)
{
    const struct faults *dead_links = &placement->network->dead_links;
    for (uint32_t rank = 0; rank < placement->ranks; rank++)
        grid->ranks[rank] = rank;
    qsort_r(grid->ranks, placement->ranks, sizeof *grid->ranks, compare_by_node, placement->nodes);
    measure_grid(placement, grid);
    for (int at = 0; at < dead_links->count; at++)
        grid->axes[dead_links->list[at].port / 2].is_broken = true;
    if (!fills_grid(placement, grid))
        for (int axis = 0; axis < MAP_AXIS_COUNT; axis++)
            grid->axes[axis].size = axis == 0 ? (int)placement->ranks : 1;
    grid->stride[AXIS_T] = 1;
    for (int axis = 0, before = AXIS_T; axis < DIMENSIONS; before = axis++)
        grid->stride[axis] = grid->stride[before] * (uint32_t)grid->axes[before].size;
}

/* The ranks of a node combine their data first, so that it crosses the links only once. */
static int cut_slices(const struct grid *grid, int64_t block_bytes, struct slice slices[MAX_SLICES])
{
    struct ring_share shares[AXIS_ORDERS];
    ring_shares_choose(grid->axes, shares);
    int count = 0;
    int64_t halves = 0; /* of shares */
    int64_t bytes_cut = 0;
    for (int number = 0; number < MAX_SLICES; number++) {
        const struct ring_share *order = &shares[number / 2];
        halves += order->share;
        int64_t end = (block_bytes * halves + ALL_SHARES) / (2 * (int64_t)ALL_SHARES);
        struct slice slice = {
            .direction = number % 2 ? -1 : 1, .bytes = end - bytes_cut, .number = number};
        bytes_cut = end;
        if (grid->axes[AXIS_T].size > 1)
            slice.axes[slice.axis_count++] = AXIS_T;
        for (int at = 0; at < order->axis_count; at++)
            slice.axes[slice.axis_count++] = order->axes[at];
        if (slice.bytes > 0)
            slices[count++] = slice;
    }
    return count;
}

static uint32_t rank_beside(const struct grid *grid, uint32_t point, int axis, int direction)
{
    int size = grid->axes[axis].size;
    int own = (int)(point / grid->stride[axis]) % size;
    int next = (own + direction + size) % size;
    return grid->ranks[point + (uint32_t)(next - own) * grid->stride[axis]];
}

/* Each message but the first passes on the one that came before it. A slice's phases count through
 * the reduce-scatter and on through the allgather. Gives the recv. */
static uint32_t write_ring(struct schedule *schedule, const struct grid *grid, uint32_t point,
                           const struct slice *slice, int phase, uint32_t after)
{
    int depth = phase < slice->axis_count ? phase : 2 * slice->axis_count - 1 - phase;
    int axis = slice->axes[depth];
    int64_t bytes = slice->bytes;
    for (int later = depth + 1; later < slice->axis_count; later++)
        bytes *= grid->axes[slice->axes[later]].size;

    uint32_t rank = grid->ranks[point];
    struct step send = send_step(rank, rank_beside(grid, point, axis, slice->direction), bytes);
    struct step recv = recv_step(rank, rank_beside(grid, point, axis, -slice->direction));
    send.times = recv.times = (uint32_t)grid->axes[axis].size - 1;
    send.paced = send.times - 1;
    send.tag = recv.tag = (uint64_t)phase * MAX_SLICES + (uint64_t)slice->number;
    send.way = slice->direction < 0 ? HINTS_MINUS : HINTS_PLUS;
    uint32_t sending = schedule_add_after(schedule, after, send);
    uint32_t receiving = schedule_add_after(schedule, after, recv);
    schedule_depend(schedule, (struct dependency){sending, receiving, ON_EACH_RUN});
    return receiving;
}

/* A rank ends a phase in all slices before it begins the next. Otherwise one slice's long messages
 * would hold up another's short ones, and the links would fall idle in turn. */
static void write_rank(struct schedule *schedule, const struct grid *grid, uint32_t point,
                       const struct slice *slices, int slice_count)
{
    enum pattern pattern = schedule->traffic->pattern;
    int first = pattern == PATTERN_ALLGATHER ? slices->axis_count : 0;
    int end = (pattern == PATTERN_REDUCESCATTER ? 1 : 2) * slices->axis_count;
    uint32_t phase_before = NO_KEY;
    for (int phase = first; phase < end; phase++) {
        uint32_t phase_end = schedule_add(
            schedule, (struct step){.rank = grid->ranks[point], .times = 1, .kind = STEP_CALC});
        for (const struct slice *slice = slices; slice < slices + slice_count; slice++) {
            uint32_t recv = write_ring(schedule, grid, point, slice, phase, phase_before);
            schedule_depend(schedule, (struct dependency){phase_end, recv, ON_END});
        }
        phase_before = phase_end;
    }
}

torus_status bucket_write(struct schedule *schedule)
{
    struct grid grid;
    ALLOCATE(grid.ranks, schedule->placement.ranks);
    lay_out_grid(&schedule->placement, &grid);
    struct slice slices[MAX_SLICES] = {0};
    int slice_count = cut_slices(&grid, schedule_block_bytes(schedule), slices);
    for (uint32_t point = 0; point < schedule->placement.ranks; point++)
        write_rank(schedule, &grid, point, slices, slice_count);
    free(grid.ranks);
    return TORUS_OK;
}
