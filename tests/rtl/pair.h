/* A Verilated router and the model of one router, in the same random surroundings. */
#ifndef TORUS_TESTS_PAIR_H
#define TORUS_TESTS_PAIR_H

#include "lone.h"
#include "plugin.h"
#include "surroundings.h"

struct pair {
    const struct plugin_api *plugin;
    struct routers *rtl;
    struct lone_router *model;
    struct surroundings world;
    int cycle; /* the next; 0 is the reset */

    /* Of the latest clock edge. */
    struct input_pins inputs;
    struct output_pins rtl_pins, model_pins;
};

/* The compiled router for the RTL and the hardware of `settings`. */
torus_status plugin_load_for(const struct settings *settings, enum plugin_kind kind,
                             const struct plugin_api **plugin);

/* Release the pair even if this fails. */
torus_status pair_init(struct pair *pair, const struct plugin_api *plugin,
                       const struct hardware *hardware, unsigned seed);
void pair_release(struct pair *pair);

/* One clock edge. Gives TORUS_MISMATCH if a pin differs, and TORUS_VIOLATION if the RTL stops. */
torus_status pair_step(struct pair *pair);

/* All three, up to the first failure. */
torus_status pair_run(const struct plugin_api *plugin, const struct hardware *hardware,
                      unsigned seed, int cycles);

#endif
