#include "model/apps/schedule.h"

#include <inttypes.h>
#include <stdlib.h>

#include "model/common/settings.h"
#include "util/fail.h"

uint32_t schedule_add(struct schedule *schedule, struct step step)
{
    bytes_add(&schedule->step_list, &step, sizeof step);
    return schedule->step_count++;
}

void schedule_depend(struct schedule *schedule, struct dependency dependency)
{
    bytes_add(&schedule->dependency_list, &dependency, sizeof dependency);
}

uint32_t schedule_add_after(struct schedule *schedule, uint32_t after, struct step step)
{
    uint32_t added = schedule_add(schedule, step);
    if (after != NO_KEY)
        schedule_depend(schedule, (struct dependency){added, after, ON_END});
    return added;
}

static int compare_numbers(uint64_t one, uint64_t other)
{
    return (one > other) - (one < other);
}

static int compare_keys(const void *left, const void *right)
{
    const struct key *one = left;
    const struct key *other = right;
    return 4 * compare_numbers(one->rank, other->rank) +
           2 * compare_numbers(one->peer, other->peer) + compare_numbers(one->tag, other->tag);
}

uint32_t keys_find(const struct keys *keys, struct key key)
{
    const struct key *found = bsearch(&key, keys->keys, keys->count, sizeof key, compare_keys);
    return found ? (uint32_t)(found - keys->keys) : NO_KEY;
}

static struct key processor_of(const struct step *step)
{
    return (struct key){step->rank, step->cpu, 0};
}

static struct key key_of(const struct step *step)
{
    return (struct key){step->rank, step->peer, step->kind == STEP_RECV ? step->tag : 0};
}

/* Those of the steps whose kinds are in the set `kinds`. */
static torus_status gather_keys(const struct schedule *schedule, unsigned kinds,
                                struct key (*key_for)(const struct step *), struct keys *keys)
{
    ALLOCATE(keys->keys, schedule->step_count);
    struct key *list = keys->keys;
    size_t count = 0;
    for (uint32_t at = 0; at < schedule->step_count; at++) {
        struct key key = key_for(&schedule->steps[at]);
        bool is_repeated = count > 0 && compare_keys(&key, &list[count - 1]) == 0;
        if (kinds >> schedule->steps[at].kind & 1 && !is_repeated)
            list[count++] = key;
    }
    qsort(list, count, sizeof *list, compare_keys);
    for (size_t at = 0; at < count; at++)
        if (at == 0 || compare_keys(&list[at], &list[keys->count - 1]) != 0)
            list[keys->count++] = list[at];
    return TORUS_OK;
}

static torus_status number_keys(struct schedule *schedule, struct step *steps)
{
    TRY(gather_keys(schedule, ~0U, processor_of, &schedule->processors));
    TRY(gather_keys(schedule, 1 << STEP_SEND, key_of, &schedule->pairs));
    TRY(gather_keys(schedule, 1 << STEP_RECV, key_of, &schedule->channels));
    for (struct step *step = steps; step < steps + schedule->step_count; step++) {
        step->processor = keys_find(&schedule->processors, processor_of(step));
        if (step->kind != STEP_CALC)
            step->key = keys_find(step->kind == STEP_SEND ? &schedule->pairs : &schedule->channels,
                                  key_of(step));
    }
    return TORUS_OK;
}

static int compare_dependencies(const void *left, const void *right)
{
    return compare_numbers(((const struct dependency *)left)->on,
                           ((const struct dependency *)right)->on);
}

static void link_steps(struct schedule *schedule, struct step *steps)
{
    struct dependency *list = (struct dependency *)schedule->dependency_list.data;
    size_t count = schedule->dependency_list.size / sizeof *list;
    if (count > 0)
        qsort(list, count, sizeof *list, compare_dependencies);
    for (size_t at = 0; at < count; at++) {
        steps[list[at].step].needs += list[at].trigger != ON_EACH_RUN;
        steps[list[at].on + 1].first_dependency++;
    }
    for (uint32_t at = 0; at < schedule->step_count; at++)
        steps[at + 1].first_dependency += steps[at].first_dependency;
    schedule->dependencies = list;
}

/* Takes away the steps that wait for nothing, for as long as there are any. `stack` has room for
 * all. */
static void meet_needs(const struct schedule *schedule, uint32_t *met, uint32_t *stack)
{
    const struct step *steps = schedule->steps;
    size_t height = 0;
    for (uint32_t at = 0; at < schedule->step_count; at++)
        if (steps[at].needs == 0)
            stack[height++] = at;
    while (height > 0) {
        const struct step *step = &steps[stack[--height]];
        for (uint32_t at = step[0].first_dependency; at < step[1].first_dependency; at++) {
            uint32_t next = schedule->dependencies[at].step;
            if (++met[next] == steps[next].needs)
                stack[height++] = next;
        }
    }
}

/* Each step that is left waits for another such, so following them ends in a circle. */
static torus_status refuse_circle(const struct schedule *schedule, const uint32_t *met,
                                  uint32_t *awaited)
{
    const struct step *steps = schedule->steps;
    uint32_t stuck = NO_KEY;
    for (uint32_t at = 0; at < steps[schedule->step_count].first_dependency; at++) {
        struct dependency dependency = schedule->dependencies[at];
        if (met[dependency.on] < steps[dependency.on].needs)
            awaited[stuck = dependency.step] = dependency.on;
    }
    if (stuck == NO_KEY)
        return TORUS_OK;
    for (uint32_t at = 0; at < schedule->step_count; at++)
        stuck = awaited[stuck];
    return failure(
        TORUS_BAD_INPUT,
        "%s:%" PRIu32 ": the schedule can never finish: this step of rank %" PRIu32
        " waits for that of line %" PRIu32 ",\n"
        "  which in the end waits for it. Take out a requires or irequires between them.",
        schedule->path, steps[stuck].line, steps[stuck].rank, steps[awaited[stuck]].line);
}

static torus_status check_order(const struct schedule *schedule)
{
    uint32_t *met = calloc(2 * (size_t)schedule->step_count, sizeof *met);
    if (!met)
        return out_of_memory();
    meet_needs(schedule, met, met + schedule->step_count);
    torus_status status = refuse_circle(schedule, met, met + schedule->step_count);
    free(met);
    return status;
}

static torus_status check_routes(const struct schedule *schedule, const struct fault_map *fault_map)
{
    for (const struct step *step = schedule->steps; step < schedule->steps + schedule->step_count;
         step++) {
        if (step->kind != STEP_SEND ||
            !fault_map_separates(fault_map, schedule_node(schedule, step->rank),
                                 schedule_node(schedule, step->peer)))
            continue;
        fail_report("rank %" PRIu32 " sends to rank %" PRIu32 ", and faults cut the two off from "
                    "each other\n  Place the ranks where routes join them, with a map file.",
                    step->rank, step->peer);
        if (step->line > 0)
            fail_report("%s:%" PRIu32 ": %s", schedule->path, step->line, torus_last_error());
        return TORUS_BAD_INPUT;
    }
    return TORUS_OK;
}

torus_status schedule_make(const struct settings *settings, const struct fault_map *fault_map,
                           struct schedule *schedule)
{
    *schedule = (struct schedule){.traffic = &settings->traffic,
                                  .path = settings->input.trace,
                                  .payload = full_payload(&settings->network.hardware)};
    TRY(placement_make(settings, &schedule->placement));
    bool is_users = settings->traffic.pattern == PATTERN_GOAL;
    TRY(is_users ? goal_read(schedule) : built_in_write(schedule));
    bytes_add(&schedule->step_list, &(struct step){0}, sizeof(struct step));
    if (schedule->step_list.incomplete || schedule->dependency_list.incomplete)
        return out_of_memory();
    struct step *steps = (struct step *)schedule->step_list.data;
    schedule->steps = steps;
    link_steps(schedule, steps);
    if (is_users)
        TRY(check_order(schedule));
    TRY(check_routes(schedule, fault_map));
    return number_keys(schedule, steps);
}

void schedule_release(struct schedule *schedule)
{
    placement_release(&schedule->placement);
    bytes_release(&schedule->step_list);
    bytes_release(&schedule->dependency_list);
    free(schedule->processors.keys);
    free(schedule->pairs.keys);
    free(schedule->channels.keys);
}
