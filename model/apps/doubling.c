/* Collectives by recursive doubling and halving, among a power of two of the ranks. Each extra rank
 * has one of those stand in for it. */
#include "model/apps/schedule.h"

/* The blocks of the ranks that agree with `rank` up to and including `bit`. */
static int64_t bytes_of_group(const struct schedule *schedule, uint32_t rank, uint32_t bit)
{
    uint32_t ranks = (schedule->placement.ranks - 1 - rank % (2 * bit)) / (2 * bit) + 1;
    return ranks * schedule_block_bytes(schedule);
}

static int64_t bytes_to_partner(const struct schedule *schedule, uint32_t rank, uint32_t bit)
{
    enum pattern pattern = schedule->traffic->pattern;
    if (pattern == PATTERN_ALLREDUCE)
        return schedule->bytes;
    return bytes_of_group(schedule, pattern == PATTERN_ALLGATHER ? rank : rank ^ bit, bit);
}

/* What an extra rank hands over at first, or gets in the end. */
static int64_t bytes_of_extra_rank(const struct schedule *schedule, bool is_at_first)
{
    enum pattern pattern = schedule->traffic->pattern;
    int64_t block = schedule_block_bytes(schedule);
    if (pattern == PATTERN_ALLREDUCE)
        return schedule->bytes;
    if (pattern == PATTERN_ALLGATHER)
        return is_at_first ? block : block * (schedule->placement.ranks - 1);
    return is_at_first ? block * schedule->placement.ranks : block;
}

/* An allgather's messages grow, so it begins with the farthest partner and ends with the nearest.
 */
static void write_rank(struct schedule *schedule, uint32_t rank, uint32_t doubling)
{
    bool stands_in = rank + doubling < schedule->placement.ranks;
    uint32_t last = stands_in ? schedule_add(schedule, recv_step(rank, rank + doubling)) : NO_KEY;
    for (uint32_t round = 1; round < doubling; round *= 2) {
        uint32_t bit =
            schedule->traffic->pattern == PATTERN_ALLGATHER ? doubling / 2 / round : round;
        schedule_add_after(schedule, last,
                           send_step(rank, rank ^ bit, bytes_to_partner(schedule, rank, bit)));
        last = schedule_add_after(schedule, last, recv_step(rank, rank ^ bit));
    }
    if (stands_in)
        schedule_add_after(schedule, last,
                           send_step(rank, rank + doubling, bytes_of_extra_rank(schedule, false)));
}

void doubling_write(struct schedule *schedule)
{
    uint32_t doubling = 1U << (31 - __builtin_clz(schedule->placement.ranks));
    for (uint32_t rank = 0; rank < doubling; rank++)
        write_rank(schedule, rank, doubling);
    for (uint32_t rank = doubling; rank < schedule->placement.ranks; rank++) {
        schedule_add(schedule,
                     send_step(rank, rank - doubling, bytes_of_extra_rank(schedule, true)));
        schedule_add(schedule, recv_step(rank, rank - doubling));
    }
}
