#include "sim/parts/part.h"

#include <stdlib.h>

#include "util/fail.h"

static torus_status build(struct part *part, bool with_model, const struct rtl_engine *engine)
{
    const struct settings *settings = part->setup->settings;
    part->mismatch = NO_NODE;
    TRY(workload_new_part(part->setup->totals, &part->boundary, &part->workload));
    if (with_model)
        TRY(model_new(settings, part->workload, has_pins(settings), &part->model));
    if (with_model && has_rtl(settings) && traffic_takes_messages(&settings->traffic))
        model_keep_history(part->model); /* mismatch.c cannot repeat a program's calls */
    if (!has_bench(settings))
        return TORUS_OK;
    ALLOCATE(part->bench, 1);
    return has_checkers(settings)
               ? bench_init(part->bench, settings, part->workload, engine)
               : bench_init_beside(part->bench, settings, part->workload, part->model, engine);
}

torus_status part_build(struct part *part)
{
    const struct settings *settings = part->setup->settings;
    TRY(build(part, has_model(settings), part->setup->engine));
    if (output_has_waveform(&settings->output))
        TRY(part_start_whole_waveform(part));
    return part_rtl(part) ? rtl_network_boot(part_rtl(part)) : TORUS_OK;
}

/* The model runs again only where the RTL cannot do without it. */
torus_status part_rewind(struct part *part, int dumped_node)
{
    const struct rtl_engine *engine = part->setup->engine;
    part_release(part);
    if (span_has(part->boundary.own, dumped_node))
        TRY(setup_load_engine(part->setup, PLUGIN_WAVEFORM, &engine));
    TRY(build(part, part->setup->settings->run.rtl_nodes.is_given, engine));
    return rtl_network_boot(part_rtl(part));
}

void part_release(struct part *part)
{
    if (part->bench)
        bench_release(part->bench);
    free(part->bench);
    model_free(part->model);
    workload_free(part->workload);
    if (part->waveform_folder)
        folder_remove(part->waveform_folder);
    free(part->waveform_folder);
    *part = (struct part){.boundary = part->boundary, .setup = part->setup};
}

void part_take_event(struct part *part, const struct remote_event *remote)
{
    switch ((enum recipient)remote->recipient) {
    case TO_MODEL:
        model_take_event(part->model, remote);
        break;
    case TO_MODEL_HOSTS:
        workload_take_event(part->workload, remote);
        break;
    case TO_BENCH_HOSTS:
        workload_take_event(part->bench->hosts.workload, remote);
        break;
    case TO_CHECKERS:
        checkers_take_event(part_checkers(part), remote);
        break;
    case TO_WIRES:
        rtl_network_take_event(part_rtl(part), remote);
        break;
    }
}
