/* For the programs that measure the bench of one router. */
#ifndef TORUS_TESTS_RTL_ONE_ROUTER_H
#define TORUS_TESTS_RTL_ONE_ROUTER_H

#include "model/common/settings.h"
#include "tb/node/node_bench.h"
#include "tb/verilator/plugin.h"

/* The compiled router for the RTL and the hardware of `settings`. */
torus_status plugin_load_for(const struct settings *settings, enum plugin_kind kind,
                             const struct rtl_engine **engine);

/* With every feature, up to the first failure. */
torus_status run_one_router(const struct rtl_engine *engine, const struct hardware *hardware,
                            unsigned seed, int cycles);

#endif
