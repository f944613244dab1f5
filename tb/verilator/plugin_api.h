/* What a compiled router exports. C on this side, Verilator's C++ on the other. */
#ifndef TORUS_VERILATOR_PLUGIN_API_H
#define TORUS_VERILATOR_PLUGIN_API_H

#include "pins.h"

#define PLUGIN_SYMBOL "torus_plugin"

struct routers;

struct plugin_api {
    /* Registers and RAMs start at random values, the same for the same seed. NULL without memory.
     */
    struct routers *(*create)(int count, uint64_t seed);
    void (*destroy)(struct routers *routers);

    /* One clock edge of one router. Gives NULL, or the text of an assertion that fired. */
    const char *(*tick)(struct routers *routers, int node, const struct input_pins *inputs,
                        struct output_pins *outputs);

    /* Dumps every signal of one router, from its next tick on, which ends `cycle`. The file is
     * complete once the routers are destroyed. NULL in a plugin without waveforms. */
    void (*start_waveform)(struct routers *routers, int node, int64_t cycle, const char *path);
};

#endif
