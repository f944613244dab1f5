/* The gates that synthesis makes of the RTL, as sources that Verilator compiles in its place. */
#ifndef TORUS_SYNTH_NETLIST_H
#define TORUS_SYNTH_NETLIST_H

#include "rtl_sources.h"
#include "settings.h"

torus_status netlist_make(const struct settings *settings, const struct rtl_sources *sources,
                          struct rtl_sources **gates);

#endif
