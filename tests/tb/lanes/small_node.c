#include "tests/tb/lanes/small_node.h"

#include <stdlib.h>

void put_node(const char *body, const char *modules)
{
    put_file(NODE_FOLDER "/body.svh", body);
    put_file(NODE_FOLDER "/modules.sv", modules);
    put_file(NODE_FOLDER "/torus.f", "modules.sv\ntorus_node.sv\n");
    put_file(NODE_FOLDER "/torus_node.sv", text_of(NODE_FILES "torus_node.sv"));
}

struct settings node_settings(const char *target)
{
    char words[PATH_MAX];
    assert_ok(path_format(words, "engine=rtl link_bytes=4 netlist=on rtl=" NODE_FOLDER " target=%s",
                          target));
    return settings_of(words);
}

struct lanes *node_in_lanes(const char *target)
{
    struct settings settings = node_settings(target);
    struct lanes *lanes = NULL;
    assert_ok(lanes_new(&settings, &lanes));
    return lanes;
}

struct rig rig_new(const struct rtl_engine *engine, int count, uint64_t seed)
{
    struct rig rig = {engine, engine->create(engine, count, seed), count,
                      calloc((size_t)count, sizeof *rig.inputs),
                      calloc((size_t)count, sizeof *rig.outputs)};
    assert_true(rig.routers && rig.inputs && rig.outputs);
    return rig;
}

void rig_free(struct rig rig)
{
    rig.engine->destroy(rig.routers);
    free(rig.inputs);
    free(rig.outputs);
}

struct rtl_stop rig_tick(struct rig rig)
{
    static char reason[1024]; /* Verilator's is gone after its next tick */
    struct rtl_stop first_stop = {0};
    for (int first = 0; first < rig.count; first += rig.engine->batch(rig.engine)) {
        struct rtl_stop stop =
            rig.engine->tick(rig.routers, first, rig.inputs + first, rig.outputs + first);
        if (stop.reason && !first_stop.reason) {
            snprintf(reason, sizeof reason, "%s", stop.reason);
            first_stop = (struct rtl_stop){reason, stop.router};
        }
    }
    return first_stop;
}
