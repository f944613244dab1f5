/* RTL that was exported before a parameter existed is the router that has its default. */
#ifndef TORUS_SETTINGS_RTL_PARAMETERS_H
#define TORUS_SETTINGS_RTL_PARAMETERS_H

#include "model/common/hardware.h"
#include "util/rtl_sources.h"

/* Whether the sources' torus_node has the parameter, so that a tool may set it. */
bool rtl_has_parameter(const struct rtl_sources *sources, const char *name);

/* As rtl_sources_read, but refuses RTL that lacks a parameter which `hardware` needs. */
torus_status rtl_read_for(const struct hardware *hardware, const char *folder,
                          struct rtl_sources **sources);

#endif
