/* The program torus-netlist, which the library runs for netlist = on. From a settings file it
 * makes, in the present folder, the program that simulates the router's gates, and a note that says
 * why they have no assertions, or is empty. It prints nothing but its failure. */
#include <unistd.h>

#include "model/common/settings.h"
#include "model/settings/config.h"
#include "model/settings/rtl_parameters.h"
#include "synth/flow.h"
#include "synth/lanes/memory.h"
#include "synth/lanes/ram_layout.h"
#include "synth/lanes/translate.h"
#include "util/cache.h"
#include "util/text.h"

/* Yosys reads fewer forms of assertion than Verilator does. */
static torus_status check_rtl(struct flow *flow)
{
    TRY(flow_put_read_script(flow, "-DTORUS_ASSERT "));
    torus_status status = flow_check(flow);
    if (status != TORUS_BAD_INPUT)
        return status == TORUS_OK ? flow_put(flow, NOTE_FILE, "") : status;
    TRY(folder_write(flow->folder, NOTE_FILE, torus_last_error(),
                     strcspn(torus_last_error(), "\n")));

    /* A module that had nothing but assertions is empty now. */
    TRY(flow_put_read_script(flow, "-noblackbox "));
    return flow_check(flow);
}

static torus_status read_models(struct flow *flow, const char *for_memories, json_t **models)
{
    TRY(flow_put(flow, "memories.ys", for_memories));
    TRY(flow_run_yosys(flow, "models"));
    return flow_read_json(flow, "models.json", models);
}

/* A RAM of another kind than torus_ram's is made of flip-flops, which is right but slow. */
static torus_status map_other_memories(struct flow *flow, const json_t *models, json_t **mapped)
{
    struct bytes script = {0};
    FOR_EACH_PAIR (name, module, json_object_get(models, "modules")) {
        if (!has_only_plain_memories(module)) {
            struct phrase command = phrase_of("memory_map %s\n", name);
            bytes_add(&script, command.text, strlen(command.text));
        }
    }
    if (script.size == 0)
        return TORUS_OK;
    NEW_ITEM(char, script) = '\0';
    torus_status status = read_models(flow, ITEMS(char, script), mapped);
    bytes_release(&script);
    return status;
}

static torus_status add_models(struct flow *flow)
{
    json_auto_t *models = NULL;
    json_auto_t *mapped = NULL;
    TRY(flow_put(flow, "cells.ys",
                 flow->library.count ? "read_liberty -ignore_miss_func cells.lib\n" : ""));
    TRY(read_models(flow, "", &models));
    TRY(map_other_memories(flow, models, &mapped));
    return json_object_update(json_object_get(flow->netlist, "modules"),
                              json_object_get(mapped ? mapped : models, "modules")) == 0
               ? TORUS_OK
               : out_of_memory();
}

static torus_status make_program(struct flow *flow)
{
    /* Yosys's own gates are generic already. ABC would take a third of the time, and remove wires
     * that a waveform can show. */
    TRY(flow_put(flow, "map.ys", flow->library.count ? "script asic.ys map:write\n" : ""));
    TRY(check_rtl(flow));
    TRY(flow_run_yosys(flow, "simulate"));
    TRY(flow_read_design(flow, "netlist.json", &flow->netlist));
    TRY(add_models(flow));
    struct program program;
    torus_status status = translate(flow->netlist, flow->hardware, flow->sources->folder, &program);
    if (status == TORUS_OK)
        status = program_write(flow->folder, &program);
    program_release(&program);
    return status;
}

static torus_status restore_or_make(struct flow *flow)
{
    static const char *const outputs[] = {PROGRAM_FILE, NOTE_FILE, NULL};
    TRY(flow_prepare(flow));
    uint64_t key = flow->key;
    if (cache_restore(key, flow->folder, outputs))
        return TORUS_OK;
    TRY(make_program(flow));
    cache_store(key, flow->folder, outputs);
    return TORUS_OK;
}

static torus_status run(torus_config *config, const char *settings_file)
{
    struct settings settings;
    struct rtl_sources *sources = NULL;
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        return failure(TORUS_SYSTEM, "cannot find the present folder: %m");
    TRY(torus_config_load(config, settings_file));
    TRY(config_resolve(config, &settings));
    TRY(rtl_read_for(&settings.network.hardware, settings.input.rtl, &sources));
    struct flow flow = {.hardware = &settings.network.hardware,
                        .settings = &settings.synth,
                        .sources = sources,
                        .folder = folder,
                        .to_simulate = true};
    torus_status status = restore_or_make(&flow);
    flow_release(&flow);
    rtl_sources_free(sources);
    return status;
}

int main(int argc, char **argv)
{
    torus_config *config = torus_config_new();
    torus_status status =
        argc == 2 ? run(config, argv[1])
                  : failure(TORUS_BAD_INPUT, "this is a part of torus cosim --netlist on\n");
    if (status != TORUS_OK)
        fputs(torus_last_error(), stderr);
    torus_config_free(config);
    return (int)status;
}
