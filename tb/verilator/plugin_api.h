/* What a compiled router exports. C on this side, Verilator's C++ on the other. */
#ifndef TORUS_TB_VERILATOR_PLUGIN_API_H
#define TORUS_TB_VERILATOR_PLUGIN_API_H

#include <stddef.h>

#include "model/common/pins.h"

#define PLUGIN_SYMBOL "torus_plugin"

struct routers;

enum cover_kind { COVER_LINE, COVER_POINT, COVER_TOGGLE, COVER_KINDS };

/* How often a block ran, a cover statement held or a bit changed, in any instance of its module. */
struct cover_count {
    enum cover_kind kind;
    const char *file; /* one pointer for each file */
    int line, column;
    const char *name;
    const char *page, *lines; /* for verilator_coverage: "v_branch", and a block's "7-9,12" */
    uint64_t count;
};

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

    /* Gives what all routers of this plugin have counted since the last call, in the order of the
     * source, and how many counts there are. No router may be running. NULL without coverage. */
    size_t (*take_coverage)(const struct cover_count **counts);

    /* Writes what these routers alone have counted, up to `room` counts, and gives how many there
     * are. The order is the same for all routers of a plugin. NULL without coverage. */
    size_t (*read_coverage)(struct routers *routers, struct cover_count *counts, size_t room);
};

#endif
