#include "tb/dump/readings.h"

#include <sys/stat.h>

#include "util/bits.h"
#include "util/fail.h"

static void replay_free(struct replay *replay)
{
    if (replay)
        replay_release(replay);
    free(replay);
}

void readings_release(struct readings *readings)
{
    replay_free(readings->chosen);
    replay_free(readings->other);
}

static torus_status read_dump(const struct dump_request *request, unsigned early_groups,
                              struct replay **replay)
{
    ALLOCATE(*replay, 1);
    (*replay)->request = request;
    (*replay)->early_groups = early_groups;
    return replay_run(*replay);
}

static bool has_passed(const struct replay *replay)
{
    return !replay->failed && !replay_unchecked_node(replay);
}

/* A wrong reading soon fails, or misses the reset. `other` has not passed. */
static bool gets_further(const struct replay *one, const struct replay *other)
{
    if (!other->failed)
        return has_passed(one);
    return one->failed ? one->time > other->time : has_passed(one);
}

/* The first set of those groups that is not among `tried`, or 0. */
static unsigned next_untried(unsigned groups, uint64_t tried)
{
    for (unsigned set = 1; set <= ALL_GROUPS; set++)
        if (!(set & ~groups) && !(tried & bit(set)))
            return set;
    return 0;
}

/* A reading that gets further may find more groups that change at an edge. */
static torus_status find_other(const struct dump_request *request, struct readings *readings)
{
    const struct replay *best = readings->chosen;
    unsigned ambiguous = best->ambiguous_groups;
    uint64_t tried = 0;
    for (unsigned early; !has_passed(best) && (early = next_untried(ambiguous, tried));) {
        tried |= bit(early);
        struct replay *replay = NULL;
        torus_status status = read_dump(request, early, &replay);
        ambiguous |= replay ? replay->ambiguous_groups : 0;
        bool is_better = status == TORUS_OK && gets_further(replay, best);
        replay_free(is_better ? readings->other : replay);
        if (is_better)
            best = readings->other = replay;
        TRY(status);
    }
    return TORUS_OK;
}

torus_status readings_try(const struct dump_request *request, struct readings *readings)
{
    unsigned given = 0;
    *readings = (struct readings){0};
    if (request->early_inputs)
        TRY(input_groups_parse(request->early_inputs, &given));
    TRY(read_dump(request, given, &readings->chosen));
    struct stat file;
    if (request->early_inputs || has_passed(readings->chosen) ||
        !readings->chosen->ambiguous_groups)
        return TORUS_OK;
    readings->is_untried = stat(request->path, &file) != 0 || !S_ISREG(file.st_mode);
    if (readings->is_untried)
        return TORUS_OK;
    TRY(find_other(request, readings));

    /* A router that answers some inputs a cycle too soon looks like a bench that drives them early.
     * No one fault does that to both its reset and another group. */
    unsigned early = readings->other ? readings->other->early_groups : 0;
    if (early & GROUP_RESET && early != GROUP_RESET) {
        replay_free(readings->chosen);
        *readings = (struct readings){.chosen = readings->other};
    }
    return TORUS_OK;
}
