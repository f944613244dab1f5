/* What torus_checker.sv calls, in the types of DPI-C. An export holds that module and this code
 * together, so the two may change together. */
#ifndef TORUS_TB_MONITOR_LIVE_H
#define TORUS_TB_MONITOR_LIVE_H

#include <stdint.h>

/* 32 bits of a four-state vector, as both DPI-C and VPI have them. */
struct logic_word {
    uint32_t value, unknown;
};

/* `parameters` are torus_node's in the order of the table of settings, then CheckTrace and
 * AllowMissingBeats, the first in the lowest word. Gives a handle, which is NULL only without
 * memory. */
void *torus_checker_new(const struct logic_word *parameters, const char *scope);

/* A rising edge. `pins` has the rows of torus/port_table.h, from the lowest bit up, and a spare
 * word. Gives 1 once the simulation is to stop. */
int torus_checker_clock(void *handle, const struct logic_word *pins);

/* Why it is to stop, once all checkers have taken the edge; and nothing from then on. */
const char *torus_checker_report(const char *time);

/* At the end of a simulation: what was checked, or a failure that is not yet reported. Valid until
 * the next call. */
const char *torus_checker_summary(void *handle);

/* 1 if it has compared a cycle, and no checker has failed. */
int torus_checker_has_passed(void *handle);

#endif
