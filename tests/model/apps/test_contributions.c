/* Runs the collectives' schedules on data, with nothing but their dependencies to order the steps.
 * What each message holds comes from the textbook, and must have the size that the step says. */
#include <stdlib.h>

#include "model/apps/schedule.h"
#include "tests/support/fixtures.h"

enum { MOST_RANKS = 64, SLICES = 12, MOST_STEPS = 20000 };

/* Sets of ranks, or of the blocks that belong to them. */
typedef uint64_t set;

struct carried {
    set blocks;
    set contributions[MOST_RANKS];
};

struct trial {
    const struct schedule *schedule;
    struct step steps[MOST_STEPS];
    bool is_bucket;
    uint32_t first_gather;                    /* the phase with which a bucket's allgather begins */
    set held[MOST_RANKS][SLICES][MOST_RANKS]; /* who has contributed, by rank, slice and block */
    int64_t slice_bytes[SLICES];
    uint32_t runs[MOST_STEPS], needs_met[MOST_STEPS], runs_paced[MOST_STEPS], send_of[MOST_STEPS];
    struct carried *payloads[MOST_STEPS]; /* by send and run */
    bool is_sound;
};

static set only(uint32_t rank)
{
    return UINT64_C(1) << rank;
}

static set all_ranks(const struct trial *trial)
{
    return UINT64_MAX >> (MOST_RANKS - trial->schedule->placement.ranks);
}

static const struct step *find_send(const struct trial *trial, uint32_t rank, uint32_t peer,
                                    uint64_t tag)
{
    for (const struct step *step = trial->steps; step < trial->steps + trial->schedule->step_count;
         step++)
        if (step->kind == STEP_SEND && step->rank == rank && step->tag == tag &&
            (peer == ANY || step->peer == peer))
            return step;
    fail_msg("rank %u has no send with the tag %d", rank, (int)tag);
    return NULL;
}

/* A rank is in charge of the blocks of all ranks that the inner rings join it to. */
static set blocks_in_charge(const struct trial *trial, uint32_t rank, uint64_t tag)
{
    bool gathers = tag / SLICES >= trial->first_gather;
    set ranks = only(rank);
    while (tag / SLICES != (gathers ? trial->first_gather : trial->first_gather - 1)) {
        tag = gathers ? tag - SLICES : tag + SLICES;
        for (set starts = ranks; starts; starts &= starts - 1) {
            const struct step *send = find_send(trial, (uint32_t)__builtin_ctzll(starts), ANY, tag);
            for (; !(ranks & only(send->peer)); send = find_send(trial, send->peer, ANY, tag))
                ranks |= only(send->peer);
        }
    }
    return ranks;
}

/* A sum goes round the ring to end at its owner, and a copy goes round from there. */
static set blocks_of_ring(const struct trial *trial, const struct step *send, uint32_t run)
{
    uint32_t owner = send->rank;
    for (uint32_t hops = send->times - run + (send->tag / SLICES >= trial->first_gather); hops > 0;
         hops--)
        owner = find_send(trial, owner, ANY, send->tag)->peer;
    return blocks_in_charge(trial, owner, send->tag);
}

static bool is_extra(const struct trial *trial, uint32_t rank)
{
    return rank >= 1U << (31 - __builtin_clz(trial->schedule->placement.ranks));
}

static set blocks_of_doubling(const struct trial *trial, const struct step *send)
{
    enum pattern pattern = trial->schedule->traffic->pattern;
    uint32_t bit = send->rank ^ send->peer;
    set blocks = 0;
    for (uint32_t block = 0; block < trial->schedule->placement.ranks; block++) {
        bool is_held = trial->held[send->rank][0][block] && block != send->peer;
        bool is_peers = is_extra(trial, send->rank) || block % (2 * bit) == send->peer % (2 * bit);
        if (pattern == PATTERN_ALLREDUCE || (pattern == PATTERN_ALLGATHER ? is_held : is_peers))
            blocks |= only(block);
    }
    return blocks;
}

static void send_payload(struct trial *trial, uint32_t index)
{
    const struct step *send = &trial->steps[index];
    struct carried *payload = &trial->payloads[index][trial->runs[index]];
    uint64_t slice = send->tag % SLICES;
    payload->blocks = trial->is_bucket ? blocks_of_ring(trial, send, trial->runs[index])
                                       : blocks_of_doubling(trial, send);
    memcpy(payload->contributions, trial->held[send->rank][slice], sizeof payload->contributions);
    int blocks = __builtin_popcountll(payload->blocks);
    if (trial->slice_bytes[slice] == 0 && blocks > 0)
        trial->slice_bytes[slice] = send->size / blocks;
    trial->is_sound &= send->size == blocks * trial->slice_bytes[slice];
}

static void receive_payload(struct trial *trial, uint32_t index)
{
    const struct step *recv = &trial->steps[index];
    const struct carried *payload = &trial->payloads[trial->send_of[index]][trial->runs[index]];
    bool is_copy =
        trial->is_bucket ? recv->tag / SLICES >= trial->first_gather : is_extra(trial, recv->rank);
    for (set blocks = payload->blocks; blocks; blocks &= blocks - 1) {
        set *held = &trial->held[recv->rank][recv->tag % SLICES][__builtin_ctzll(blocks)];
        set arrived = payload->contributions[__builtin_ctzll(blocks)];
        trial->is_sound &= is_copy || !(*held & arrived);
        *held = is_copy ? arrived : *held | arrived;
    }
}

static bool run_if_ready(struct trial *trial, uint32_t index)
{
    const struct step *step = &trial->steps[index];
    uint32_t run = trial->runs[index];
    if (run == step->times || trial->needs_met[index] < step->needs ||
        run >= step->times - step->paced + trial->runs_paced[index] ||
        (step->kind == STEP_RECV && run == trial->runs[trial->send_of[index]]))
        return false;
    if (step->kind == STEP_SEND)
        send_payload(trial, index);
    if (step->kind == STEP_RECV)
        receive_payload(trial, index);
    bool has_ended = ++trial->runs[index] == step->times;
    for (uint32_t at = step[0].first_dependency; at < step[1].first_dependency; at++) {
        struct dependency dependency = trial->schedule->dependencies[at];
        trial->runs_paced[dependency.step] += dependency.trigger == ON_EACH_RUN;
        trial->needs_met[dependency.step] += dependency.trigger == ON_END && has_ended;
    }
    return true;
}

/* A rank sends as early as it may, while its messages arrive in a random order. */
static void run_all(struct trial *trial)
{
    const struct step *steps = trial->steps;
    uint32_t count = trial->schedule->step_count;
    unsigned seed = count;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        uint32_t first = (uint32_t)rand_r(&seed) % count;
        for (uint32_t at = 0; at < count; at++)
            while (steps[at].kind != STEP_RECV && run_if_ready(trial, at))
                goes_on = true;
        set served = 0;
        for (uint32_t at = 0; at < count; at++) {
            uint32_t index = (first + at) % count;
            if (steps[index].kind == STEP_RECV && !(served & only(steps[index].rank)) &&
                run_if_ready(trial, index))
                served |= only(steps[index].rank);
        }
        goes_on |= served != 0;
    }
    for (uint32_t at = 0; at < count; at++)
        trial->is_sound &= trial->runs[at] == steps[at].times;
}

static void prepare(struct trial *trial)
{
    enum pattern pattern = trial->schedule->traffic->pattern;
    uint32_t first = UINT32_MAX;
    uint32_t end = 0;
    for (uint32_t at = 0; at < trial->schedule->step_count; at++) {
        const struct step *step = &trial->steps[at];
        if (step->kind == STEP_RECV)
            trial->send_of[at] =
                (uint32_t)(find_send(trial, step->peer, step->rank, step->tag) - trial->steps);
        if (step->kind != STEP_SEND)
            continue;
        trial->payloads[at] = calloc(step->times, sizeof(struct carried));
        uint32_t phase = (uint32_t)(step->tag / SLICES);
        first = phase < first ? phase : first;
        end = phase >= end ? phase + 1 : end;
    }
    trial->first_gather = pattern == PATTERN_ALLGATHER   ? first
                          : pattern == PATTERN_ALLREDUCE ? end / 2
                                                         : end;
    for (uint32_t rank = 0; rank < MOST_RANKS; rank++)
        for (int slice = 0; slice < SLICES; slice++)
            for (uint32_t block = 0; block < MOST_RANKS; block++)
                trial->held[rank][slice][block] =
                    pattern != PATTERN_ALLGATHER || block == rank ? only(rank) : 0;
}

static bool has_result(const struct trial *trial)
{
    enum pattern pattern = trial->schedule->traffic->pattern;
    uint32_t ranks = trial->schedule->placement.ranks;
    int64_t bytes = 0;
    bool is_right = trial->is_sound;
    for (int slice = 0; slice < SLICES; slice++) {
        bytes += trial->slice_bytes[slice] * ranks;
        for (uint32_t rank = 0; rank < ranks && trial->slice_bytes[slice] > 0; rank++)
            for (uint32_t block = 0; block < ranks; block++)
                is_right &= (pattern == PATTERN_REDUCESCATTER && block != rank) ||
                            trial->held[rank][slice][block] ==
                                (pattern == PATTERN_ALLGATHER ? only(block) : all_ranks(trial));
    }
    return is_right && bytes == trial->schedule->bytes;
}

/* `plant` may change the steps first. */
static bool computes(const char *pattern, const char *algorithm, const char *shape,
                     void (*plant)(struct step *))
{
    /* Every count of ranks below divides these bytes. */
    struct settings settings = settings_of(
        phrase_of("traffic=%s algorithm=%s bytes=1330560 %s", pattern, algorithm, shape).text);
    struct schedule schedule;
    assert_ok(schedule_make(&settings, NULL, &schedule));
    assert_in_range(schedule.step_count, 1, MOST_STEPS - 1);
    struct trial *trial = calloc(1, sizeof *trial);
    trial->schedule = &schedule;
    trial->is_bucket = settings.traffic.algorithm == ALGORITHM_BUCKET;
    trial->is_sound = true;
    memcpy(trial->steps, schedule.steps, (schedule.step_count + 1) * sizeof(struct step));
    for (uint32_t at = 0; plant && at < schedule.step_count; at++)
        plant(&trial->steps[at]);
    prepare(trial);
    run_all(trial);
    bool is_right = has_result(trial);
    for (uint32_t at = 0; at < schedule.step_count; at++)
        free(trial->payloads[at]);
    free(trial);
    schedule_release(&schedule);
    return is_right;
}

static const char *const patterns[] = {"allreduce", "allgather", "reducescatter"};

TEST(every_schedule_computes_its_operation)
{
    static const char *const shapes[] = {"dims=2",
                                         "dims=7",
                                         "dims=11m",
                                         "dims=1x5x3m",
                                         "dims=2x2x2",
                                         "dims=2x3x4 map=random",
                                         "dims=3x3x3 dead_link=0,0,0:+y",
                                         "dims=3x2 ranks_per_node=3 map=ytx",
                                         "dims=1 ranks_per_node=4",
                                         "map=box.map",
                                         "map=loose.map",
                                         "map=uneven.map",
                                         "topology=fattree:k=2,n=3"};
    put_file("box.map", "3 1 1\n0 1 1\n0 2 1\n3 2 1\n1 1 1\n1 2 1\n");
    put_file("loose.map", "0 0 0\n3 3 3\n1 0 2\n1 1 2\n2 0 0\n");
    put_file("uneven.map", "0 0 0 0\n0 0 0 1\n0 0 0 2\n1 0 0 0\n");
    for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++)
        for (int at = 0; at < 6; at++)
            if (!computes(patterns[at / 2], at % 2 ? "bucket" : "doubling", shapes[shape], NULL))
                fail_msg("%s, algorithm %d, %s", patterns[at / 2], at % 2, shapes[shape]);
}

static void send_without_waiting(struct step *step)
{
    step->paced = 0;
}

static void begin_phases_early(struct step *step)
{
    step->needs = step->rank == 5 ? 0 : step->needs;
}

static void send_too_little(struct step *step)
{
    step->size -= step->rank == 5 && step->kind == STEP_SEND;
}

TEST(a_planted_fault_is_seen)
{
    for (int at = 0; at < 3; at++) {
        assert_false(computes(patterns[at], "bucket", "dims=3x4", send_without_waiting));
        assert_false(computes(patterns[at], "bucket", "dims=3x4", begin_phases_early));
        assert_false(computes(patterns[at], "bucket", "dims=3x4", send_too_little));
        assert_false(computes(patterns[at], "doubling", "dims=3x4", begin_phases_early));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_schedule_computes_its_operation),
        SCRATCH_TEST(a_planted_fault_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
