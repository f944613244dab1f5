/* What simulates routers: a Verilated plugin, which is C++ behind this, or gates in lanes. */
#ifndef TORUS_TB_ENGINE_ENGINE_H
#define TORUS_TB_ENGINE_ENGINE_H

#include <stddef.h>

#include "model/common/pins.h"

#define PLUGIN_SYMBOL "torus_plugin"

/* In a waveform, cycle n begins with the rising edge at 10n ns, and its inputs change at the
 * falling edge. */
enum { HALF_CYCLE_NS = 5 };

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

/* For the state that a router starts with. Steele, Lea and Flood's SplitMix64, with a stream for
 * each seed. */
static inline uint64_t power_up_word(uint64_t seed, uint64_t index)
{
    uint64_t word = (seed * UINT64_C(0xd1342543de82ef95) + index) * UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

/* An assertion that fired, or another reason why a router cannot go on. */
struct rtl_stop {
    const char *reason; /* NULL if there is none */
    int router;
};

struct shown_router {
    int router;
    char scope[40]; /* empty for the engine's own; any other only before the first tick */
};

struct rtl_engine {
    const char *name;            /* as the result key rtl_engine has it */
    const char *waveform_ending; /* of a file's name */

    /* How many routers take a clock edge in one call. */
    int (*batch)(const struct rtl_engine *engine);

    /* Registers and RAMs start at random values, the same for the same seed. NULL without memory.
     */
    struct routers *(*create)(const struct rtl_engine *engine, int count, uint64_t seed);
    void (*destroy)(struct routers *routers);

    /* One clock edge of the batch that begins with the router `first`. The last batch may be short.
     * The arrays are the batch's, and the outputs' unused bits must be zero. */
    struct rtl_stop (*tick)(struct routers *routers, int first, const struct input_pins *inputs,
                            struct output_pins *outputs);

    /* Dumps every signal of these routers, from the next tick on, which ends `cycle`. If they are
     * several, all routers are one batch from now on. NULL in a plugin without waveforms. */
    void (*start_waveform)(struct routers *routers, const struct shown_router *shown, int count,
                           int64_t cycle, const char *path);

    /* Completes the file. False if it could not be written. */
    bool (*end_waveform)(struct routers *routers);

    /* Gives what all routers of this plugin have counted since the last call, in the order of the
     * source, and how many counts there are. No router may be running. NULL without coverage. */
    size_t (*take_coverage)(const struct cover_count **counts);

    /* Writes what these routers alone have counted, up to `room` counts, and gives how many there
     * are. The order is the same for all routers of a plugin. NULL without coverage. */
    size_t (*read_coverage)(struct routers *routers, struct cover_count *counts, size_t room);
};

#endif
