/* Finds the compiled router for some RTL and parameters, and compiles it if there is none yet. */
#ifndef TORUS_TB_VERILATOR_PLUGIN_H
#define TORUS_TB_VERILATOR_PLUGIN_H

#include "tb/engine/engine.h"
#include "util/rtl_sources.h"

/* A router that can write waveforms takes twice as long to compile and runs slower, so it is a
 * plugin of its own, made when a failure first calls for it. So is one that measures all coverage.
 * One that counts only the cover points is nearly as fast as one that does not. */
enum plugin_kind { PLUGIN_FAST, PLUGIN_POINTS, PLUGIN_WAVEFORM, PLUGIN_COVERAGE };

struct plugin_recipe {
    const struct rtl_sources *sources;
    const struct hardware *hardware;
    enum plugin_kind kind;
};

/* The plugin stays loaded: Verilator's runtime has thread-local objects that outlive a run. */
torus_status plugin_load(const struct plugin_recipe *recipe, const struct rtl_engine **api);

/* Compiles a plugin into lib/torus beside the program, where it needs no Verilator to be found. */
torus_status plugin_install(const struct plugin_recipe *recipe);

#endif
