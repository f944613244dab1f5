/* A GOAL schedule for the default network, with one dead node. */
#include "model/apps/schedule.h"
#include "tests/fuzz/harness.h"

void fuzz(char *text, size_t size)
{
    struct settings settings = default_settings();
    settings.network.dead_nodes = (struct faults){1, {{.at = {1, 1}}}};
    settings.traffic.pattern = PATTERN_GOAL;
    snprintf(settings.input.trace, sizeof settings.input.trace, "s.goal");
    CLAIM_OK(file_write("s.goal", text, size));
    struct schedule schedule;
    bool is_read = accepted(schedule_make(&settings, NULL, &schedule), TORUS_BAD_INPUT, "s.goal");
    for (uint32_t at = 0; is_read && at < schedule.step_count; at++) {
        const struct step *step = &schedule.steps[at];
        CLAIM(step->rank < schedule.placement.ranks && step->size >= 0);
        CLAIM(step->kind != STEP_SEND || step->peer < schedule.placement.ranks);
        CLAIM(step->processor < schedule.processors.count && step->key != NO_KEY);
    }
    schedule_release(&schedule);
}
