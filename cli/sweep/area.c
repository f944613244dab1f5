/* Each point's area, and whether another is as small and as fast. */
#include <stdlib.h>

#include "cli/sweep/sweep_state.h"
#include "synth/synth.h"
#include "util/bytes.h"

struct candidate {
    double area, throughput;
    json_t *point;
};

torus_status area_check(const torus_config *config, const struct settings *settings)
{
    const char *key = settings->network.topology.family                       ? "topology"
                      : settings->network.hardware.vc_policy == POLICY_VOQNET ? "vc_policy"
                                                                              : NULL;
    return key ? config_refuse(config, key, "has no RTL to synthesize\n  Leave it out, or --area.")
               : TORUS_OK;
}

static torus_status synthesize(const struct settings *settings, json_t **report)
{
    AUTO_FREE char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return out_of_memory();
    torus_status status = synth_run(settings, true, out);
    *report = fclose(out) == 0 ? json_loads(text, 0, NULL) : NULL;
    return status == TORUS_OK && !*report ? out_of_memory() : status;
}

static torus_status add_to_points(const struct settings *settings, const json_t *report,
                                  const json_t *points, struct bytes *candidates)
{
    bool asic = settings->synth.target == TARGET_ASIC;
    const char *key = asic ? "area_um2" : synth_targets_fpga(&settings->synth) ? "luts" : "cells";
    FOR_EACH_ELEMENT (point, points) {
        struct candidate candidate = {
            figure(report, asic ? "total_area_um2" : key),
            figure(point, "accepted") * settings->network.hardware.link_bytes, point};
        json_t *figures = json_pack(
            "{sO sO sO so sb sO sO sO}", "area", json_object_get(report, key), "ram_bits",
            json_object_get(report, "ram_bits"), "period_ns", json_object_get(report, "period_ns"),
            "throughput", real_to_json(candidate.throughput), "on_front", false, "total_area",
            json_object_get(report, "total_area_um2"), "ram_area",
            json_object_get(report, "ram_area_um2"), "logic_period_ns",
            json_object_get(report, "logic_period_ns"));
        if (json_object_update_new(point, figures) != 0)
            return out_of_memory();
        if (json_is_true(json_object_get(point, "complete")) && !isnan(candidate.throughput))
            bytes_add(candidates, &candidate, sizeof candidate);
    }
    return candidates->incomplete ? out_of_memory() : TORUS_OK;
}

static torus_status measure_case(const struct sweep *sweep, size_t number, struct bytes *candidates)
{
    struct settings settings;
    config_auto_t *config = NULL;
    json_auto_t *report = NULL;
    TRY(sweep_case_config(sweep, number, &config));
    TRY(config_resolve(config, &settings));
    TRY(synthesize(&settings, &report));
    return add_to_points(&settings, report, sweep->cases[number].points, candidates);
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *one = left;
    const struct candidate *other = right;
    if (one->area != other->area)
        return one->area < other->area ? -1 : 1;
    return (one->throughput < other->throughput) - (one->throughput > other->throughput);
}

static void mark_front(struct candidate *candidates, size_t count)
{
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    const struct candidate *best = candidates;
    for (const struct candidate *next = candidates; next < candidates + count; next++)
        if (next->throughput > best->throughput || compare_candidates(next, best) == 0) {
            json_object_set_new(next->point, "on_front", json_true());
            best = next;
        }
}

torus_status area_add(const struct sweep *sweep)
{
    struct bytes candidates = {0};
    torus_status status = TORUS_OK;
    for (size_t number = 0;
         number < sweep->axes.cases && status == TORUS_OK && !*sweep->request->interrupted;
         number++)
        status = sweep_blame(sweep, number, measure_case(sweep, number, &candidates));
    if (candidates.size > 0)
        mark_front((struct candidate *)candidates.data, candidates.size / sizeof(struct candidate));
    bytes_release(&candidates);
    return status;
}
