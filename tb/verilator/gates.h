/* The router's gates, to be simulated in place of its RTL. A program of its own makes them, which
 * keeps synthesis out of the library. */
#ifndef TORUS_TB_VERILATOR_GATES_H
#define TORUS_TB_VERILATOR_GATES_H

#include "model/common/settings.h"
#include "util/rtl_sources.h"

torus_status gates_make(const struct settings *settings, struct rtl_sources **gates);

#endif
