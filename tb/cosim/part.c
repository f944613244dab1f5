#include "part.h"

#include <stdlib.h>

#include "fail.h"

static torus_status build(struct part *part, bool with_model, const struct plugin_api *plugin)
{
    const struct settings *settings = part->setup->settings;
    part->mismatch = NO_NODE;
    TRY(workload_new_part(part->setup->totals, &part->border, &part->workload));
    if (with_model)
        TRY(model_new(settings, part->workload, has_pins(settings), &part->model));
    if (!has_bench(settings))
        return TORUS_OK;
    part->bench = malloc(sizeof *part->bench);
    if (!part->bench)
        return out_of_memory();
    return has_checkers(settings)
               ? bench_init(part->bench, settings, part->workload, plugin)
               : bench_init_beside(part->bench, settings, part->workload, part->model, plugin);
}

torus_status part_build(struct part *part)
{
    return build(part, has_model(part->setup->settings), part->setup->plugin);
}

/* The model runs again only where the RTL cannot do without it. */
torus_status part_rewind(struct part *part, int filmed)
{
    const struct plugin_api *plugin = part->setup->plugin;
    part_release(part);
    if (span_has(part->border.own, filmed))
        TRY(setup_load_plugin(part->setup, PLUGIN_WAVEFORM, &plugin));
    return build(part, part->setup->settings->rtl_nodes.is_given, plugin);
}

void part_release(struct part *part)
{
    if (part->bench)
        bench_release(part->bench);
    free(part->bench);
    model_free(part->model);
    workload_free(part->workload);
    if (part->film_folder)
        folder_remove(part->film_folder);
    free(part->film_folder);
    *part = (struct part){.border = part->border, .setup = part->setup};
}

void part_take_note(struct part *part, const struct note *note)
{
    switch ((enum recipient)note->recipient) {
    case TO_MODEL:
        model_take_note(part->model, note);
        break;
    case TO_MODEL_HOSTS:
        workload_take_note(part->workload, note);
        break;
    case TO_BENCH_HOSTS:
        workload_take_note(part->bench->hosts.workload, note);
        break;
    case TO_CHECKERS:
        checkers_take_note(part_checkers(part), note);
        break;
    case TO_WIRES:
        rtl_network_take_note(part_rtl(part), note);
        break;
    }
}
