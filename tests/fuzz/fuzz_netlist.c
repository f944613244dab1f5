/* `torus synth` on what Yosys writes: one JSON object with the members "boxes", "rtl" and
 * "netlist", and "target", a number. */
#include <stdlib.h>

#include "synth/synth.h"
#include "tests/fuzz/mock_tools.h"
#include "util/json.h"

static void claim_modules_add_up(const json_t *report, const char *key)
{
    const json_t *modules = json_object_get(report, "modules");
    double sum = 0;
    for (size_t at = 0; at < json_array_size(modules); at++)
        sum += figure(json_array_get(modules, at), key);
    CLAIM(json_array_size(modules) > 0 && sum == figure(report, key));
}

static void synthesize(enum synth_target target, bool json)
{
    struct settings settings = default_settings();
    settings.synth.target = target;
    CLAIM_OK(path_format(settings.input.rtl, "%s", empty_rtl()->folder));
    CLAIM(paths_add(&settings.synth.liberty, SEED_LIBERTY));
    torus_status status = synth_run(&settings, json, capture());
    /* A design may be the user's fault, and its form the tool's. */
    if (!accepted(status, status == TORUS_SYSTEM ? TORUS_SYSTEM : TORUS_BAD_INPUT, "")) {
        CLAIM(!*printed());
    } else if (json) {
        json_t *report = json_loads(printed(), 0, NULL);
        claim_modules_add_up(report, "cells");
        claim_modules_add_up(report, "flip_flops");
        json_decref(report);
    }
}

void fuzz(char *text, size_t size)
{
    json_t *input = json_loads(text, 0, NULL);
    char *boxes = json_dumps(json_object_get(input, "boxes"), 0);
    char *rtl = json_dumps(json_object_get(input, "rtl"), 0);
    char *netlist = json_dumps(json_object_get(input, "netlist"), 0);
    mock_outputs = (struct mock_output[]){{"yosys", "boxes.json", boxes ? boxes : text, 0},
                                          {"yosys", "rtl.json", rtl ? rtl : "", 0},
                                          {"yosys", "netlist.json", netlist ? netlist : "", 0},
                                          {"sta", "timing.log", "", 0},
                                          {"sta", "logic_timing.log", "", 0},
                                          {0}};
    synthesize(json_integer_value(json_object_get(input, "target")) & TARGET_ECP5, size % 2);
    free(boxes);
    free(rtl);
    free(netlist);
    json_decref(input);
}
