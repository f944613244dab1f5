/* A torus_node with a body of the test's own, and routers of it at an engine's pins. */
#ifndef TORUS_TESTS_TB_LANES_SMALL_NODE_H
#define TORUS_TESTS_TB_LANES_SMALL_NODE_H

#include "tb/lanes/lanes.h"
#include "tests/support/fixtures.h"

#define NODE_FOLDER "node"
#define NODE_FILES SOURCE_FOLDER "/tests/tb/lanes/node/"

/* Of the vectors `inputs` and `outputs` in node/torus_node.sv. */
enum { INPUT_BITS = 510, OUTPUT_BITS = 844 };

/* Writes NODE_FOLDER. The texts go into body.svh and modules.sv. */
void put_node(const char *body, const char *modules);
struct settings node_settings(const char *target);
struct lanes *node_in_lanes(const char *target);

struct rig {
    const struct rtl_engine *engine;
    struct routers *routers;
    int count;
    struct input_pins *inputs;
    struct output_pins *outputs;
};

struct rig rig_new(const struct rtl_engine *engine, int count, uint64_t seed);
void rig_free(struct rig rig);

/* One clock edge of all routers. Gives the first stop. */
struct rtl_stop rig_tick(struct rig rig);

#endif
