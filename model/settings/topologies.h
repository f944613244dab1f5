/* Settings with a topology in place of the RTL's torus. */
#ifndef TORUS_SETTINGS_TOPOLOGIES_H
#define TORUS_SETTINGS_TOPOLOGIES_H

#include "model/settings/table.h"

#define TOPOLOGY_REMEDY                                                                            \
    "The router is a torus's, which dims shapes. Leave out topology, or use torus sim or torus "   \
    "topo."

/* Whether the setting means anything on the run's network. */
bool setting_fits_network(const struct setting *setting, const struct settings *settings);

/* Gives a topology its defaults, and refuses what fits only the other kind of network. */
torus_status topology_choose(const torus_config *config, struct settings *settings);

/* For what needs the RTL's router: refuses any topology. */
torus_status topology_refuse_for_rtl(const torus_config *config);

int topology_least_vcs(const struct settings *settings);

/* In chunks. Traces and pingpong have full packets, whatever `chunks` is. */
int topology_largest_packet(const struct traffic_settings *traffic);

/* The idle latency of the largest packet on the longest path that its routing takes. */
int64_t topology_crossing_cycles(const struct network_settings *network,
                                 const struct traffic_settings *traffic);

#endif
