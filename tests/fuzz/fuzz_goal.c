/* A GOAL schedule for the default network. */
#include "harness.h"
#include "schedule.h"

static void claim_in_range(const struct schedule *schedule)
{
    uint32_t ranks = schedule->placement.ranks;
    for (uint32_t at = 0; at < schedule->step_count; at++) {
        const struct step *step = &schedule->steps[at];
        CLAIM(step->rank < ranks && step->size >= 0);
        CLAIM(step->kind == STEP_CALC || step->peer < ranks ||
              (step->kind == STEP_RECV && step->peer == ANY));
        for (uint32_t on = step->first_dependency; on < step[1].first_dependency; on++) {
            const struct dependency *dependency = &schedule->dependencies[on];
            CLAIM(dependency->on == at && dependency->step < schedule->step_count);
            CLAIM(schedule->steps[dependency->step].rank == step->rank);
        }
    }
}

void fuzz(char *text, size_t size)
{
    struct settings settings = default_settings();
    settings.traffic.pattern = PATTERN_GOAL;
    snprintf(settings.trace, sizeof settings.trace, "work.goal");
    CLAIM_OK(file_write(settings.trace, text, size));
    struct schedule schedule;
    if (accepted(schedule_make(&settings, NULL, &schedule), TORUS_BAD_INPUT, settings.trace))
        claim_in_range(&schedule);
    schedule_release(&schedule);
}
